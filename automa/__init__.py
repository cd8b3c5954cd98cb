"""Automa."""
