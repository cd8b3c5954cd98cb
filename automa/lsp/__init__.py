"""The language server. `server.py` lists what it answers, and `checker.py` keeps the models fresh."""
