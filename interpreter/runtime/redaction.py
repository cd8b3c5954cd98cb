"""Leaves the secret values out of a text."""

from dsl.model import types
from dsl.model.ruleset import Secrets
from interpreter.runtime.templates import Insert, Written
from interpreter.runtime.values import Text, Words


def redacted(secrets: Secrets, words: Words) -> Words:
    """With a gap for each secret value."""
    if not isinstance(words, Text) or not isinstance(written := words.template, Written):
        return words
    if written.node.span not in secrets.values:
        return words
    inserts = [
        Insert("…", types.TEXT) if part.span in secrets.values else insert
        for part, insert in written.inserts(words.values).items()
    ]
    return Text(Written(written.node, [each.type for each in inserts]), tuple(each.value for each in inserts))
