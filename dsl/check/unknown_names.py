"""Says what may have been meant by a name that stands for nothing."""

import re

from dsl.check import card_ids
from dsl.check.context import Context
from dsl.diagnostics import Fix
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import Trait, having
from dsl.model.symbols import BUILT_INS
from dsl.model.types import Type
from dsl.syntax.hints import NUMBER_WORDS
from dsl.text.wording import did_you_mean, near_match, quoted

_IN_TESTS = having(Trait.IN_TESTS)
_CONSTANTS = {"true": "yes", "false": "no", "null": "none", "nil": "none", "undefined": "none"}
_CONSTANTS |= {word: word for word in _CONSTANTS.values()}
_OTHER_WORDS = {
    "count": "len length size counta",
    "reversed": "reverse",
    "joined": "join textjoin",
    "divide_up": "ceil ceiling round_up roundup",
    "distinct": "unique set",
    "max": "maximum highest largest",
    "min": "minimum lowest smallest",
    "sum": "total",
    "yes": "y",
    "no": "n",
    "none": "nothing empty blank",
}
_USUAL_GUESSES = {word: meant for meant, words in _OTHER_WORDS.items() for word in words.split()}
_USUAL_GUESSES |= NUMBER_WORDS
# By the name of another language's function.
_FUNCTIONS = {
    "floor round rounddown trunc int": "`coins / 2` rounds down, and `divide_up(coins, 2)` rounds up",
    "randbetween randint randrange rand": "write `random(1..6)`, with the lowest and the highest number",
    "if iif ifs": "write `a if condition else b`",
    "and or not mod": "write it in small letters, as in `not a`, `a and b` or `a mod 2`",
    "str string concat concatenate format": 'braces put a value into a text: "It has {coins} coins."',
    "average avg mean": "write `sum(items) / count(items)`",
    "countif sumif filter": "write `count([x for x in items if …])`, or the same with `sum`",
    "vlookup xlookup lookup index": "write the table, the row's key and the column: `goods[fish].price`",
    "pow power": "there is no power: write `x * x`",
    "input prompt ask confirm": 'declare `question ready "Ready?": yes_no`, and use its name',
    "print say": 'write `tell "…"`',
    "draw": "write `draw deck onto discard`, without brackets",
    "range": "write `1..6`, which includes both ends",
}
_SIMPLE = r"\s*([\w.]+)\s*"
_ARGUMENTS = re.compile(r"\(([^(),\n]+),([^(),\n]+),([^(),\n]+)\)")
_DIVISION = re.compile(rf"\({_SIMPLE}/{_SIMPLE}(?:, *0)?\)")
_RANGE = re.compile(rf"\((?:{_SIMPLE},)?{_SIMPLE}\)")


def report(context: Context, name: nodes.Name, expected: Type | None) -> None:
    wanted = types.present(expected) if expected else None
    message = f"there is {'no action' if wanted is types.ACTION else 'nothing'} called `{name.text}`"
    if fix := _respelt(context, name, wanted):
        if not fix.text.islower() and not context.is_quiet:
            context.doubtful.add(
                name.text
            )  # the capitals are in the declaration, so every use has this fault
        context.error("unknown-name", message, name, f"did you mean `{fix.text}`?", fix)
    else:
        context.error("unknown-name", message, name, _hint(context, name, wanted))


def report_assigned(context: Context, name: nodes.Name) -> Type:
    """Its later uses are a part of the same mistake."""
    word, text = name.text, name.span.source.text
    fix = _respelt(context, name, None)
    near = (
        fix.text
        if fix
        else near_match(word, filter(lambda each: _may_change(context, each), context.visible_names()))
    )
    hint = f"for a new name, write `let {word} = …`, or declare it at the left margin: `var {word} = 0`"
    if near:
        hint = f"did you mean `{near}`?"
    elif re.compile(r"\s*=").match(text, name.span.end) and text[: name.span.start].endswith(
        ("  ", "\t", ": ")
    ):
        fix = Fix(f"Change to `let {word}`", name.span, f"let {word}")
    if not (near and near.islower()) and not context.is_quiet:
        context.doubtful.add(word)
    return context.error("unknown-name", f"there is nothing called `{word}`", name, hint, fix)


def _may_change(context: Context, name: str) -> bool:
    symbol = context.lookup(name)
    return isinstance(symbol, symbols.Var | symbols.Local) or (
        context.inside == "test" and isinstance(symbol, symbols.Pile)
    )


