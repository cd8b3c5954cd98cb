"""From a checked ruleset to a running game, with no files, no clock and no global randomness.

`compile` turns the AST into closures, held by a `Program`. They work on a `Machine`, which is one game's
state. A `Playthrough` runs a program from the start, taking the player's moves from a journal.
"""
