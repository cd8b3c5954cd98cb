"""The commands that a player types. They are the same words in every language."""

from dsl.text.i18n import N_

COMMANDS = {
    "undo": N_("take back your last move"),
    "why": N_("why it did that; `{why_all}` shows every step"),
    "state": N_("everything on the automa's side"),
    "report": N_("tell it of an event, while it waits"),
    "correct": N_(
        "set a counter or track to what the table shows, while it waits; add `{alone}` to set nothing off"
    ),
    "help": N_("this page"),
    "quit": N_("leave; the game is saved"),
}


def with_commands(message: str, **values: object) -> str:
    """A message has commands as placeholders, such as `{undo}`, so that no translation changes them."""
    return message.format(why_all="why all", alone="alone", **{name: name for name in COMMANDS}, **values)
