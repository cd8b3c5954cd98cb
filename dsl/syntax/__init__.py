"""Text to AST: `layout` makes lines of tokens, `parser` feeds them to Lark, `builder` makes the nodes."""
