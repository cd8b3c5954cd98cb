"""The two things that a player's browser can talk to: `serve`, and an exported app."""

import json
import os
import subprocess
import sys
from urllib.parse import urlsplit

# As when another tab removes everything. Deleting the database would make the app store it all again.
EMPTY_THE_STORE = """async () => {
  const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
  const database = await done(indexedDB.open(`automa ${location.pathname}`));
  await done(database.transaction("files", "readwrite").objectStore("files").clear());
  database.close();
}"""


def go(page, path):
    if "#/" in page.url:
        page.evaluate("(path) => site.replace(path)", path)
    else:
        page.goto(path)


def game_of(page):
    return page.url.partition("/game/")[2].partition("?")[0]


class Server:
    def __init__(self, saves):
        self.saves, self.port = saves, 0

    def start(self, *rulesets):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "automa", "serve", *rulesets, "--port", str(self.port)],
            env={**os.environ, "AUTOMA_SAVES": str(self.saves)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().removeprefix("Open ").strip()
        self.port = urlsplit(self.url).port
        assert self.port, "the server did not start"

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Front:
    def __init__(self, page):
        self.page = page

    def moves(self):
        """As the stored save has them."""
        return len(json.loads(self.save())["journal"])


class Served(Front):
    def __init__(self, page, server):
        super().__init__(page)
        self._server = server

    def save(self):
        return (self._server.saves / f"{game_of(self.page)}.json").read_text()

    def open_save(self, file):
        name = f"opened-{len(list(self._server.saves.iterdir()))}"
        (self._server.saves / f"{name}.json").write_bytes(file.read_bytes())
        self.page.goto(f"/game/{name}")

    def restart(self):
        self._server.kill()
        self._server.start()


class App(Front):
    def save(self):
        path = f"/game/{game_of(self.page)}/save"
        return self.page.evaluate("async (path) => (await site.fetch(path)).text()", path)

    def open_save(self, file):
        go(self.page, "/")
        self.page.get_by_label("Open a saved game").set_input_files(file)
        self.page.locator("[data-game]").wait_for()

    def restart(self):
        self.page.reload()
        self.page.locator("#loading").wait_for(state="detached")
