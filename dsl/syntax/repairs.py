"""Finds what a line that does not parse was meant to be, by trying the repairs of `habits` on it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from dsl.diagnostics import Diagnostic, Fix
from dsl.source import Span
from dsl.syntax import layout
from dsl.syntax.habits import HABITS, clauses, signs
from dsl.syntax.habits.guesses import GUESSES
from dsl.syntax.habits.parts import Habit
from dsl.text.wording import shortened

_LONGEST_LINE = 1000
_LONGEST_CODE = 200  # without its texts. Some patterns take quadratic time.
_LONGEST_SHOWN = 70
_MOST_STEPS = 4
_MOST_TRIALS = 80
_FIRST_STAND_IN = 0xE000  # a private letter, for the words of a text
_STAND_IN = re.compile("[\ue000-\ue3ff]")
_QUOTE = re.compile("[\"“”„‟«»`]|(?<!\\w)f?['‘’‚´]")


class Repair(NamedTuple):
    text: str
    steps: tuple[Habit, ...] = ()
    is_guess: bool = False


def repair(line: str, parses: Callable[[str], bool], may_guess: bool = True) -> Repair | None:
    """By the fewest steps."""
    if len(line) > _LONGEST_LINE or _STAND_IN.search(line):
        return None
    candidates = (each for each in _candidates(line) if may_guess or not each.is_guess)
    return next((each for each in islice(candidates, _MOST_TRIALS) if parses(each.text)), None)


def _finished(found: Repair, rules: str) -> Repair:
    """Without what the checker would refuse next, unless the rules declare that word."""
    code, texts, comment = _without_texts(found.text)
    steps = found.steps
    for habit in clauses.FINISHES if len(code) <= _LONGEST_CODE else ():
        words = "|".join(re.split(r"\W", each[0])[0] for each in re.finditer(habit.pattern, code))
        if words and not re.search(rf"(?m)^ *(?:enum .*|define |var |type |\| *)\b(?:{words})\b", rules):
            before, code = code, re.sub(habit.pattern, habit.rewrite, code)
            steps += (habit,) * (code != before)
    if texts and re.fullmatch(r"[^\W\d]\w*( \w+){0,2}", texts[0]):  # a label suggests the name
        code = code.replace(' my_name "', f' {texts[0].lower().replace(" ", "_")} "')
    return found._replace(text=_with_texts(code, texts) + comment, steps=steps)


def _with_texts(code: str, texts: list[str]) -> str:
    return _STAND_IN.sub(lambda found: texts[ord(found[0]) - _FIRST_STAND_IN], code)


def _candidates(line: str) -> Iterator[Repair]:
    seen, last = {line}, [Repair(line)]
    for _ in range(_MOST_STEPS):
        earlier, last = last, []
        for may_guess in (False, True):
            for before in earlier:
                for text, habit in _rewritten(before.text, may_guess) if not before.is_guess else ():
                    if text not in seen:
                        seen.add(text)
                        last.append(Repair(text, (*before.steps, habit), may_guess))
                        yield last[-1]


def _rewritten(line: str, may_guess: bool) -> Iterator[tuple[str, Habit]]:
    code, texts, comment = _without_texts(line)
    if len(code) > _LONGEST_CODE:
        return
    table: Iterable[Habit] = GUESSES if may_guess else HABITS
    if _QUOTE.search(re.sub('"[\ue000-\ue3ff]?"', "", code)):
        # Until the quotes are right, a repair could change the words of a text.
        table = signs.UNPAIRED if may_guess else signs.QUOTES
        if not may_guess:
            yield re.sub(signs.CURLY.pattern, signs.CURLY.rewrite, line), signs.CURLY
    for habit in table:
        for changed in _applied(habit, code):
            yield (_with_texts(changed, texts) + comment).strip(" "), habit


def _applied(habit: Habit, code: str) -> Iterator[str]:
    """At each place that it matches, and then at all of them."""
    places = list(islice(re.finditer(habit.pattern, code), 6))
    for found in places:
        meant = found.expand(habit.rewrite) if isinstance(habit.rewrite, str) else habit.rewrite(found)
        yield code[: found.start()] + meant + code[found.end() :]
    if len(places) > 1:
        yield re.sub(habit.pattern, habit.rewrite, code)


def _without_texts(line: str) -> tuple[str, list[str], str]:
    code, texts = "", list[str]()
    for token in layout.lex(line):
        if token.type == "COMMENT":
            return code.rstrip(), texts, code[len(code.rstrip()) :] + token
        if token.type == "STRING" and len(token) > 2:
            code += f'"{chr(_FIRST_STAND_IN + len(texts))}"'
            texts.append(token[1:-1])
        elif token.type == "ROW" and code:  # a `|` takes the rest of its line
            rest, more, comment = _without_texts(token[1:])
            rest = _STAND_IN.sub(lambda found: chr(ord(found[0]) + len(texts)), rest)
            return f"{code}|{rest}", texts + more, comment
        else:
            code += token
    return code, texts, ""


def advised(fault: Diagnostic, line: Span, found: Repair) -> Diagnostic:
    """The fault, with the repair as its hint and its fix."""
    found = _finished(found, line.source.text)
    old, new = line.source.text[line.start : line.end], found.text
    start, from_end = _common_ends(old, new)
    changed = new[start : len(new) - from_end]
    code = new.removesuffix(_without_texts(old)[2])
    if len(code) > _LONGEST_SHOWN:
        before, after = code[:start].split(" "), code[len(new) - from_end :].split(" ")
        code = "… " * (len(before) > 2) + " ".join(before[-2:]) + changed + " ".join(after[:2])
        code += " …" * (len(after) > 2)
    why = "; ".join(dict.fromkeys(step.why for step in found.steps if step.why))
    advice = f"write `{' '.join(code.split())}`" if code else "remove this line"
    hint = f"{advice} ({why})" if why else advice
    if found.is_guess and not why:
        hint = f"did you mean `{changed}`?"
    span = Span(line.source, line.start + start, line.end - from_end)
    if not new:
        span = Span(line.source, max(0, line.start - line.column), line.end)
    title = f"Change to `{shortened(changed)}`" if changed.strip() else f"Remove `{shortened(span.text)}`"
    fix = Fix(title, span, changed, all(step.is_certain for step in found.steps))
    return replace(fault, hint=hint, fix=fix)


def _common_ends(old: str, new: str) -> tuple[int, int]:
    """How much the two have in common at the start and at the end, in whole words."""
    start = _common_start(old, new)
    return start, _common_start(old[start:][::-1], new[start:][::-1])


def _common_start(one: str, other: str) -> int:
    same = "".join(
        pair[0] for pair in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    )
    return same.rfind(" ") + 1


def with_plain_spaces(fault: Diagnostic) -> Diagnostic | None:
    """If the fault is a look-alike of a space, or an invisible character: any line means the same without."""
    if fault.code != "bad-character":
        return None
    source, start = fault.span.source, fault.span.start
    end = start
    while end < len(source.text) and unicodedata.category(source.text[end]) in ("Zs", "Cf"):
        end += 1
    spaces = "".join(" " for letter in source.text[start:end] if letter.isspace())
    title = "Change to ordinary spaces" if spaces else "Remove the invisible character"
    return replace(fault, fix=Fix(title, Span(source, start, end), spaces, True)) if end > start else None


_LONG_TEXT = re.compile(r'"([^"\n]*(?:\n[^"\n]*){1,8})"(?=[ \t]*(?:$|[:)#]))', re.MULTILINE)
_LONG_COMMENT = re.compile(r"/\*(.{0,5000}?)\*/[ \t]*$|(\"\"\"|''')(.{0,5000}?)\2[ \t]*$", re.S | re.M)


def over_several_lines(fault: Diagnostic, line: Span) -> Diagnostic | None:
    """If a text or a comment starts on this line, and ends on a later one."""
    source, indent = line.source, line.source.text[line.start - line.column + 1 : line.start]
    if (found := _LONG_COMMENT.match(source.text, line.start)) and "\n" in found[0]:
        words = (found[1] or found[3] or "").strip().split("\n")
        meant = f"\n{indent}".join(f"# {each.strip().removeprefix('* ')}".rstrip() for each in words)
        fix = Fix("Start each line with `#`", Span(source, *found.span()), meant, True)
        return replace(fault, hint="a comment starts with `#`, on each of its lines", fix=fix)
    if fault.span.text == '"' and (found := _LONG_TEXT.match(source.text, fault.span.start)):
        lines = [f'"{each.strip()}"' for each in found[1].split("\n") if each.strip()]
        meant = "(" + f"\n{indent}  ".join(lines) + ")" if len(lines) > 1 else "".join(lines)
        if not found[1].endswith((" ", "(")) and lines:  # or else that quote opens another text
            hint = (
                "a text stays on one line; or put each line in quotes of its own, and round brackets "
                f"around them all: `({shortened(lines[0], 30)}`, and under it `{shortened(lines[-1], 30)})`"
            )
            return replace(fault, hint=hint, fix=Fix("Quote each line", Span(source, *found.span()), meant))
    return None
