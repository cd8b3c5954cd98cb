"""Nothing that was entered in a form has to be entered again, and the form of a correction."""

import pytest
from playwright.sync_api import expect

import automa as api
from tests.support import write_rules
from tests.web.client import setup_page, start, visit
from tests.web.fronts import go
from tests.web.test_browser import button, open_game, press

RULES = """
enum Good: fish, spice, silk
type Haul:
  good "Best good": Good
  crates "Crates": number
  dice "Dice": list of number
  sold "Sold": list of Good
question haul "What did you land?": Haul
question bribe "Do you bribe it?": yes_no
var coins "Coins" = 3
var fame "Fame" = 0
var cargo[Good] "Cargo" = 0
var ledger[1..30] "Ledger" = 0
event robbed(amount "Amount": number, loot "Loot": list of Good) "You robbed it":
  require amount <= coins else "it is too poor"
  coins -= amount
when fame == 3:
  if not bribe:
    coins += 2
when fame >= 5:
  tell "It is famous."
  end game
page "Prices":
  "A fish costs 2."
game:
  let landed = haul
  tell "You landed {landed.crates}."
  repeat 3:
    wait "Your turn."
"""
HAUL = {"value:good": '"silk"', "value:crates": "7", "value:dice": "6, 1", "value:sold": ['"fish"', '"silk"']}


def entered(page, **having):
    return {
        name: values if values[1:] else "".join(values) for name, values in page.form(**having)[1].items()
    }


def at_the_wait(tmp_path):
    return start(tmp_path, RULES).send(HAUL, do="answer")


def test_a_refused_answer_and_an_undone_one_come_back_as_they_were_entered(tmp_path):
    wrong = HAUL | {"value:dice": "6, one", "value:sold:typed": "2, 2"}
    refused = start(tmp_path, RULES).send(wrong, do="answer")
    assert refused.status == 422 and entered(refused, do="answer").items() >= wrong.items()
    undone = refused.send(HAUL | {"value:sold:typed": ""}, do="answer").undo()
    assert entered(undone, do="answer").items() >= HAUL.items()


@pytest.mark.parametrize(("amount", "words"), [("many", "whole number"), ("9", "too poor"), ("2", "Undone")])
def test_a_report_comes_back_when_it_is_refused_or_undone(tmp_path, amount, words):
    sent = {"argument:amount": amount, "argument:loot": '"spice"'}
    game = at_the_wait(tmp_path)
    page = game.visit("/report").send(sent, name="robbed")
    page = page.undo() if words == "Undone" else page
    assert words in page.text
    if page.status == 200:
        assert "Change what you entered" in page.text
        page = page.visit("/report")
    else:
        assert f'href="{game.path}/report?language=' in page.html
    assert entered(page, name="robbed").items() >= sent.items() and page.html.count('"offer" open') == 1


def test_a_report_that_counted_is_not_offered_again(tmp_path):
    page = at_the_wait(tmp_path).visit("/report").send({"argument:amount": "2"}, name="robbed")
    assert "Change what you entered" not in page.text
    assert entered(page.visit("/report"), name="robbed")["argument:amount"] == ""


@pytest.mark.parametrize(
    ("form", "sent"),
    [
        ({"name": "fame"}, {"value": "4", "alone": "on"}),
        ({"name": "cargo", "key": '["spice"]'}, {"value": "4"}),
        ({"name": "ledger"}, {"key:0": "17", "value": "4"}),
    ],
)
def test_a_correction_comes_back_when_it_is_refused_or_undone(tmp_path, form, sent):
    wrong = sent | {"value": "four"}
    refused = at_the_wait(tmp_path).visit("/report").send(wrong, **form)
    undone = refused.send(sent, **form).undo().visit("/report")
    for page, values in (refused, wrong), (undone, sent):
        assert entered(page, **form).items() >= values.items() and page.html.count('"offer" open') == 1
        assert entered(page, name="cargo", key='["fish"]')["value"] == "0"


def test_a_refused_option_stays_as_it_was_typed(tmp_path):
    rules = 'option dice "Dice": list of number = [1]\ngame:\n  wait "Go."\n'
    page = setup_page(tmp_path, rules).send({"option:dice": "4, 5, six"})
    assert page.status == 422 and entered(page)["option:dice"] == "4, 5, six"
    assert page.send({"option:dice": "4, 5, 6"}).saved["options"] == {"dice": [4, 5, 6]}


