"""The text editor and the list of problems."""

import pytest
from playwright.sync_api import expect

from automa.highlighting import AutomaLexer
from automa.workbench.tasks import linting, writing
from tests.support import HEADER, ROOT
from tests.workbench.bench import _MODULE, workspace_of

RULES = f"""{HEADER}
var coins "Coins 🪙" = 0
  help "What it <b>owns</b>."

game:
  do earn
  tell "It has {{coins}}."
"""
TURN = "action earn:\n  coins += 1\n"
FILES = {"rules.automa": RULES, "turn.automa": TURN}
FAILING = f"""{HEADER}
question ships "How many ships?": number within 0..3

game:
  tell "Each gets {{6 / ships}}."
"""
expect.set_options(timeout=20_000)


def test_an_unconfirmed_problem_moves_with_its_line():
    workspace = workspace_of(FILES | {"more.automa": "var spare = 0\n"})
    [before] = list(linting.stages(workspace))[-1].problems
    workspace.change("crow", {"more.automa": b"# one\n# two\nvar spare = 0\n"})
    [after] = next(linting.stages(workspace)).unconfirmed
    assert (before.line, after.line, after.span.text) == (1, 3, "spare")


def test_answers_are_placed_in_the_text_as_it_is_not_as_it_was_checked():
    workspace = workspace_of(FILES)
    list(linting.stages(workspace))
    workspace.change("crow", {"turn.automa": f"# one\n{TURN}".encode()})
    offset = RULES.index("earn") + 1  # the coin counts twice
    assert writing.definition(workspace, "rules.automa", offset).at == "turn.automa:2"
    texts = writing.renamed(workspace, "rules.automa", offset, "gain")
    assert texts["turn.automa"] == "# one\naction gain:\n  coins += 1\n"


@pytest.fixture
def page(bench):
    bench.holding(FILES)
    bench.page.set_default_timeout(20_000)
    bench.open("turn.automa")
    bench.page.click("[aria-label='turn.automa']")
    bench.page.keyboard.press("Control+End")
    return bench.page


def emit(page, name, detail):
    page.evaluate(f"async (said) => (await ({_MODULE})('events.js')).emit(...said)", [name, detail])


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def click(page, name):
    page.locator("#middle, dialog").get_by_role("button", name=name, exact=True).last.click()


def test_the_colours_are_those_of_the_grammars_lexer(page):
    text = "".join(path.read_text("utf-8") for path in (ROOT / "rulesets/harbour").glob("*.automa"))
    script = f"""async (text) => (await ({_MODULE})("highlight.js")).highlighted(text)
      .filter((node) => node.className).map((node) => [node.className, node.textContent])"""
    tokens = ((kind[-1].lower(), part) for kind, part in AutomaLexer().get_tokens(text) if part)
    expected = [
        [f"token-{kind}", part] for kind, part in tokens if kind not in ("name", "text", "whitespace")
    ]
    assert page.evaluate(script, text) == expected
    expect(page.locator(".cm-line .token-function")).to_have_text("earn")


def test_typing_indents_completes_and_does_not_trap_the_keyboard(bench, page):
    page.keyboard.type("  if yes:\ncoi")
    expect(page.locator(".cm-completionLabel").first).to_have_text("coins")
    press(page, "Tab")
    page.keyboard.type(" = 2\n")
    press(page, "Shift+Tab", "Control+/")
    assert bench.text("turn.automa") == f"{TURN}  if yes:\n    coins = 2\n  # "
    press(page, "Escape", "Tab")
    expect(page.locator(".cm-content")).not_to_be_focused()


def test_an_else_lines_up_with_its_if(bench, page):
    page.keyboard.type("  if yes:\nif no:\ncoins = 1\nelse:\ncoins = 2\n")
    press(page, "Shift+Tab", "Shift+Tab")
    page.keyboard.type("else:\nif no:\ncoins = 3\n")
    press(page, "Shift+Tab")
    page.keyboard.type("else:")
    assert bench.text("turn.automa") == TURN + (
        "  if yes:\n    if no:\n      coins = 1\n    else:\n      coins = 2\n"
        "  else:\n    if no:\n      coins = 3\n    else:"
    )


