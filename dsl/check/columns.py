"""Checks `row[level]`, which picks the column that is called like an enum's member."""

from dsl.check.values import ValueChecker
from dsl.model import nodes, types
from dsl.model.types import NOTHING, UNKNOWN, Type, described
from dsl.text.wording import quoted


def picked(checker: ValueChecker, expr: nodes.Index, record: types.Record) -> Type:
    if len(expr.keys) != 1:
        return checker.error("wrong-arguments", f"a column is picked by 1 key, not {len(expr.keys)}", expr)
    (key,) = expr.keys
    enums = checker.context.enums_with.get(key.text, ()) if isinstance(key, nodes.Name) else ()
    enum = checker.present(
        key, next((each for each in enums if None not in record.columns_for(each).values()), None)
    )
    if not isinstance(enum, types.Enum):
        example = f"{expr.owner.span.text}.{next(iter(record.fields), 'name')}"
        return checker.mismatch(
            key, enum, "an enum member", f"a column is read by its name, as in `{example}`"
        )
    columns = record.columns_for(enum)
    if missing := [member for member, field in columns.items() if field is None]:
        message = f"`{expr.owner.span.text}` has no column for {quoted(missing)}"
        return checker.error("unknown-field", message, key, f"it needs one for each member of `{enum.name}`")
    result: Type = NOTHING
    for field in filter(None, columns.values()):
        if not (joined := types.joined(result, field.type)):
            message = (
                f"`{field.name}` is {described(field.type)}, but the column before is {described(result)}"
            )
            return checker.error("type-mismatch", message, key, "the columns to pick from need one type")
        result = joined
    return UNKNOWN if result is NOTHING else result
