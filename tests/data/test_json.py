"""JSON, whose scalars mean only what the declared type says."""

import pytest

from tests.data.support import errors, one_field, places, told, write


def rules(folder, type, content):
    return write(folder, one_field(type, "c.json"), {"c.json": content})


@pytest.mark.parametrize(
    ("type", "value", "expected"),
    [
        ("text", "1.10", "1.10"),
        ("text", '""', ""),
        ("text", r'"a \"]\" \u00e9 \ud83c\udfb2"', 'a "]" é 🎲'),
        ("optional text", "null", "none"),
        ("optional text", '"null"', "null"),
        ("list of text", '["a,]", "b", ],', "a,], b"),
        ("yes_no", "false", "no"),
        ("list of Point", '[{"X": 1, "y": -2e0}, "Point(3, 4)"]', "x 1, y -2, x 3, y 4"),
        ("action", '"gain(1) and also gain(2)"', "3"),
    ],
)
def test_value_is_read_by_its_type(tmp_path, type, value, expected):
    assert told(rules(tmp_path, type, f'[\n\t{{"id":1,\t"value":{value}}}\n]')) == [expected]


BY_HAND = {
    "comment": '# prices\n[{"id": 1, "value": "salt cod"}]  # so far',
    "single quotes": "[{'id': 1, 'value': 'salt cod',},]",
    "bare words": "[{id: 1, value: salt cod}]",
    "block": "- id: 1\n  value: salt cod\n",
    "wrapped text": '[{"id": 1, "value": "salt\n    cod"}]',
}


@pytest.mark.parametrize("content", BY_HAND.values(), ids=BY_HAND)
def test_what_is_not_json_is_read_as_yaml(tmp_path, content):
    assert told(rules(tmp_path, "text", content)) == ["salt cod"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("\n", [("missing-field", 1, 1)]),
        ('{"1": {"value": 1},\n "1": {"value": 2}}', [("duplicate-key", 2, 2)]),
        ('{"1": {"value": "[,"},\n "2": {"value": [1]}}', [("syntax", 1, 19), ("type-mismatch", 2, 17)]),
        ('[{"id": 1,\n  "valeu": 1}]', [("unknown-field", 2, 3)]),
        ('[{"id": 1,\n  "value" 1}]', [("syntax", 2, 11)]),
        ('[{"id": 1, "value": 1}\n\n', [("syntax", 1, 23)]),
        ('# prices\n[{"id": 1,\n  "value" 1}]', [("syntax", 3, 11)]),
        ('[\n\t{"id": 1,\n\t"value" 1}]', [("syntax", 3, 10)]),
        ("[" * 40 + "]" * 40, [("limit", 1, 31)]),
        ("[" * 200_000, [("limit", 1, 1)]),
        ("[" + "1," * 100_000 + "1]", [("limit", 1, 200_000)]),
    ],
    ids=[
        "empty",
        "twice",
        "cells",
        "field",
        "no colon",
        "cut short",
        "comment",
        "tabs",
        "deep",
        "very deep",
        "long",
    ],
)
def test_faults(tmp_path, content, expected):
    assert places(errors(rules(tmp_path, "number", content))) == expected


@pytest.mark.parametrize("name", ["c.json", "c.yaml"])
def test_keys_do_not_count_as_values(tmp_path, monkeypatch, name):
    monkeypatch.setattr("dsl.limits.LIST_ITEMS", 100)
    content = "[" + ", ".join(f'{{"id": {id}, "value": 7}}' for id in range(33)) + "]"
    assert errors(write(tmp_path, one_field("number", name), {name: content})) == []


def test_a_comment_with_slashes_is_reported_where_it_stands(tmp_path):
    [found] = errors(rules(tmp_path, "number", '// prices\n[\n  {\n    "value": 1\n  }\n]'))
    assert (found["line"], found["hint"]) == (1, "start a comment with `#`")
