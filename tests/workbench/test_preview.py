"""Play, in a browser. Its steps follow one game, so they are one test, which no two processes can share."""

import pytest
from playwright.sync_api import expect

from tests.workbench.test_preview_tasks import FAULTY, RULES, line_of

_EVENTS = "import(new URL('events.js', document.querySelector('[type=module]').src))"
WAIT = {"timeout": 20_000}


@pytest.fixture(scope="module")
def phone(bench):
    bench.holding(RULES)
    bench.open("rules.automa")
    bench.tool("Play")
    phone = bench.page.frame_locator("#panel-Play iframe")
    phone.locator("[name='option:start']").first.wait_for(state="attached")
    bench.page.set_default_timeout(20_000)
    return phone


def press(phone, name):
    """By key, since a page ignores a tap that comes at once."""
    phone.get_by_role("button", name=name, exact=True).press("Enter")


def a_game_is_played_in_sight_and_outside_the_history(bench, phone):
    entries = bench.page.evaluate("history.length")
    press(phone, "Start")
    press(phone, "4")
    expect(phone.locator(".instruction")).to_have_text("It has 5 coins.", **WAIT)
    expect(phone.locator(".tools")).to_be_in_viewport(ratio=1)
    assert bench.page.evaluate("history.length") == entries


def an_edit_replays_it_and_leaves_the_focus(bench, phone):
    panel, editor = bench.page.locator("#panel-Play"), bench.page.locator(".cm-content")
    editor.focus()
    before = panel.get_attribute("data-replayed")
    bench.holding(RULES.replace("+= ships", "+= 2 * ships"))
    expect(phone.locator(".instruction")).to_have_text("It has 9 coins.", **WAIT)
    expect(panel).to_have_attribute("data-replayed", str(int(before) + 1))
    expect(editor).to_be_focused()
    bench.holding(RULES + "nonsense")
    expect(panel).to_contain_text("This is the last version that worked.")
    expect(phone.locator(".instruction")).to_have_text("It has 9 coins.")
    bench.holding(RULES.replace("0..4", "0..3"))
    expect(panel).to_contain_text("Move 1 of 1 (the answer to ships) does not fit", **WAIT)


def it_waits_while_hidden_and_survives_a_stop(bench, phone):
    bench.tool("Manual")
    before = bench.page.get_attribute("#panel-Play", "data-replayed")
    bench.holding(RULES)
    bench.page.evaluate(f"{_EVENTS.replace('events', 'engine')}.then((engine) => engine.stop())")
    assert bench.page.get_attribute("#panel-Play", "data-replayed") == before
    expect(bench.tool("Play")).to_contain_text("Stopped.")
    bench.holding(RULES)
    expect(phone.locator(".instruction")).to_have_text("It has 5 coins.", **WAIT)


def words_lead_to_their_line_and_secrets_are_shown(bench, phone):
    panel = bench.tool("Play")
    phone.get_by_text("It has 5 coins.").click()
    opened = bench.page.evaluate(f"{_EVENTS}.then((events) => events.latest.open)")
    assert opened == {"file": "rules.automa", "line": line_of("tell")}
    panel.get_by_role("button", name="Trace").click()
    expect(panel.locator(".inspector")).to_contain_text("plan > 5? yes", **WAIT)
    panel.get_by_role("button", name="State").click()
    expect(panel.locator("tr", has_text="plan")).to_have_text("planhidden7", **WAIT)
    assert bench.violations() == []


def it_is_kept_as_a_test(bench, phone):
    bench.tool("Play").get_by_role("button", name="Keep as a test").click()
    bench.page.get_by_label("What does this game show?").fill("four ships")
    bench.page.keyboard.press("Enter")
    expect(bench.page.locator(".cm-content")).to_contain_text("expect coins == 5", **WAIT)
    assert bench.text("tests.automa").startswith('test "four ships" with start = 1')


def a_finding_opens_at_the_move_that_fails(bench, phone):
    bench.holding(FAULTY)
    bench.tool("Manual")
    bench.page.evaluate(
        f"""async () => {{
          const {{ emit, latest }} = await {_EVENTS};
          const found = () => latest.problems.problems.find((each) => each.replay);
          while (!found()) await new Promise((resolve) => setTimeout(resolve, 100));
          emit("replay", found());
        }}"""
    )
    expect(bench.page.locator("#panel-Play .findings")).to_contain_text("This divides by zero.", **WAIT)
    expect(phone.locator("#prompt")).to_have_text("How many ships?")
    expect(bench.page.locator(".inspector tr", has_text="coins")).to_have_text("coins4", **WAIT)


def test_one_game_from_its_start_to_a_finding(bench, phone):
    a_game_is_played_in_sight_and_outside_the_history(bench, phone)
    an_edit_replays_it_and_leaves_the_focus(bench, phone)
    it_waits_while_hidden_and_survives_a_stop(bench, phone)
    words_lead_to_their_line_and_secrets_are_shown(bench, phone)
    it_is_kept_as_a_test(bench, phone)
    a_finding_opens_at_the_move_that_fails(bench, phone)
