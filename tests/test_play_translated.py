"""`play`, `run` and `do` in the made-up language: every word is marked, and the game is the same."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from automa.game.languages import Languages
from automa.game.rules import bundled, load_rules
from automa.game.saves.save_folder import folder
from automa.presentation.faces import face_in_words
from automa.presentation.layout import pages
from automa.terminal import replies
from automa.terminal.commands import COMMANDS
from automa.terminal.game_loop import GameLoop
from automa.terminal.screen import Quit, Screen
from dsl.text import i18n
from interpreter.runtime.domains import Choices, Lists, Numbers
from interpreter.runtime.forms import Form
from interpreter.runtime.prompts import Wait
from tests.generated.rulesets import ruleset
from tests.pseudo import CODE, made_up, marked, translate, unmarked
from tests.support import HEADER, automa, write_rules

LANGUAGE = ["--language", CODE]
EXEMPT = [
    r"`[^`\n]*`",
    r"automa play --resume .*",
    r"\S+\.(json|automa)\b",
    r"\b(kaj|aŭ)\b",  # "and" and "or", which come from CLDR
    r"\w+…",  # cut short
    r"--cards NAME=FILE",
    r"(?m)^  report \w+",
    rf"\b({'|'.join(COMMANDS)}|page|remove|more)\b",
]


def left_in_english(output):
    for pattern in EXEMPT:
        output = re.sub(pattern, "", output)
    return unmarked(output)


def typed(domain):
    """A valid answer, in the current language."""
    if isinstance(domain, Form):
        return marked("yes") if domain.optional else typed(domain.parts[0].domain)
    if isinstance(domain, Lists):
        return marked("none")
    if isinstance(domain, Choices):
        return domain.choices[domain.kind == "yes_no"].label
    return str(domain.within[0]) if isinstance(domain, Numbers) and domain.within else "1"


class Tourist:
    """Plays some moves, and on the way tries every command and a wrong answer at each kind of prompt."""

    def __init__(self, monkeypatch):
        self.session, self.aside, self.kinds = None, None, set()
        play, show_valid = GameLoop.play, replies.show_valid

        def playing(loop):
            self.session = loop.session
            return play(loop)

        def asking_aside(screen, domain, *rest):
            self.aside = domain
            show_valid(screen, domain, *rest)

        monkeypatch.setattr(GameLoop, "play", playing)
        monkeypatch.setattr(replies, "show_valid", asking_aside)
        monkeypatch.setattr(Screen, "read", lambda screen: self.reply())
        monkeypatch.setenv("COLUMNS", "100")

    def visit(self, *arguments, first=(), moves=0):
        self.session, self.lines = None, self.tour(first, moves)
        result = automa("play", *arguments, *LANGUAGE)
        assert (result.status, result.err) == (0, "")
        return result.out

    def reply(self):
        aside, self.aside = self.aside, None
        if aside is None:
            return next(self.lines)
        return typed(aside) if self.session else ""

    def tour(self, first, moves):
        yield from first
        for _ in range(moves):
            prompt = self.session.prompt
            kind = prompt and ("wait" if isinstance(prompt, Wait) else prompt.domain.kind)
            if kind not in self.kinds:
                self.kinds.add(kind)
                yield from ["/help", "/why", "/state", "/report", "/correct"]
                yield from ["/undo"] * 2 if kind == "wait" else []
                yield from ["999999"] if kind != "text" else []
            prompt = self.session.prompt
            if prompt is None:
                break
            yield "" if isinstance(prompt, Wait) else typed(prompt.domain)
        if self.session.prompt:  # each command costs a replay, which is dearest at the end
            yield from (f"/page {number}" for number in range(len(pages(self.session.game)) + 1))
            yield from ["/why", "/undo"]
        raise Quit


@pytest.fixture(scope="module", params=bundled())
def translated(request, tmp_path_factory):
    return made_up(request.param, tmp_path_factory.mktemp("translated"))


def test_every_screen_of_a_bundled_game_is_translated(translated, tmp_path, monkeypatch):
    save, tourist = tmp_path / "save.json", Tourist(monkeypatch)
    ran = automa("run", translated, "--auto", "--seed", 1, "--save", save, *LANGUAGE)
    start = tourist.visit(translated, "--seed", 1, "--printed-cards", moves=14)
    end = tourist.visit("--resume", save, first=["/undo"] * 2, moves=8)
    assert {"wait", None} < tourist.kinds
    assert marked("Shuffle the ")[:-1] in start and marked("Final score") in end
    assert marked("Final score")[:-1] in ran.out
    assert [left_in_english(each) for each in (ran.out, start, end)] == [[], [], []]


WORDS = {
    "text",
    "title",
    "label",
    "labels",
    "help",
    "reason",
    "instruction",
    "tie_breaks",
    "where",
    "decided_by",
}


def without_words(event):
    if event.get("event") == "start":
        event = event | {"seats": len(event.get("seats", ()))}
    kept = {name: value for name, value in event.items() if name not in WORDS}
    return kept | {"fields": list(map(without_words, event.get("fields", ())))}


def assert_same_game(path, folder, *flags):
    """Gives the events in both languages."""
    saves, games = [folder / "one.json", folder / "other.json"], []
    for save, language in zip(saves, [[], LANGUAGE], strict=True):
        result = automa("run", path, "--auto", "--json", "--seed", 4, "--save", save, *flags, *language)
        games.append([json.loads(line) for line in result.out.splitlines()])
    assert list(map(without_words, games[0])) == list(map(without_words, games[1]))
    assert saves[0].read_bytes() == saves[1].read_bytes()
    return games


def test_a_bundled_game_and_its_save_are_the_same_in_any_language(translated, tmp_path):
    original, other = assert_same_game(translated, tmp_path, "--printed-cards")
    assert other[0]["title"] == marked(original[0]["title"]) and other[-1]["event"] == "end"
    assert left_in_english(" ".join(event.get("text", "") for event in other)) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_generated_game_is_the_same_in_any_language(seed, tmp_path):
    (tmp_path / "rules.automa").write_text(ruleset(seed, 2), encoding="utf-8")
    translate(tmp_path)
    original, other = assert_same_game(tmp_path, tmp_path)
    assert original != other


STALL = """
enum Good: fish "salt cod", figs
type Haul:
  good "Which good": Good
  crates "Crates": number within 0..9 = 1
