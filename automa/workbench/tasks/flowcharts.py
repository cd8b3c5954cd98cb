"""The flowcharts of the project's trees, for the page to lay out."""

from automa.flowcharts.builder import chart_of
from automa.flowcharts.chart import COLOURS, Box, wrapped
from automa.presentation.labels import blank_label
from automa.workbench.workspace import Workspace
from dsl.model.symbols import Routine


def chart(workspace: Workspace, name: str) -> dict[str, object]:
    """Of the first tree, if none has this name."""
    ruleset = workspace.rules().ruleset
    trees = {tree.name: tree for tree in ruleset.all(Routine, "tree")}
    chosen = trees.get(name) or next(iter(trees.values()), None)
    boxes = chart_of(ruleset, chosen).boxes if chosen else []
    return {
        "trees": [{"name": tree.name, "label": blank_label(tree)} for tree in trees.values()],
        "name": chosen.name if chosen else "",
        "boxes": [_box(box, boxes) for box in boxes],
    }


def _box(box: Box, boxes: list[Box]) -> dict[str, object]:
    labels: dict[Box, list[str]] = {}  # arrows to the same box are drawn as one
    for label, target in box.exits:
        labels.setdefault(target, []).append(label)
    return {
        "kind": box.kind,
        "colour": COLOURS[box.kind],
        "heading": wrapped(box.heading),
        "lines": wrapped(*box.paragraphs),
        "place": box.span,
        "exits": [{"to": boxes.index(to), "lines": wrapped(", ".join(each))} for to, each in labels.items()],
    }
