"""Turns the checked AST into closures, once, with every name resolved to a slot.

Each closure takes the machine `m` and the frame `f` of its rule's parameters and locals.

The compiler of one rule is built up in layers, each using only those before it: `base`, `functions`,
`actions`, `operators`, `lists`, `expressions`, `assignments`, `instructions` and `statements`.
Simulation adds `folding` and `silent`. `routines` puts whole rules together, and `linkage` joins them.
"""
