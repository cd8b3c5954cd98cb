"""What an author asks of a ruleset."""
