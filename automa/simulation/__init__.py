"""`automa simulate`: many games from the `assume`s, summed up in memory that does not grow."""
