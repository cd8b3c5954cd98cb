"""Declarations, and the names that they give."""

import re

from dsl.syntax.habits.parts import (
    DECLARES,
    NAME,
    ONE_WORD,
    PLAIN,
    TEXT,
    TYPE,
    TYPE_WORDS,
    joined,
    maybe,
    sure,
)
from grammar import keywords


def _keyword(found: re.Match[str]) -> str:
    return found[0].lower() if found[0].lower() in keywords.ALL | {"also", "so"} else found[0]


DECLARATIONS = (
    maybe(
        rf"(?i)^(?:def|function|func|fn|sub|procedure|define) (?={NAME}(?:\(.*\))?(?: {TEXT})?:$)",
        "action ",
        "or `define name = …` for a value",
    ),
    maybe(rf"^(?:def|function) (?={NAME}.* = )", "define "),
    maybe(r"^(?:const|constant|final) (?=\w)", "define "),
    maybe(
        rf"(?i)^(?:let|variable|dim|global|counter|set|{TYPE_WORDS}) (?=\w)",
        "var ",
        "outside a block, `var` keeps a value and `define` works one out",
    ),
    maybe(
        rf"(?i)^(?:var|const|variable|dim|define|{TYPE_WORDS}) ({NAME})(?: {TEXT})?(?= ?[=:])",
        r"let \1",
        "in a block, `let` names a value; a `var` is declared at the left margin",
    ),
    maybe(r"^(?:class|struct|record|interface|card) (?=\w+:$)", "type "),
    maybe(rf"(?i)^(?:title|name|automata|automaton|game|bot):? (?:= )?(?={TEXT}$)", "automa "),
    maybe(
        r"(?i)^(?:language|version):? (?:= )?(?:[\"a-z].*|1\.\d+)$|^version 1$",
        "language 1",
        "the version of the rule language",
    ),
    maybe(
        r"(?i)^(?:main|start|setup|play|game \w+|def main):$",
        "game:",
        "the whole game, with its setup, is one block",
    ),
    maybe(r"^(?:deck|stack) (?=\w)", "pile "),
    maybe(r"^ask (?=\w)", "question "),
    maybe(r"^setting (?=\w)", "option "),
    sure(
        rf"^(enum {NAME})(?: ?=|:| is)? ?[\[({{]?([^\[\](){{}}:=]*,[^\[\](){{}}:=]*?) ?[\])}}]?$", r"\1: \2"
    ),
    sure(rf"^(enum {NAME}: .*?),? (?:and|or) ", r"\1, ", "commas stand between the members"),
    maybe(
        rf"^(enum {NAME}: )(\w+(?:(?: ?[;/|] ?| )\w+)+)$",
        lambda m: m[1] + ", ".join(re.findall(r"\w+", m[2])),
        "commas stand between the members",
    ),
    maybe(r"^(enum \w+: (?:.*, )?)(\w+(?:[ -]\w+)+)(?=,|$| \")", joined, ONE_WORD),
    sure(rf"^((?:cards|pile) (?!of ){NAME}(?: {TEXT})?)(?::| =| is| with)? (?=[A-Z])", r"\1 of "),
    maybe(rf"^(type {NAME}) ?=$", r"\1:"),
    maybe(r"^([A-Z]\w*)(?: =|:) [\[({]?(\w+(?:, \w+)+)[\])}]?$", r"enum \1: \2"),
    maybe(
        rf"({DECLARES}{NAME}) (?:\(([^():]+)\)|([A-Z][\w ]*?))(?= = | of |:)",
        lambda m: f'{m[1]} "{m[2] or m[3]}"',
        "a label stands between double quotes",
    ),
    sure(rf"^((?:cards|table|track) .*\b(?<!from)(?<!in))(?: in| =|:)? ({TEXT})$", r"\1 from \2"),
    sure(
        r"\bfrom ([\w/-]+\.(?:csv|xlsx|json|ya?ml|tsv|png|svg|jpg))$",
        r'from "\1"',
        "a file's name stands between double quotes",
    ),
    maybe(
        rf"^((?:pile|cards) {NAME}(?: {TEXT})?)((?: from {TEXT})?)(?: = \[\])?$",
        r"\1 of Card\2",
        "in place of `Card`, name the `type` of its cards",
    ),
    sure(r"(?<=: )(?:yes ?(?:/|-| or | ) ?no|y/n|true/false)\b", "yes_no"),
    sure(r"(?<=: )(?:(?i:list|array) ?[\[<(](\w+)[\]>)]|(\w+)\[\])", r"list of \1\2"),
    sure(r"(?<=: list) (?!of\b)", " of "),
    sure(
        r"(?<=: number)(?: (?:from|between|in|range|within))? ?[ (\[](-?\d+) ?(?:\.\.|to|and|-|,)"
        r" ?(\d+)[)\]]?",
        r" within \1..\2",
    ),
    maybe(r"(?<=: )(-?\d+) ?(?:\.\.|to|-) ?(\d+)(?=$| =)", r"number within \1..\2"),
    sure(
        rf"^(var {NAME}(?: {TEXT})?)(?: (?=within)|(?= = \d+ within))( = \d+ )?within ([^=]+?)( = .*)?$",
        lambda m: f"{m[1]}: number within {m[3]}{(m[2] or m[4] or '').rstrip()}",
    ),
    sure(
        rf"({DECLARES}{NAME})((?:: [\w .]+?| of \w+)?(?: = [^\"]+?)?),? ({TEXT})(:?)$",
        r"\1 \3\2\4",
        "the label follows the name",
    ),
    sure(
        rf"({DECLARES}{NAME}(?:\(.*\))?)(?::| =|,) ({TEXT})(?=:| =| of )",
        r"\1 \2",
        "the label follows the name",
    ),
    sure(rf"({DECLARES})({TEXT}) ({NAME}(?:\(.*\))?)(?<!of)", r"\1\3 \2", "the label follows the name"),
    sure(rf"({DECLARES}{NAME}) ({TEXT}) ?(\(.*\))", r"\1\3 \2", "the label comes after the parameters"),
    maybe(rf"({DECLARES})({TEXT})", r"\1my_name \2", "a name of your own comes before the label"),
    maybe(
        rf"^(question {NAME}(?:\(.*\))?):? ({TEXT}):?$",
        r"\1 \2: yes_no",
        "end it with the type of the answer, such as `yes_no` or `number within 0..4`",
    ),
    sure(
        rf"^((?:question|var|option) .*{TEXT}|(?:var|option) {NAME})(?: ->| =(?= yes_no)| as| is|,)? "
        rf"(?={TYPE})",
        r"\1: ",
        "a `:` comes before the type",
    ),
    sure(
        rf"(?<=[(,])( ?)(?:(?!{TYPE})({NAME}) (?:as )?({TYPE})|({TYPE}) ({NAME}))(?=[,)].*:)",
        r"\1\2\5: \3\4",
        "a `:` comes before the type",
    ),
    maybe(
        rf"(?<=[(,])( ?{NAME})(?=(?: ?= ?\d+)?[,)])(?=.*(?::$|\) = |\" = |\": ))",
        r"\1: number",
        "give the parameter a type",
    ),
    maybe(rf"^(define {NAME}(?:\(.*\))?(?: {TEXT})?): (?:return )?", r"\1 = "),
    sure(r"(?<=\)) ?-> ?(\w+)(?= =)", r": \1"),
    maybe(
        rf"^(?:- )?({PLAIN})(?: =| is| as| -|:)? (?:an? )?\(?({TYPE}[\w .]*)\)?,?$",
        r"\1: \2",
        "a field is a name, a `:` and a type",
    ),
    maybe(rf"^({PLAIN}(?: {TEXT})?(?:: {TYPE})? = .*)", r"var \1", "or indent the line into its block"),
    maybe(rf"^({PLAIN}) = ", r"\1: ", "a field is followed by `:`"),
    maybe(rf"^({PLAIN}): ", r"\1 = ", "`=` gives a value"),
)

CAPITALS = (
    sure(
        r"\b[A-Z][A-Za-z]*\b(?<!\.)",
        lambda m: _keyword(m) if m[0].isupper() or not m.start() else m[0],
        "the language's own words are in small letters",
    ),
    sure(r"\b[A-Z][a-z]+\b", _keyword, "the language's own words are in small letters"),
)

NAMES = (
    maybe(
        rf"({DECLARES})({NAME}(?:[-.'’ ](?!(?:of|from|when|{TYPE_WORDS}|yes_no|within|is)\b)\w+)+)",
        joined,
        ONE_WORD,
    ),
    maybe(rf"({DECLARES})(\d+)_?({NAME})", r"\1\3_\2", "a name cannot start with a digit"),
    maybe(rf"({DECLARES}{NAME})[?!]", r"\1", "a name has only letters, digits and `_`"),
)
