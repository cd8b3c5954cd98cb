"""A browser does the whole tutorial, and plays its app offline. `../test_tutorial.py` explains the fences."""

import csv
import re
import zipfile

from playwright.sync_api import expect

from tests.export.host import Host
from tests.export.scripts import PLAY
from tests.export.test_in_chromium import expect_ready_offline, go, press, start
from tests.support import ROOT, automa
from tests.test_tutorial import edited, fences, filled_lines, pattern_of

SOON = {"timeout": 30_000}


class Reader:
    """Takes the tutorial's blocks in their order, and presses only what the tutorial names."""

    def __init__(self, bench):
        self.bench, self.page = bench, bench.page
        self.text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
        self.blocks = list(enumerate(fences("tutorial.md")))

    def take(self, wanted):
        self.number, (kind, body) = self.blocks.pop(0)
        assert kind == wanted
        return body

    def part(self, name):
        frames = {"Play": "#panel-Play", "Balance": "#panel-Balance", "Card": "#document"}
        if name in frames:
            return self.page.frame_locator(f"{frames[name]} iframe").locator("body")
        return self.page.locator("#problems" if name == "Problems" else f"#panel-{name}")

    def press(self, name, within=None):
        assert f"**{name}**" in self.text
        press(within or self.page, name)

    def download(self, name, within=None):
        with self.page.expect_download() as started:
            self.press(name, within)
        return started.value.path()

    def answer(self, words):
        assert f"`{words}`" in self.text
        self.page.locator("dialog input").fill(words)

    def paste(self, target, *keys):
        """The latest block, with its own Copy button."""
        block = self.bench.tool("Manual").locator("pre").nth(self.number)
        block.locator("..").get_by_role("button", name="Copy").click()
        block.locator("..").get_by_text("Copied").wait_for()
        target.click()
        for key in (*keys, "Control+v"):
            self.page.keyboard.press(key)

    def write(self, step):
        self.bench.open("rules.automa")
        before, editor = self.bench.text("rules.automa"), self.page.locator(".cm-content")
        found = self.take("automa find") if step == "change" else ""
        body = self.take(f"automa {step}")
        if step == "change":
            self.page.get_by_role("button", name="Find", exact=True).click()
            self.page.keyboard.type(found.strip())
            self.page.keyboard.press("Enter")
            self.page.keyboard.press("Escape")
            self.page.keyboard.insert_text(body.strip())
        else:
            self.paste(editor, *(["Control+a"] if step == "file" else ["Control+End", "Enter"]))
        assert filled_lines(self.bench.text("rules.automa")) == filled_lines(
            edited(before, step, found, body)
        )

    def see(self, name):
        for line in filled_lines(self.take(f"text shown {name}")):
            expect(self.part(name)).to_contain_text(pattern_of(line), **SOON)

    def cell(self, row, column):
        return self.page.locator(f'.sheet [aria-rowindex="{row + 1}"] [role=gridcell]').nth(column)

    def expect_sheet(self, text):
        for row, cells in enumerate(csv.reader(text.splitlines())):
            expect(self.cell(row, 3)).to_have_text(cells[3], **SOON)


