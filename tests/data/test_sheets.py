"""CSV and TSV as spreadsheets save them."""

import random

import pytest

from automa.game.rules import load_rules
from dsl.diagnostics import RulesError
from tests.data.support import errors, places, told, write

RULES = """
type Order:
  name: text
  base_cost: number = 1
  good: optional Good
cards orders of Order from "o.csv"
game:
  for c in orders:
    tell "{c.id}/{c.name}/{c.base_cost}/{c.good}"
"""
CLEAN = 'id,name,base_cost,good\n1,"Café, east",3,salt_cod\n2,Dock,,\n'
EXPECTED = ["1/Café, east/3/salt cod", "2/Dock/1/none"]
SEMICOLONS = "id;name;base_cost;good\n1;Café, east;3,0;salt_cod\n2;Dock;;\n"
VARIANTS = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "no last newline": CLEAN.rstrip(),
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "title": "My orders,,,\nname,Ann\n\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "short row": CLEAN.replace("Dock,,", "Dock"),
    "reordered": 'good,base_cost,name,id\nsalt_cod,3,"Café, east",1\n,,Dock,2\n',
    "as typed": 'ID , Name,Base\u00a0Cost,GOOD\n1.0, "Café, east" , 3 ,Salt\u00a0Cod\n2,Dock\u00a0, ,\n',
    "padded quotes": CLEAN.replace('"Café, east"', '\t\u00a0"Café, east"\t'),
    "notes": 'id,name,base_cost,good,# notes\n1,"Café, east",3,salt_cod,new\n# Old ones\n2,Dock,,,\n',
    "repeated heading": CLEAN.replace("2,Dock", "id,name,base_cost,good\n2,Dock"),
}


@pytest.mark.parametrize("content", VARIANTS.values(), ids=VARIANTS)
def test_variant_reads_like_the_clean_file(tmp_path, content):
    assert told(write(tmp_path, RULES, {"o.csv": content})) == EXPECTED


def test_quotes_around_a_part_of_a_cell_are_kept(tmp_path):
    content = 'id,name\n1,"Big" Tom\n2,"Tom, ""Big"""\n'
    assert told(write(tmp_path, RULES, {"o.csv": content})) == ['1/"Big" Tom/1/none', '2/Tom, "Big"/1/none']


def test_every_bad_cell_is_reported_once(tmp_path):
    content = 'id,name,base_cost,good\n1,"two\nlines",x,fish\n2,,3,cod\n3,a,b,3,fish\n1,Dock,,\n'
    found = errors(write(tmp_path, RULES, {"o.csv": content}))
    assert places(found) == [
        ("type-mismatch", 3, 8),
        ("missing-field", 4, 3),
        ("unknown-name", 4, 6),
        ("ragged-row", 5, 9),
        ("duplicate-key", 6, 1),
    ]
    assert found[0]["message"] == "`x` is not a number (row 2, column `base_cost`)"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", ("missing-field", 1, 1)),
        ("1,Dock,3,fish\n", ("missing-field", 1, 1)),
        ("id,good\n1,fish\n", ("missing-field", 1, 1)),
        ("id,name,goods\n1,Dock,fish\n", ("unknown-field", 1, 9)),
        ("id,name,Name\n1,Dock,Quay\n", ("duplicate-name", 1, 9)),
        ('id,name\n1,"Dock\n2,Quay\n', ("syntax", 2, 3)),
        ("id,name\n,Dock\n", ("missing-field", 2, 1)),
        ("id,name\n#N/A,Dock\n", ("type-mismatch", 2, 1)),
    ],
)
def test_faulty_file(tmp_path, content, expected):
    assert places(errors(write(tmp_path, RULES, {"o.csv": content}))) == [expected]


def test_replacement_from_the_command_line(tmp_path):
    rules = write(tmp_path, RULES, {"o.csv": CLEAN, "mine.tsv": "id\tname\n7\tMine\n"})
    assert told(rules, "--cards", f"orders={tmp_path / 'mine.tsv'}") == ["7/Mine/1/none"]


