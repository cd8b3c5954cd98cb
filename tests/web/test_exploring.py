"""`serve` plays lint's games beside the player's."""

import multiprocessing
import time

from tests.support import write_rules
from tests.test_stops import SHARES
from tests.web.client import edit, serve, visit


def test_what_games_find_joins_the_warnings_until_the_next_edit(tmp_path):
    path = write_rules(tmp_path, SHARES)
    client, until = serve(path, explores=True), time.monotonic() + 60
    assert "divides by zero" not in visit(client, "/new/rules").text
    while "divides by zero" not in (text := visit(client, "/new/rules").text):
        assert time.monotonic() < until
        time.sleep(0.1)
    assert "answer 0" in text
    edit(path, "0..3", "1..3")
    assert "divides by zero" not in visit(client, "/new/rules").text
    playing = multiprocessing.active_children()
    edit(path, "1..3", "1..")
    visit(client, "/new/rules")
    for process in playing:
        process.join(10)
    assert playing and all(process.exitcode for process in playing)


def test_a_bundled_ruleset_is_not_explored():
    before = set(multiprocessing.active_children())
    assert visit(serve(explores=True), "/new/harbour").status == 200
    assert set(multiprocessing.active_children()) <= before
