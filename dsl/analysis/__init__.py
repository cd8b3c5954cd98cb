"""Facts about checked rules, for the linter, the compiler and the screens."""