def test_a_problem_is_marked_listed_and_fixed(bench, page):
    page.keyboard.insert_text('  tell "🎲🎲 {coinz}"\n')
    expect(page.locator(".cm-lintRange-error")).to_have_text("coinz")
    expect(page.locator("#problems h2")).to_have_text("1 error, 0 warnings.")
    page.click("#problems .message")
    page.wait_for_function("() => getSelection().toString() === 'coinz'")
    page.hover(".cm-lintRange-error")
    page.wait_for_selector(".cm-diagnostic")
    assert bench.violations() == []
    page.click("#problems .fix")
    assert bench.text("turn.automa") == TURN + '  tell "🎲🎲 {coins}"\n'
    expect(page.locator("#problems h2")).to_contain_text("which reached 100% of the rules.")
    click(page, "Undo")
    assert "coinz" in bench.text("turn.automa")


def test_fix_all_and_format_keep_a_files_line_ends(bench, page):
    bench.holding(FILES | {"turn.automa": "action earn\r\n    coins+=1\r\n"})
    click(page, "Fix all")
    expect(page.locator(".cm-line").first).to_have_text("action earn:")
    click(page, "Format")
    expect(page.locator(".remark")).to_have_text("Formatted.")
    assert bench.text("turn.automa") == TURN.replace("\n", "\r\n")


def test_hover_definition_and_rename(bench, page):
    press(page, "ArrowUp", "Home")
    page.locator(".cm-line").nth(1).hover(position={"x": 40, "y": 10})
    expect(page.locator(".description")).to_contain_text("What it <b>owns</b>.")
    press(page, "F12")
    page.wait_for_function("() => getSelection().toString() === 'coins'")
    expect(page.locator("#document h2")).to_have_text("rules.automa")
    click(page, "Rename word")
    page.keyboard.type("earn\n")
    expect(page.locator("dialog .error")).to_have_text("earn is taken, at turn.automa:1.")
    page.fill("dialog input", "gold")
    click(page, "Rename")
    expect(page.locator(".remark")).to_have_text("Renamed in rules.automa, turn.automa.")
    assert bench.text("rules.automa") == RULES.replace("coins", "gold")


def test_what_no_test_reached_is_marked_until_the_next_edit(page):
    emit(page, "unreached", [{"file": "turn.automa", "line": 2}])
    expect(page.locator(".cm-content .unreached")).to_have_text("coins += 1")
    expect(page.locator(".cm-lineNumbers .unreached")).to_have_text("2")
    page.keyboard.type("#")
    expect(page.locator("#document .unreached")).to_have_count(0)


def test_a_finding_of_the_games_is_kept_as_a_test(bench, page):
    bench.holding({"rules.automa": FAILING})
    for _ in range(2):
        click(page, "Keep as a test")
        expect(page.locator("#document h2")).to_have_text("tests.automa")
    assert bench.text("tests.automa").count('test "') == 1


def test_a_file_in_another_encoding_is_converted_only_when_asked(bench, page):
    bench.holding(FILES | {"old.automa": "# Größe\n".encode("cp1252")})
    bench.open("old.automa")
    click(page, "Convert to UTF-8")
    expect(page.locator(".cm-line").first).to_have_text("# Größe")


def test_a_file_keeps_its_scroll(bench, page):
    bench.holding(FILES | {"notes.md": "line\n" * 500})
    emit(page, "open", {"file": "notes.md", "line": 300})
    number = page.locator(".cm-lineNumbers").get_by_text("300")
    expect(number).to_be_in_viewport()
    for file in ("turn.automa", "notes.md"):
        bench.open(file)
        expect(page.locator("#document h2")).to_have_text(file)
    expect(number).to_be_in_viewport()


def test_a_new_problem_does_not_cover_the_line_being_typed(bench, page):
    bench.holding(FILES | {"turn.automa": "# line\n" * 60 + TURN})
    press(page, "Control+End")
    page.keyboard.insert_text("  coinz += 1")
    page.wait_for_selector("#problems li")
    expect(page.locator(".cm-lintRange-error")).to_be_in_viewport()
