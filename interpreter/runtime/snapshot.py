"""A machine as it stands, to be put back after the rules have run on."""

from typing import Any

from interpreter.runtime.machine import Machine
from interpreter.runtime.piles import Pile

_MUTABLE = (list, dict, Pile)


class Snapshot:
    """Restores each container in place, so what the automas share stays shared."""

    def __init__(self, m: Machine) -> None:
        self._machine = m
        self._fields = {name: getattr(m, name) for name in Machine.__slots__}
        self._contents: dict[int, tuple[Any, Any]] = {}
        self._keep(m.states)
        self._keep(m.phases)
        self.steps = sum(4 + len(contents) for _, contents in self._contents.values())  # its cost

    def _keep(self, container: Any) -> None:
        if id(container) in self._contents:
            return
        contents = (container.cards if type(container) is Pile else container).copy()
        self._contents[id(container)] = container, contents
        for part in contents.values() if type(contents) is dict else contents:
            if type(part) in _MUTABLE:
                self._keep(part)

    def restore(self) -> None:
        for name, value in self._fields.items():
            setattr(self._machine, name, value)
        for container, contents in self._contents.values():
            if type(container) is Pile:
                container.cards = contents.copy()
            elif type(container) is dict:
                if len(container) > len(contents):  # keys are only ever added
                    container.clear()
                container.update(contents)
            else:
                container[:] = contents
