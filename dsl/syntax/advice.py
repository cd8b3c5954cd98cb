"""Adds to a syntax error what to write instead, where a repair parses in the line's place."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from lark import Token

from dsl.diagnostics import Diagnostic
from dsl.source import Span
from dsl.syntax import contextual_keywords, errors, hints, layout, long_texts
from dsl.syntax.contextual_keywords import ParseFailure
from dsl.syntax.layout import Line, end_of, start_of
from grammar import keywords

MOST = 25  # faults in a file, since each search for a repair takes some milliseconds


def on_line(fault: Diagnostic, failure: ParseFailure, lines: list[Line]) -> Diagnostic:
    from dsl.syntax import forms, repairs  # valid rules need not load the tables
    from dsl.syntax.habits import guesses

    source, (token, index) = fault.span.source, failure.tokens[failure.position]
    line = lines[index]
    whole = _to_line_end(Span(source, start_of(line.tokens[0]), end_of(line.tokens[-1])))
    first = _to_line_end(whole._replace(end=whole.start))
    if found := repairs.with_plain_spaces(fault) or repairs.over_several_lines(fault, first):
        return found
    if fault.code == "limit":
        return fault
    start = next(at for at, each in enumerate(failure.tokens) if each.line == index and each.token.value)
    reads = contextual_keywords.line_reader("declaration", (each.token for each in failure.tokens[:start]))
    has_block = index + 1 < len(lines) and len(lines[index + 1].indent) > len(line.indent)
    is_item = line.tokens[0] == "-"  # the lines under it may be its own fields

    def parses(text: str) -> bool:
        tokens = [*_tokens(text), Token("_NL", "")]
        if len(tokens) == 1:
            return True
        if has_block and not is_item:
            return reads([*tokens, Token("_INDENT", "")])
        return reads([*tokens, Token("_DEDENT" if line.indent else "$END", "")])

    written = source.text[whole.start : whole.end]
    if (
        hint := None
        if parses(written) and token.type != "_INDENT"
        else _on_its_place(whole, line, token, lines[:index])
    ):
        return replace(fault, hint=hint)
    is_one_line = not any(token.type == "COMMENT" for token in layout.lex(written.rpartition("\n")[0]))
    repair = repairs.repair(written, parses) if is_one_line and not parses(written) else None
    word = line.tokens[0].lower()

    def fits(example: str) -> bool:
        return reads([*_tokens(example), Token("_NL", "")])

    is_a_call = word not in forms.KEYWORDS and line.tokens[1:2] in ([], ["("])
    form = None if is_a_call else forms.advice(word, fits)
    if form and repair and repair.is_guess and _invents_a_name(repair.text, written, source.text):
        repair, fault = None, replace(fault, hint=fault.hint if _has_a_hint(fault) else form)
    if repair and repair.steps[-1] is guesses.TOLD:
        # A sentence that starts like a statement is that statement first.
        other = f"; or, to say it to the player, `{repair.text}`"
        if word in keywords.ALL and (plain := repairs.repair(written, parses, may_guess=False)):
            found = repairs.advised(fault, whole, plain)
            fix = found.fix and found.fix._replace(is_certain=False)
            return replace(found, hint=f"{found.hint}{other}", fix=fix)
        if re.search(rf"(?m)^ *(?:action|tree) {re.escape(word)}\b", source.text):
            return replace(fault, hint=f"to run the action, write `do {word}`{other}")
        if form and word in keywords.ALL and word not in ("tell", "wait"):
            return replace(fault, hint=form + other * (line.tokens[0] != word))
    if repair and not (repair.is_guess and not repair.steps[-1].is_certain and _has_a_hint(fault)):
        return repairs.advised(fault, whole, repair)
    if form and fault.code == "syntax" and errors.is_vague(fault):
        if str(fault.hint).startswith("did you mean") and form.startswith("write"):
            form = f"{fault.hint} Then {form}"
        elif str(fault.hint).startswith("expected `") and token is not line.tokens[0]:
            form = f"{fault.hint}: {form}"
        return replace(fault, hint=form)
    if token is line.tokens[0] and str(fault.hint).startswith("expected `"):
        return replace(fault, hint=forms.any_here(fits) or fault.hint)
    if token.type == "_INDENT" and not _has_a_hint(fault) and index:
        return _too_far_in(fault, line, lines[index - 1])
    return fault


def _invents_a_name(repaired: str, written: str, rules: str) -> bool:
    """Whether it joins words that stand together nowhere else."""
    names = (name for name in re.findall(r"\w+_\w+", repaired) if name not in {*written.split(), "yes_no"})
    return any(len(re.findall(name.replace("_", "[-_ ]?"), rules, re.IGNORECASE)) == 1 for name in names)


def _on_its_place(span: Span, line: Line, token: Token, above: list[Line]) -> str | None:
    """If the line is sound, but belongs at the margin or in the block above."""
    tokens = [*long_texts.joined(line.tokens, span.source.text), Token("_NL", "")]
    if line.indent:
        is_outside = token.type == "_INDENT" or not above or above[0].tokens[-1] != ":"
        if is_outside and contextual_keywords.line_reader("declaration", ())(tokens):
            return "a declaration starts at the left margin: remove the spaces before it"
        return None
    previous = span.source.lines[span.line - 2] if span.line > 1 else ""
    indent = previous[: len(previous) - len(previous.lstrip())]
    in_a_block = [*layout.significant("game:"), Token("_NL", ""), Token("_INDENT", "")]
    if (
        indent
        and previous.strip()
        and not above
        and contextual_keywords.line_reader("declaration", in_a_block)(tokens)
    ):
        return f"indent it into its block: the line above starts with {layout.described(indent)}"
    return None


def _too_far_in(fault: Diagnostic, line: Line, above: Line) -> Diagnostic:
    source, first = fault.span.source, above.tokens[0]
    if line.tokens[0].type == above.tokens[-1].type == "STRING":
        return replace(
            fault, hint="to go on with a text, put round brackets around all its lines, each in quotes"
        )
    if above.indent.count(" ") % 2 and len(line.indent) == len(above.indent) + 1:
        message, hint = (
            "this line does not line up with its block",
            f"start it with {layout.described(line.indent)}",
        )
        return Diagnostic(fault.code, message, Span(source, start_of(first), end_of(first)), hint)
    return replace(fault, hint=f"start it with {layout.described(above.indent)}: {fault.hint}")


def on_fragment(fault: Diagnostic, start: str, span: Span) -> Diagnostic:
    """For a table's cell or the inside of a text's braces."""
    from dsl.syntax import repairs

    reads: Callable[[Iterable[Token]], bool] = contextual_keywords.line_reader(start, ())
    written = span.source.text[span.start : span.end]
    if found := repairs.with_plain_spaces(fault):
        return found
    if start == "expr" and re.fullmatch(r"[^\W\d]\w*( [^\W\d]\w*)+", written):
        joined = written.replace(" ", "_")
        hint = f'write `"{written}"` for a text, between double quotes, or `{joined}` for a name'
        return replace(fault, hint=hint)
    is_cell = span.source.text[span.start - 1] != "{" and span.source.lines[span.line - 1].lstrip()[0] == "|"
    if written.startswith("{") and not is_cell:
        return replace(
            fault, hint=f"one pair of braces shows a value: `{written}}}`; for a brace itself, write \\{{"
        )
    if written in ("-", "–", "—", "?") and is_cell:
        return replace(fault, hint="leave the cell blank, or write `0` or `none`")
    repair = repairs.repair(
        written, lambda text: "#" not in text and reads([*_tokens(text), Token("$END", "")])
    )
    if is_cell and (not repair or repair.is_guess) and re.fullmatch(r"[^\W\d][^\"(\[]*", written):
        is_heading = start == "column"
        name = re.sub(r"\W+", "_", written.lower()).strip("_")
        meant = f'{name} "{written}"' if is_heading else f'"{written}"'
        why = (
            "a column has a name, and then its label" if is_heading else "a text stands between double quotes"
        )
        return replace(fault, hint=f"write `{meant}` ({why})")
    return repairs.advised(fault, span, repair) if repair else fault


def on_layout(fault: Diagnostic) -> Diagnostic:
    """For a declaration whose blocks cannot be told apart."""
    from dsl.syntax import repairs

    line = _to_line_end(fault.span)
    return repairs.with_plain_spaces(fault) or repairs.over_several_lines(fault, line) or fault


def _has_a_hint(fault: Diagnostic) -> bool:
    return fault.hint in hints.ALL


def _tokens(text: str) -> list[Token]:
    tokens = layout.significant(text)
    errors.mark_bad_characters(tokens)
    return list(long_texts.joined(tokens, text))


def _to_line_end(span: Span) -> Span:
    text = span.source.text
    end = text.find("\n", span.end)
    return span._replace(end=span.start + len(text[span.start : end if end >= 0 else None].rstrip(" \t")))
