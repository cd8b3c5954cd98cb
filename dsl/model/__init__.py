"""What a ruleset is made of: its nodes, symbols and types."""
