"""Turns the checked AST into closures, once, with every name resolved to a slot.

Each closure takes the machine `m` and the frame `f` of its rule's parameters and locals.
"""
