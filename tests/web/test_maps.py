import re

import pytest

from automa.web.pages import map_layout
from automa.web.pages.map_tokens import Token
from interpreter.options import new_machine, resolve_options
from interpreter.program import Program
from tests.support import rules_of, write_rules
from tests.web import test_browser
from tests.web.client import setup_page, start
from tests.web.conftest import Server

ROAD = """
enum Town: ash, birch, cedar
enum Side: red, blue
var carts[Town, Side] "Carts" = 0
hidden var spies[Town] "Spies" = 7
var flooded = no
var camp "Camp": optional Town
question goal "Where to?": Town
  from [ash, cedar]

graph road "The road" of town from Town:
  joins other in ([ash, cedar] if town == birch else [birch])
  blocked when flooded and cedar in [town, other]

display:
  Side.red: red
  carts: "▲"

game:
  carts[ash, red] += 2
  wait "First."
  carts[ash, red] -= 1
  carts[birch, red] += 1
  flooded = yes
  wait "Second."
  show move from ash to birch on road "a red cart"
  show move from birch to cedar on road
  show move from ash to birch on road "a spy"
  show move from cedar to cedar on road "a patrol"
  tell "It goes to {goal}."
  wait "Third."
  wait "Fourth."
"""


def test_a_graph_is_drawn_with_its_pieces_and_no_move_is_guessed(tmp_path):
    first = start(tmp_path, ROAD)
    assert first.html.count('class="edge"') == 2 and 'class=" tint red">2▲</text>' in first.html
    assert "▲ Carts Red Changed this turn The same in words" in first.text
    assert 'class="blocked"' not in first.html
    second = first.go_on()
    assert "ash Carts: 1 red birch Carts: 1 red cedar Empty" in second.text
    assert 'class="blocked"' in second.html and "Blocked" in second.text
    assert 'class="move"' not in second.html and "Spies" not in second.html


def test_all_of_the_turns_moves_are_drawn_in_order(tmp_path):
    third = start(tmp_path, ROAD).go_on().go_on().answer('"ash"')
    assert (
        "1 A red cart from ash to birch 2 From birch to cedar 3 A spy from ash to birch "
        "4 A patrol from cedar to cedar"
    ) in third.text
    assert re.findall(r'<text y="6">(.*?)<', third.html) == ["1,3", "2"]
    assert third.html.count('class="move"') == 2
    assert 'class="move"' not in third.go_on().html


def test_a_move_off_the_graph_is_not_drawn_and_a_number_is_not_taken_for_a_place(tmp_path):
    rules = """
    graph road of space from 1..2:
      joins other in [3 - space]
    question coins "How many coins?": number within 1..2
    game:
      show move from 1 to 9 on road
      tell "{coins}"
    """
    html = start(tmp_path, rules).html
    assert 'class="edge"' in html and 'class="move"' not in html and "foreignObject" not in html


def test_a_simulation_has_no_code_for_a_move():
    def compiled(line):
        program = Program(rules_of(ROAD.replace('wait "First."', line)).ruleset, events=False)
        program.play(new_machine(program, resolve_options(program, {}), 1))
        return program.unit.game.run.__code__.co_code

    assert compiled('wait "."\n  show move from ash to birch on road "{camp}"') == compiled('wait "."')


@pytest.mark.parametrize("name", ["A1", "Whispering Woods", "Llanfairpwllgwyngyll by the sea and far away"])
def test_names_are_at_least_12_pixels_high(name):
    frame = map_layout.frame([(0, 0), (900, 0)], [name, "B"])
    assert frame.name_size * frame.least_width / frame.box[2] >= 12
    lines = [mark.text for mark in map_layout.inside(frame, name, None, [])]
    assert " ".join(lines) == name or lines[-1].endswith("…")


def test_tokens_that_do_not_fit_are_counted():
    tokens = [Token("1", "▲", None, None, "", "", None)] * 20
    _, *drawn, rest = map_layout.inside(map_layout.frame([(0, 0)], ["A1"]), "A1", None, tokens)
    assert len(drawn) + int(rest.text) == 20


def test_a_game_starts_from_an_uploaded_position(tmp_path):
    page = setup_page(tmp_path, ROAD)
    game = page.send(files={"position": ("mine.yaml", b"state:\n  carts: {cedar: {blue: 3}}\n")})
    assert "cedar Carts: 3 blue" in game.text
    refused = page.send({"ticket": ""}, files={"position": ("mine.yaml", b"state:\n  carts: {elm: {}}\n")})
    assert "mine.yaml:2:" in refused.text


@pytest.mark.parametrize("by_touch", [True, False])
def test_places_are_picked_on_the_map_without_scripts(chromium, tmp_path, by_touch):
    server = Server(tmp_path / "saves")
    server.start(write_rules(tmp_path, ROAD))
    context = chromium.new_context(
        base_url=server.url, viewport={"width": 360, "height": 740}, has_touch=True, java_script_enabled=False
    )
    try:
        page = context.new_page()
        test_browser.start(page, "rules")
        page.goto(f"{page.url}/report")
        page.get_by_text("Carts", exact=True).click()
        form = page.locator("details[open] form")
        places = form.locator("svg").get_by_role("radio")
        if by_touch:
            places.last.tap()
        else:
            places.first.press("ArrowDown")
            page.keyboard.press("ArrowDown")
        form.get_by_label("Blue").check()
        form.get_by_label("Set to").fill("4")
        test_browser.press(page, form.get_by_role("button"))
        assert "Carts (cedar, blue) corrected to 4" in test_browser.shown(page)

        test_browser.step(page)
        test_browser.step(page)
        answers = page.locator(".map").get_by_role("button")
        assert [each.get_attribute("aria-label") for each in answers.all()] == ["ash", "cedar"]
        with page.expect_navigation():
            answers.last.tap() if by_touch else answers.last.press("Enter")
        assert "It goes to cedar." in test_browser.shown(page)
    finally:
        context.close()
        server.kill()


def test_a_value_that_is_a_place_is_corrected_on_the_map_or_set_to_none(tmp_path):
    report = start(tmp_path, ROAD).visit("/report")
    camp = report.html.partition("Camp (now none)")[2].partition("</form>")[0]
    assert camp.count("<foreignObject") == 3 and 'value="null" checked' in camp
    assert "Camp corrected to birch" in report.send({"value": '"birch"'}, name="camp").text