option level "Level": Good
var coins "Coins" = 0
var basket[Good] "Basket" = 0
question open "Is the stall open?": yes_no
question cheap "Is it cheap?": yes_no
question price "At what price?": optional number within 0..9
question wanted "Which goods?": list of Good
question landed "What did you land?": Haul
question motto "What is its motto?": optional text
choice best "the good to buy" of good from Good:
  where good != level "not its own"
action splurge "Splurge":
  require coins > 50 else "it is too poor"
action buy "Buy":
  tell "It buys {best}."
define stalls: optional list of number = none
action visit(stall: number) "Visit":
  done
decision walk "Walk" of stall from stalls:
  where stall > 0 "reach a stall"
  prefer highest stall "the farthest"
  tie random
  then visit(stall) "Move it to a stall."
event robbed(amount "How much?": number within 1..5) "You robbed it":
  coins -= amount
game:
  wait "Your turn."
  if open or cheap: do splurge or else buy
  tell "It takes {wanted} for {price}, and {landed.good}. {motto}"
  wait "Your turn."
  score "Coins" = coins
"""
FRENCH = {
    "yes": "oui",
    "no": "non",
    "none": "aucun",
    "salt cod": "morue salée",
    "figs": "figues",
    "You robbed it": "Vous le volez",
    "Coins": "Pièces",
    "Basket": "Panier",
}


@pytest.fixture
def stall(tmp_path):
    path = tmp_path / "stall"
    path.mkdir()
    write_rules(path, STALL)
    translate(path)
    return path


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def test_answers_are_typed_in_the_language_or_by_name(stall, tmp_path):
    translate(stall, "oc", lambda text: FRENCH.get(text, text))
    english = ["figs", "report rob 2", "correct basket fish 3", "", "n", "y"]
    english += ["fish, figs", "none", "salt", "", "none", "", ""]
    french = ["figues", "report volez 2", "correct panier morue 3", "", "non", "o"]
    french += ["morue salée, fig", "aucun", "mor", "", "aucun", "", ""]
    saves = []
    for number, (code, typed) in enumerate([("en", english), ("oc", french), ("oc", english)]):
        save = tmp_path / f"{number}.json"
        typed = [line.replace("salt", "fish") if code == "oc" else line for line in typed]
        result = automa("play", stall, "--seed", 1, "--save", save, "--language", code, input=lines(*typed))
        assert "\n! " not in result.out
        saves.append(save.read_bytes())
    assert saves[0] == saves[1] == saves[2] and json.loads(saves[0])["over"]


@pytest.mark.parametrize("word", ["sí", "si", "SI", "s"])
def test_an_answer_may_be_typed_without_its_accent(word):
    played = automa("play", "harbour", "--seed", "2", "--language", "es", input=lines("", "", word))
    assert "Move one spice from the quay" in played.out


def test_the_word_for_none_stays_a_text_in_a_save_and_in_quotes(stall, tmp_path):
    translate(stall, "oc", lambda text: FRENCH.get(text, text))
    save, typed = tmp_path / "save.json", lines("", "", "aucun", "aucun", "1", "1", "", '"aucun"')
    automa("play", stall, "--save", save, "--language", "oc", input=typed)
    assert json.loads(save.read_text())["journal"][-1]["value"] == "aucun"
    assert (
        "It takes aucun for 1, and morue salée. aucun"
        in automa("play", "--resume", save, "--language", "oc").out
    )
    assert "It takes none for 1, and salt cod. aucun" in automa("play", "--resume", save).out


def test_the_trace_refusals_and_do_are_translated(stall):
    typed = ["7", "", "report robbed 9", "1", "correct coins 1 2 3", "", "7", "2", "why all", "report", "1,9"]
    played = automa("play", stall, *LANGUAGE, input=lines(*typed, "1", "10", "1", "", "1", "12"))
    assert played.out.count("\n! ") == 9 and "✗ " + marked("Splurge") in played.out
    done = automa("do", stall, "buy", *LANGUAGE)
    walked = automa("do", stall, "walk", *LANGUAGE, input=lines(marked("yes"), "1"))
    assert marked("why: ")[:-1] in done.out and marked("at random") in walked.out
    assert left_in_english(re.sub(r"(?m)^> .*", "", played.out) + done.out + walked.out) == []


def test_a_save_finds_its_translations_from_another_folder(stall, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    automa("play", "stall", "--save", "save.json", input=lines(""))
    monkeypatch.chdir(tmp_path.parent)
    for command in ("play", "run"):
        assert marked("Your turn.") in automa(command, "--resume", tmp_path / "save.json", *LANGUAGE).out
    assert automa("play", "--resume", tmp_path / "save.json", *LANGUAGE).out.endswith(f" --language {CODE}\n")


def test_a_save_opens_when_its_ruleset_has_gone(stall, tmp_path):
    automa("play", stall, "--save", tmp_path / "save.json", input=lines(""))
    stall.rename(tmp_path / "moved")
    assert "Your turn." in automa("play", "--resume", tmp_path / "save.json").out
    assert marked("Your turn.") in automa("play", "--resume", tmp_path / "save.json", *LANGUAGE).out


def test_the_list_of_saves_is_translated(stall, monkeypatch):
    for level in ("fish", "figs"):
        automa("play", stall, "-o", f"level={level}")
    monkeypatch.setattr(Screen, "is_typed", property(lambda _: True, lambda *_: None), raising=False)
    out = automa("play", "--resume", *LANGUAGE, input=lines("9", "remove 2", marked("yes"), "1")).out
    assert marked("salt cod") in out and marked("It was removed.") in out
    assert left_in_english(out) == []


@pytest.mark.parametrize("command", [["play"], ["run"], ["do", "buy"]])
def test_an_unknown_language_is_refused_before_a_save_is_made(stall, command):
    result = automa(command[0], stall, *command[1:], "--language", "xx")
    assert (result.status, result.out) == (2, "") and not list(folder().glob("*"))
    assert re.search(rf"there is no translation into `xx`: give en, .*{CODE}", result.err)


def test_a_ruleset_is_played_in_its_own_language(tmp_path):
    header = re.sub(r'(automa "[^"]*")', rf'\1 in "{CODE}"', HEADER)
    (tmp_path / "rules.automa").write_text(header + 'game:\n  score "Moneroj" = 1\n', encoding="utf-8")
    translate(tmp_path)
    assert marked("Final score") in automa("play", tmp_path).out
    assert marked("Final score")[:-1] in automa("run", tmp_path).out
    assert "Final score: 1" in automa("run", tmp_path, "--language", "en").out


def test_a_face_that_was_seen_in_one_language_is_worked_out_again_in_another(tmp_path):
    rules = """
        type Order:
          pay "Pay": number
        face order "Order" of Order:
          show order.pay
        cards orders of Order:
          1:
            pay: 3
    """
    write_rules(tmp_path, rules)
    translate(tmp_path)
    rules = load_rules(tmp_path)
    (card,) = rules.program.cards
    assert face_in_words(card) == ["Order", "Pay: 3"]
    with i18n.using(Languages.of(rules).get(CODE)):
        assert unmarked(" ".join(face_in_words(card))) == []


def test_the_faults_of_a_save_are_translated(stall, tmp_path):
    save = tmp_path / "save.json"
    automa("play", stall, "--save", save, input=lines("", "", "n", "n"))
    document = json.loads(save.read_text())
    document["journal"][-1]["value"] = 7
    save.write_text(json.dumps(document))
    played = automa("play", "--resume", save, *LANGUAGE, input=lines("1"))
    assert marked("Go on from move ")[:-1] in played.out
    assert left_in_english(re.sub(r"/[^⟧]*?\.json", "", played.out.replace("\n  ", ""))) == []


def test_a_translation_stays_text(stall):
    translate(stall, into=lambda text: f"[red]\x1b[2J\x07\u202e:smile:{text}[/]")
    typed = lines("", "help", "state", "report robbed 1", "", "7", "2", "why", "why all", "undo")
    played = automa("play", stall, *LANGUAGE, input=typed)
    ran = automa("run", stall, *LANGUAGE, input=lines("", "y", "9", "1", "1", "1", "1"))
    for output in (played.out, ran.out, ran.err):
        assert "[red]�[2J��:smile:" in output and not set(output) & set("\x1b\x07\u202e")


def test_playing_in_english_needs_no_library_for_translations(tmp_path):
    script = """if True:
        import sys
        from automa.cli import app
        for command in (["play"], ["run", "--auto"]):
            app([*command, "harbour"], standalone_mode=False)
        print(sorted({"babel", "polib", "rich"} & set(sys.modules)))
    """
    root = Path(__file__).parent.parent
    output = subprocess.check_output([sys.executable, "-c", script], text=True, input="", cwd=root)
    assert output.splitlines()[-1] == "['rich']"
