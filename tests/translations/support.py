import json

import polib

from tests.support import automa, write_rules


def started(folder, rules, code="fr"):
    """Writes the rules and a blank translation. Gives the path of that."""
    write_rules(folder, rules)
    result = automa("translate", folder, code)
    assert result.status == 0, result.out + result.err
    return folder / "translations" / f"{code}.po"


def fill(path, translations):
    """A plural's forms are a list."""
    file, left = polib.pofile(str(path)), dict(translations)
    for entry in file:
        if forms := left.pop(entry.msgid, None):
            if entry.msgid_plural:
                entry.msgstr_plural = dict(enumerate(forms))
            else:
                entry.msgstr = forms
    assert left == {}
    file.save()


def entries(path):
    return {entry.msgid: entry for entry in polib.pofile(str(path))}


def findings(folder):
    return [
        (each["line"], each["message"]) for each in json.loads(automa("lint", folder, "--format", "json").out)
    ]


def told(game):
    return [event["text"] for event in game.events if event["event"] == "tell"]
