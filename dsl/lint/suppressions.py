"""Comments that silence a warning on their line: `# allow CODE[, CODE] [reason]`."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from lark import Token

from dsl.diagnostics import Diagnostic
from dsl.source import Source, Span
from dsl.syntax import layout
from dsl.text.wording import did_you_mean

_ALLOW = re.compile(r"#\s*allow\s+([\w-]+(?:\s*,\s*[\w-]+)*)")
# A few games may miss what more of them find, so a comment for one of these is never called needless.
_FOUND_IN_GAMES = ("broken-claim", "endless-loop", "limit", "missing-row", "play-error")


class Suppression(NamedTuple):
    span: Span  # of the code
    stands_alone: bool

    @property
    def key(self) -> tuple[Source, int, str]:
        return self.span.source, self.span.line, self.span.text


def apply(
    sources: Iterable[Source],
    warnings: list[Diagnostic],
    codes: Collection[str],
    complete: bool,
    data_files: Mapping[Source, Span],
) -> list[Diagnostic]:
    """`complete` says that no warning has been held back, so that an unused suppression can be reported.

    A warning in one of the `data_files` is silenced on the line that names the file.
    """

    def key(found: Diagnostic) -> tuple[Source, int, str]:
        span = data_files.get(found.span.source, found.span)
        return span.source, span.line, found.code

    suppressions = [suppression for source in sources for suppression in _suppressions(source, codes)]
    allowed = {suppression.key for suppression in suppressions}
    raised = set(map(key, warnings))
    kept = [found for found in warnings if key(found) not in allowed]
    for suppression in suppressions:
        code = suppression.span.text
        if code not in codes:
            message = f"there is no warning called `{code}`"
            hint = did_you_mean(code, codes) or "give the code of a warning; errors cannot be silenced"
        elif complete and suppression.key not in raised and code not in _FOUND_IN_GAMES:
            message = f"there is no `{code}` warning on this line to silence"
            hint = (
                "put the comment at the end of the line that it is for"
                if suppression.stands_alone
                else "remove it"
            )
        else:
            continue
        kept.append(Diagnostic("needless-allow", message, suppression.span, hint, "warning"))
    return kept


def allowed_in_games(sources: Iterable[Source]) -> set[tuple[Source, int, str]]:
    """Each file, line and code."""
    return {each.key for source in sources for each in _suppressions(source, _FOUND_IN_GAMES)}


def _comment(token: Token) -> re.Match[str] | None:
    if token.type == "ROW":  # a table's row takes in its comment
        return _ALLOW.search(token, token.rfind('"', 0, token.rfind("|") + 1) + 1)
    return _ALLOW.match(token) if token.type == "COMMENT" else None


def _suppressions(source: Source, codes: Collection[str]) -> Iterator[Suppression]:
    for token in layout.lex(source.text) if _ALLOW.search(source.text) else ():
        if comment := _comment(token):
            start = layout.start_of(token)
            stands_alone = source.lines[source.position(start)[0] - 1].lstrip().startswith("#")
            for position, word in enumerate(re.finditer(r"[\w-]+", comment[1])):
                # Prose may start with "allow" too, and a reason may follow a comma.
                if (stands_alone or position) and "-" not in word[0] and word[0] not in codes:
                    break
                offset = start + comment.start(1)
                yield Suppression(Span(source, offset + word.start(), offset + word.end()), stands_alone)
