"""The bundled automas: one folder of rule files for each."""
