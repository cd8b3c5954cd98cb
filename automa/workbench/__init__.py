"""The workbench: a page over `Project` and `automa.ide`, which run under Pyodide."""
