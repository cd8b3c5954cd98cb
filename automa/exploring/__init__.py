"""Plays a ruleset as any player might, to find the games that stop."""
