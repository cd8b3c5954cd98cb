"""YAML, whose scalars mean only what the declared type says."""

import pytest

from tests.data.support import errors, one_field, places, told, write


def rules(folder, type, content):
    return write(folder, one_field(type, "c.yaml"), {"c.yaml": content})


@pytest.mark.parametrize(
    ("type", "value", "expected"),
    [
        *[("text", word, word) for word in ("no", "010", "2:1", "1.10", "2024-01-02", "null")],
        ("text", "''", ""),
        ("text", '"{coins}"', "{coins}"),
        ("number", "010", "10"),
        ("yes_no", "off", "no"),
        ("optional number", "~", "none"),
        ("optional Good", "null", "none"),
        ("list of Good", "[Fish, salt cod]", "fish, salt cod"),
        ("list of Point", "[{X: 1, y: 2}, 'Point(3, 4)']", "x 1, y 2, x 3, y 4"),
        ("action", "gain(1) and also gain(2)", "3"),
    ],
)
def test_value_is_read_by_its_type(tmp_path, type, value, expected):
    assert told(rules(tmp_path, type, f"- id: 1\n  value: {value}\n")) == [expected]


@pytest.mark.parametrize(
    "content",
    [
        "1:\n  value: 5\n2:\n  Value: 5\n",
        "cards:\n- {id: 1, value: 5}\n- {id: 2, value: 5}\n",
        "1:\n\u00a0\u00a0value:\u00a05\n2:\n  value: 5\n",
        "- &first {id: 1, value: 5}\n- {<<: *first, id: 2}\n",
    ],
)
def test_shapes(tmp_path, content):
    assert told(rules(tmp_path, "number", content)) == ["5", "5"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("1:\n  value: 1\n1:\n  value: 2\n", [("duplicate-key", 3, 1)]),
        ("1:\n  value: 1\n01:\n  value: 2\n", [("duplicate-key", 3, 1)]),
        ("1:\n  value: 1\n  Value: 2\n", [("duplicate-name", 3, 3)]),
        ("1:\n  value: 2:1\n2:\n  value: [1]\n", [("type-mismatch", 2, 10), ("type-mismatch", 4, 10)]),
        ("1:\n  valeu: 1\n", [("unknown-field", 2, 3)]),
        ("1:\n  value: 'open\n", [("syntax", 2, 10)]),
        ("1:\n  value: !thing 1\n", [("syntax", 2, 10)]),
        ("&a [*a]\n", [("limit", 1, 5)]),
        ("[" * 500, [("limit", 1, 31)]),
    ],
)
def test_faults(tmp_path, content, expected):
    assert places(errors(rules(tmp_path, "number", content))) == expected


def test_aliases_cannot_multiply_without_end(tmp_path):
    content = "- &a0 [x]\n" + "".join(f"- &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    assert [found["code"] for found in errors(rules(tmp_path, "number", content))] == ["limit"]


def test_untyped_table(tmp_path):
    text = 'table t from "t.yaml"\ngame:\n  tell "{sum(t[2].dice)} {t[1].note} {t[2].note}"\n'
    content = "- {n: 1, dice: [], note: hello}\n- {n: 2, dice: [3, 4]}\n"
    assert told(write(tmp_path, text, {"t.yaml": content})) == ["7 hello none"]
