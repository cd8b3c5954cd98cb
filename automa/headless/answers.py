"""The file of `--answers`: each question's answer, or a list of them whose last one repeats."""

from collections import Counter
from pathlib import Path

import yaml

from automa.game import moves
from automa.presentation import numbering
from dsl.data.yaml_text import compose
from dsl.diagnostics import fault
from dsl.files.bundle import read_source
from dsl.model import symbols
from dsl.model.ruleset import Ruleset
from dsl.source import Span
from dsl.text.wording import did_you_mean, folded, listed
from interpreter.playthrough import Entry
from interpreter.runtime.domains import Typed
from interpreter.runtime.errors import InputError
from interpreter.runtime.forms import Form
from interpreter.runtime.prompts import Question
from interpreter.runtime.values import Json

_ASKING = ("question", "choice", "decision")


class Answers:
    def __init__(self, path: Path, ruleset: Ruleset) -> None:
        self.source = read_source(path, path.name)
        self.queues: dict[str, list[yaml.Node]] = {}
        self.known = [rule.name for rule in ruleset.all(symbols.Routine) if rule.kind in _ASKING]
        root = compose(self.source)
        if root is not None and not isinstance(root, yaml.MappingNode):
            hint = "write one `question: answer` to a line"
            raise fault("bad-answer", "this file must map questions to answers", self.span(root), hint)
        for key, value in root.value if root else ():
            name = self.question(key)
            self.queues[name] = (
                value.value if isinstance(value, yaml.SequenceNode) and value.value else [value]
            )

    def span(self, node: yaml.Node) -> Span:
        return Span(self.source, node.start_mark.index, node.end_mark.index)

    def question(self, key: yaml.Node) -> str:
        written = str(key.value)
        name = written if written in self.known else {folded(n): n for n in self.known}.get(folded(written))
        if name is None:
            valid = f"give {listed(self.known, most=40)}" if self.known else "this ruleset has none"
            message = f"there is no question `{self.span(key).text}`: {valid}"
            raise fault("bad-answer", message, self.span(key), did_you_mean(written, self.known))
        if name in self.queues:
            raise fault("bad-answer", f"`{name}` is answered twice", self.span(key), "write a list instead")
        return name

    def entry(self, question: Question, times_answered: Counter[str]) -> Entry | None:
        queue = self.queues.get(question.name)
        if queue is None:
            return None
        node = queue[min(times_answered[question.name], len(queue) - 1)]
        try:
            written = _fields(node) if isinstance(question.domain, Form) else _plain(node)
            if numbering.only_by_number(question.domain):
                written = numbering.resolve_numbers(question.domain, written)
            return moves.answer(question, written)
        except InputError as error:
            raise fault("bad-answer", str(error), self.span(node)) from None


def _fields(node: yaml.Node) -> Json:
    if not isinstance(node, yaml.MappingNode):
        return _plain(node)
    found = {str(key.value): _plain(value) for key, value in node.value}
    if len(found) < len(node.value):
        raise InputError("a field is given twice")
    return found


def _plain(node: yaml.Node) -> Json:
    """Scalars stay text: only the question knows whether `no` or `010` is a word or a value."""
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    if not isinstance(node, yaml.ScalarNode):
        return "{…}"
    if node.style:
        return node.value
    return None if node.value in ("", "~") else Typed(node.value)