def _respelt(context: Context, name: nodes.Name, wanted: Type | None) -> Fix | None:
    """The one name that differs only in its capitals and `_`, or this language's word for a constant."""
    if wanted is types.TEXT or name.span.text != name.text:
        return None
    known = wanted.members if isinstance(wanted, types.Enum) else (*context.visible_names(), *BUILT_INS)
    letters = name.text.replace("_", "").casefold()
    alike = {each for each in map(str, known) if each.replace("_", "").casefold() == letters} - {name.text}
    alike = {each for each in alike if not isinstance(context.lookup(each), symbols.TypeName)}
    if letters in _CONSTANTS:
        alike.add(_CONSTANTS[letters])
    if len(alike) != 1:
        return None
    meant = alike.pop()
    # A built-in may only look like a name that is yet to be declared, or like a spreadsheet's function.
    is_certain = meant not in BUILT_INS or meant in ("min", "max", "abs")
    return Fix(f"Change to `{meant}`", name.span, meant, is_certain)


def _hint(context: Context, name: nodes.Name, wanted: Type | None) -> str:
    word, visible = name.text, context.visible_names()
    known = [*visible, *(name for name in BUILT_INS if name not in _IN_TESTS)]
    if as_function := _for_a_function(name):
        return as_function
    for local in map(context.lookup, visible):
        record = types.present(local.type) if isinstance(local, symbols.Local) else None
        if local and isinstance(record, types.Record) and word in record.fields:
            return f"did you mean `{local.name}.{word}`?"
    if word.lower() in _USUAL_GUESSES and wanted is not types.TEXT and not did_you_mean(word, visible):
        return f"did you mean `{_USUAL_GUESSES[word.lower()]}`?"
    if die := re.fullmatch(r"(?:roll|die|dice)(?:_die|_dice)?|(?:roll_)?d([1-9]\d{0,2})", word.lower()):
        return did_you_mean(word, visible) or f"a die is `random(1..{die[1] or 6})`"
    if on_quotes := card_ids.advice_on_quotes(context, name):
        return on_quotes
    if word in ("otherwise", "default", "_", "other") and name.span.source.text.startswith(
        ":", name.span.end
    ):
        return "for every other case, write `else:`"
    if word == "usual":
        return "`usual` is what a `replace` replaced, so it stands only there"
    if word in _IN_TESTS:
        return f"`{word}` is for tests only"
    if isinstance(wanted, types.Enum):
        hint = did_you_mean(word, map(str, wanted.members)) or did_you_mean(word, known)
        return hint or f"{types.described(wanted)} is {quoted(wanted.members)}"
    if wanted is types.TEXT:
        texts = [name for name in known if _is_text(context.lookup(name))]
        return did_you_mean(word, texts) or f'a text needs double quotes: "{word}"'
    if wanted is types.ACTION:
        actions = (rule.name for rule in context.model.all(symbols.Routine) if rule.is_action)
        hint = did_you_mean(word, actions) or did_you_mean(word, known)
        return hint or f"declare it with `action {word}:`, or check the spelling"
    return did_you_mean(word, known) or _how_to_declare(name)


def _how_to_declare(name: nodes.Name) -> str:
    """A `var` that nothing changes would be 0 for ever."""
    word = name.text
    if re.search(rf"\b{re.escape(word)}(?:\[.*\])? *[-+]?=(?!=)", name.span.source.text):
        return f"declare it, as in `var {word} = 0`, or check the spelling"
    return (
        f"check the spelling, or declare it: `define {word} = …` works it out, "
        f'and `question {word} "…": …` asks the player'
    )


def _for_a_function(name: nodes.Name) -> str | None:
    word, text, end = name.text.lower(), name.span.source.text, name.span.end
    if not text.startswith("(", end):
        return None
    if word == "if" and (found := _ARGUMENTS.match(text, end)):
        return f"write `{found[2].strip()} if {found[1].strip()} else {found[3].strip()}`"
    if word in ("and", "or") and (found := re.compile(r"\(([^()\n]+)\)").match(text, end)):
        return "write `" + f" {word} ".join(part.strip() for part in found[1].split(",")) + "`"
    if word in ("randbetween", "randint") and (found := _RANGE.match(text, end)) and found[1]:
        return f"write `random({found[1]}..{found[2]})`"
    if found := _DIVISION.match(text, end):
        if word in ("floor", "rounddown", "trunc", "int"):
            return f"write `{found[1]} / {found[2]}`: it rounds down"
        if word in ("ceil", "ceiling", "roundup", "round_up"):
            return f"write `divide_up({found[1]}, {found[2]})`"
    if word == "range" and (found := _RANGE.match(text, end)):
        last = int(found[2]) - 1 if re.fullmatch("[0-9]{1,9}", found[2]) else f"{found[2]} - 1"
        return f"write `{found[1] or 0}..{last}`: a range includes both ends"
    return next((hint for words, hint in _FUNCTIONS.items() if word in words.split()), None)


def _is_text(symbol: symbols.Symbol | None) -> bool:
    return isinstance(symbol, symbols.Local | symbols.Declared) and symbol.type is types.TEXT
