"""What an editor asks of a ruleset. It takes offsets, gives plain values, and knows no protocol."""
