"""A small ruleset whose game tells what was read from its files."""

import json

from tests.support import automa, write_rules

DECLARATIONS = """
enum Good: fish, salt_cod
type Point:
  x: number
  y: number
var coins = 0
action gain(n: number):
  coins += n
action take_rest:
  tell "rest"
"""


def write(folder, rules, files):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return write_rules(folder, DECLARATIONS + rules)


def told(*arguments):
    result = automa("run", *arguments, "--auto", "--json")
    assert result.status == 0, result.out + result.err
    return [event["text"] for event in map(json.loads, result.out.splitlines()) if event["event"] == "tell"]


def errors(*arguments):
    result = automa("lint", *arguments, "--format", "json")
    return [found for found in json.loads(result.out) if found["severity"] == "error"]


def places(found):
    return [(each["code"], each["line"], each["column"]) for each in found]


def one_field(type, file):
    """Rules that tell the field `value` of each card, or run it."""
    use = 'do c.value\n  tell "{coins}"' if type == "action" else 'tell "{c.value}"'
    return f'type C:\n  value: {type}\ncards cs of C from "{file}"\ngame:\n  for c in cs:\n    {use}\n'