def test_untyped_table_infers_its_columns(tmp_path):
    rules = """
table t from "t.csv"
game:
  for r in t:
    tell "{r.top_level + 1}/{r.good == fish}/{not r.big}/{r.note}/{r.extra}/{sum(r.dice)}/{r.spot.y}/{r.code}"
    do r.effect
"""
    content = (
        "Bonuses\n\nTop Level;Good;Big;Note;Extra;Dice;Spot;Effect;Code: text\n"
        "1;Fish;TRUE;12;;[1, 2];Point(1, 2);gain(1);007\n"
        "2.0;salt cod;n;coins;5;[];Point(3, 4);Take Rest;1\n"
    )
    expected = ["2/yes/no/12/none/3/2/007", "3/no/yes/coins/5/0/4/1", "rest"]
    assert told(write(tmp_path, rules, {"t.csv": content})) == expected


def test_untyped_table_keeps_its_types_when_replaced(tmp_path):
    rules = 'table t:\n  | n | note |\n  | 1 | "a" |\ngame:\n  tell t[2].note\n'
    path = write(tmp_path, rules, {"mine.csv": "Note,N\n010,2\n"})
    assert told(path, "--cards", f"t={tmp_path / 'mine.csv'}") == ["010"]


def test_path_outside_the_folder_is_refused(tmp_path):
    found = errors(write(tmp_path, RULES.replace("o.csv", "../o.csv"), {}))
    assert [each["code"] for each in found] == ["outside-folder"]


@pytest.mark.parametrize(
    ("name", "sample"), [("o.csv", CLEAN), ("o.yaml", "- &a {id: 1, name: 'a'}\n- id: 2\n  name: [b]\n")]
)
@pytest.mark.parametrize(
    "rules", [RULES, 'table t from "o.csv"\ngame:\n  tell "{t}"\n'], ids=["typed", "untyped"]
)
def test_damaged_file_loads_or_is_refused_at_a_place(tmp_path, rules, name, sample):
    chance, refused = random.Random(1), 0
    for _ in range(60):
        letters = list(sample)
        for _ in range(chance.randint(1, 4)):
            letters[chance.randrange(len(letters))] = chance.choice(["*a", "", *"\"',;:=\n[](){}#-. 0\\²"])
        try:
            load_rules(write(tmp_path, rules.replace("o.csv", name), {name: "".join(letters)}))
        except RulesError as error:
            refused += 1
            assert "┌─" in str(error)
    assert refused


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a,A\n1,2\n", ("duplicate-name", 1, 3)),
        ("a,b\nx,y,z\n", ("ragged-row", 2, 5)),
        ("a,b\n1,fish\n2,fish.\n3,salt cod\n", ("unknown-name", 3, 3)),
        ("a,b\n1," + "[" * 3000 + "]" * 3000, ("limit", 2, 3)),
        ("a,b\n" + "," * 20_000 + "x", ("limit", 2, 16_385)),
    ],
    ids=["column twice", "ragged", "misspelled member", "deep", "wide"],
)
def test_faulty_untyped_table(tmp_path, content, expected):
    rules = 'table t from "t.csv"\ngame:\n  tell "{t}"\n'
    assert places(errors(write(tmp_path, rules, {"t.csv": content}))) == [expected]


def test_missing_file_does_not_spoil_cells_that_name_its_cards(tmp_path):
    rules = RULES + 'type Link:\n  to: list of Order\ncards links of Link from "l.csv"\n'
    found = errors(write(tmp_path, rules, {"l.csv": "id,to\n1,dock\n"}))
    assert [each["code"] for each in found] == ["unreadable-file"]


def test_a_lone_quote_after_the_last_row_is_reported(tmp_path):
    assert places(errors(write(tmp_path, RULES, {"o.csv": CLEAN + '"\n\n'}))) == [("syntax", 4, 1)]


@pytest.mark.parametrize("content", ["id,name,good\n1,Dock,рыба\n", "номер,имя\n1,Dock\n"])
def test_a_fault_in_garbled_letters_names_the_code_page_as_its_cause(tmp_path, content):
    [found] = errors(write(tmp_path, RULES, {"o.csv": content.encode("cp1251")}))
    assert "save the file as UTF-8" in found["hint"]
