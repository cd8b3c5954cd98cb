"""`automa serve`: any ruleset as a companion app, in pages rendered on the server."""
