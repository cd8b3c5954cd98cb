"""Cards and tables kept in files of their own."""