def test_the_tutorial_can_be_followed(first_visit, tmp_path):
    bench = first_visit
    reader, page = Reader(bench), bench.page
    reader.press("New automa")
    reader.answer("Crow")
    reader.press("Create")
    expect(page.locator(".manual h2")).to_have_text("Your first automa", timeout=90_000)
    page.set_default_timeout(SOON["timeout"])

    # The spreadsheet, the rules and their mistake
    reader.press("New file")
    reader.answer("plans.csv")
    reader.press("Create")
    sheet = reader.take("csv plans.csv")
    reader.paste(reader.cell(0, 0))
    reader.expect_sheet(sheet)
    for step in "file", "add", "add":
        reader.write(step)
    reader.see("Problems")
    place = page.locator(".manual").evaluate("(page) => page.scrollTop")
    reader.press("unknown-name")
    expect(page.locator(".manual h2")).to_have_text("unknown-name")
    reader.press("Back")
    assert page.locator(".manual").evaluate("(page) => page.scrollTop") == place > 0
    reader.write("change")
    reader.see("Problems")
    do, wait = (page.locator(".cm-line", has_text=each).locator("span") for each in ("do take_", "wait "))
    assert do.first.bounding_box()["x"] == wait.first.bounding_box()["x"]  # typing has not shifted its line

    # Play
    bench.tool("Play")
    phone = reader.part("Play")
    phone.get_by_label("Seed").fill("1")
    reader.press("Start", phone)
    for button in "Go on", "No", "Why?":
        reader.press(button, phone)
        reader.see("Play")
    assert bench.tool("Manual").locator(".manual").evaluate("(page) => page.scrollTop") == place

    # Tests and balance
    reader.write("add")
    bench.tool("Tests")
    reader.see("Tests")
    reader.write("change")
    reader.press("Play games", bench.tool("Balance"))
    reader.see("Balance")
    bench.open("plans.csv")
    reader.cell(3, 3).click()
    page.keyboard.type("3\n")
    reader.expect_sheet(sheet := reader.take("csv plans.csv"))
    reader.press("Play games")
    reader.see("Balance")
    assert bench.text("plans.csv") == sheet

    # The card
    reader.write("add")
    bench.open("plans.csv")
    reader.cell(2, 0).click()
    reader.see("Card")

    # The translation, the printed cards and the two zips
    reader.press("New language…", bench.tool("Publish"))
    reader.answer("fr")
    texts = reader.download("Download its PO file").read_text(encoding="utf-8")
    reader.see("Publish")
    french = edited(texts, "change", reader.take("po find"), reader.take("po change"))
    with page.expect_file_chooser() as chooser:
        reader.press("Take back a PO file…")
    chooser.value.set_files({"name": "fr.po", "mimeType": "text/plain", "buffer": french.encode()})
    reader.see("Publish")
    assert reader.download("Print the cards").read_text(encoding="utf-8").count("Greedy guts") >= 3
    reader.see("Publish")
    assert reader.blocks == []
    assert page.locator(".manual img").evaluate("(picture) => picture.naturalWidth") > 0
    zipfile.ZipFile(reader.download("Download the app")).extractall(tmp_path / "www")
    project = tmp_path / "crow.zip"
    project.write_bytes(reader.download("Download", page.locator("#top")).read_bytes())
    assert "2 passed, 0 failed" in automa("test", project).out
    play_offline(page.context.browser, tmp_path / "www")


def play_offline(browser, folder):
    host = Host(folder)
    with browser.new_context(viewport={"width": 390, "height": 760}) as phone:
        phone.set_default_timeout(90_000)
        page = phone.new_page()
        try:
            page.goto(host.url)
            page.locator("a[href^='#/new/']").first.click()
            game = start(page)
            expect_ready_offline(page)
        finally:
            host.stop()
        go(page, game)
        expect(page.locator("#prompt")).to_have_text("Take your turn.")
        page.reload()
        page.get_by_title("Language").press("Enter")
        page.get_by_role("link", name=re.compile("français", re.I)).press("Enter")
        expect(page.locator("#prompt")).to_have_text("À vous de jouer.")
        page.evaluate(PLAY, 12)  # six days, and the fruit is always ripe
        expect(page.locator("main")).to_contain_text(re.compile(r"Fruit\s*18"))


def test_the_manual_is_searched_and_its_example_opens_beside_the_project(bench):
    page = bench.page
    if page.is_hidden("#bench"):
        bench.copy("harbour")
    own, name, panel = page.url, page.inner_text("#title"), bench.tool("Manual")
    panel.get_by_role("button", name="Contents").click()
    panel.get_by_role("link", name="The rule language").click()
    panel.get_by_role("link", name="Files", exact=True).first.click()
    panel.get_by_role("searchbox").fill("morning catch")
    panel.get_by_role("button", name="Back").click()
    expect(panel.get_by_role("heading", name="Files", exact=True)).to_be_in_viewport()
    panel.get_by_role("searchbox").fill("cells apostrophe")
    panel.get_by_role("link", name="Cards and tables in files: Cells").click()
    expect(panel.get_by_role("heading", name="Cells", exact=True)).to_be_in_viewport()
    assert bench.violations() == []

    with page.expect_navigation():
        panel.get_by_role("button", name="Open as a project").first.click()
    expect(page.locator("#title")).to_have_text("Example from Cards and tables in files")
    expect(panel.get_by_role("button", name="Open as a project").first).to_be_in_viewport()
    assert bench.text("orders.csv").startswith("Name,Qty")
    page.goto(own)
    expect(page.locator("#title")).to_have_text(name)
    assert bench.text("orders.csv") == ""
