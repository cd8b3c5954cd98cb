"""Drives the workbench's page."""

from automa.workbench.workspace import Workspace
from tests.support import HEADER, ROOT
from tests.web.conftest import give_up

_MODULE = "(name) => import(new URL(name, document.querySelector('[type=module]').src))"
_REPLACE = f"""async (files) => {{
  const [{{ project, write }}, {{ on }}] = await Promise.all(["project.js", "events.js"].map({_MODULE}));
  for (const file of [...project.files.keys()]) if (!(file in files)) write(file, null);
  for (const [file, bytes] of Object.entries(files)) write(file, new Uint8Array(bytes));
  await new Promise((resolve) => on("checked", resolve));
}}"""


def encoded(files):
    """A text alone is the rules, without their first two lines."""
    files = {"rules.automa": HEADER + files} if isinstance(files, str) else files
    return {name: each.encode() if isinstance(each, str) else each for name, each in files.items()}


def workspace_of(files):
    """For a task that is tried without a browser."""
    workspace = Workspace()
    workspace.change("crow", encoded(files))
    return workspace


class Bench:
    def __init__(self, page):
        self.page = page

    def copy(self, ruleset):
        """From the start screen."""
        self.page.click(f"[data-copy={ruleset}]")
        self.page.wait_for_selector("#bench")

    def holding(self, files):
        """Replaces the files of the open project, or of a new one, and waits until they are checked."""
        if self.page.is_hidden("#bench"):
            self.copy("harbour")
        self.page.evaluate(_REPLACE, {name: list(content) for name, content in encoded(files).items()})

    def open(self, file):
        self.page.click(f'#files [data-file="{file}"]')

    def tool(self, name):
        self.page.click(f"#tab-{name}")
        return self.page.locator(f"#panel-{name}")

    def text(self, file):
        return self.page.evaluate(f"async (file) => (await ({_MODULE})('project.js')).textOf(file)", file)

    def violations(self):
        """What axe-core finds in the page as it stands."""
        axe = ROOT / "node_modules/axe-core/axe.min.js"
        if not axe.exists():
            give_up("there is no axe-core: run `npm install`")
        for frame in self.page.frames:
            frame.evaluate(f"window.axe || (() => {{ {axe.read_text(encoding='utf-8')} }})()")
        found = self.page.evaluate("axe.run()")["violations"]
        return [(each["id"], [node["target"] for node in each["nodes"]][:3]) for each in found]
