"""A ruleset's files: finding, reading and writing them."""