def test_only_set_the_value_is_offered_where_something_can_follow(tmp_path):
    report = at_the_wait(tmp_path).visit("/report")
    assert [fields["name"] for _, fields in report.forms if "alone" in fields] == [["fame"]]
    page = report.send({"value": "5", "alone": "on"}, name="fame")
    assert "Fame set to 5, and nothing follows" in page.text and "Your turn." in page.text


def test_the_screen_says_what_followed_from_a_correction(tmp_path):
    game = at_the_wait(tmp_path)
    asking = game.visit("/report").send({"value": "3"}, name="fame")
    assert "Fame corrected to 3" in asking.text and "Do you bribe it?" in asking.text
    assert "So Coins is now 5" in asking.answer("false").text
    over = visit(game.client, f"{game.path}/report").send({"value": "5"}, name="fame")
    assert "Fame corrected to 5 It is famous." in over.text and "The game is over." in over.text


def follow(page, name):
    press(page, page.get_by_role("link", name=name))


def speak(page, language):
    page.locator(".languages > summary").click()
    press(page, page.locator(".languages li > *", has_text=language))


def reload(page):
    page.reload()
    page.locator("main:not(#loading) form").first.wait_for(state="attached")


def test_a_half_filled_answer_and_report_outlast_every_detour(front, tmp_path):
    page = front.page
    open_game(front, api.load(write_rules(tmp_path, RULES)).start(seed=1))

    def fill_list(form):
        for good in "Silk", "Fish", "Silk":
            form.locator(".sequence").get_by_role("button", name=good, exact=True).click()

    def expect_filled(form, field, number):
        expect(form.locator(f"[name$={field}]")).to_have_value(number)
        expect(form.locator(".chosen button")).to_have_text(["Silk", "Fish", "Silk"])

    record = page.locator("#record")
    page.get_by_label("Crates").fill("7")
    page.get_by_role("radio", name="Spice").check()
    fill_list(record)
    for detour in "Reference", "Why?", "Log":
        follow(page, detour)
        follow(page, "Back to the game")
        expect_filled(record, "crates", "7")
    speak(page, "Français")
    expect_filled(record, "crates", "7")
    speak(page, "English")
    reload(page)
    expect_filled(record, "crates", "7")
    press(page, button(page, "Answer"))
    expect(page.get_by_text("You landed 7.")).to_be_visible()
    page.evaluate("() => delete session.drafts")  # as if it had been answered on another phone
    press(page, button(page, "Undo"))
    expect_filled(record, "crates", "7")
    expect(page.get_by_role("radio", name="Spice")).to_be_checked()
    press(page, button(page, "Answer"))

    follow(page, "Report")
    page.get_by_text("You robbed it").click()
    page.get_by_label("Amount").fill("9")
    opened = page.locator(".offer[open]")
    fill_list(opened)
    follow(page, "Back to the game")
    follow(page, "Report")
    expect_filled(opened, "amount", "9")
    press(page, button(page, "Report"))
    follow(page, "Change what you entered")
    expect_filled(opened, "amount", "9")


def test_a_half_filled_setup_outlasts_a_detour_and_a_reload_but_not_its_start(front):
    page = front.page
    go(page, "/new/fractal")
    page.get_by_label("Seed").fill("41")
    page.locator("[name='option:automatas'][value='2']").check()
    expect(page.get_by_text("Automa 2", exact=True)).to_be_visible()

    def come_back():
        follow(page, "Games")
        page.locator(".tiles a", has_text="Fractal").click()

    for detour in come_back, lambda: reload(page):
        detour()
        expect(page.get_by_label("Seed")).to_have_value("41")
        expect(page.get_by_text("Automa 2", exact=True)).to_be_visible()
    expect(page.locator("[type=file][accept]")).to_have_count(0)
    press(page, button(page, "Start"))
    page.locator("[data-game]").wait_for()
    come_back()
    expect(page.locator("#setup[data-untouched]")).to_be_visible()
    assert "/new/fractal" not in page.evaluate("() => session.drafts")
