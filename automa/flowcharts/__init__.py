"""Draws decision trees as flowcharts that a player can follow."""
