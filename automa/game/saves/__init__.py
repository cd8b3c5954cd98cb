"""Saved games: their format, their files and the list of them."""
