"""The pages before a game: what is on offer, and the setup."""

import secrets
import tempfile
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from automa import sheets
from automa.session import Session
from automa.web import posted, setup
from automa.web.fields import Form
from automa.web.games import Games
from automa.web.rendering import page, to_game
from automa.web.shelf import Served
from dsl import symbols
from dsl.bundle import decode
from dsl.diagnostics import AutomaError
from dsl.source import Source
from interpreter.errors import InputError

_SHEET_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class StartingPages:
    def __init__(self, shelf: dict[str, Served], games: Games) -> None:
        self.shelf, self.games = shelf, games

    async def home(self, request: Request) -> Response:
        return page("home", shelf=self.shelf.values(), listings=self.games.listings())

    async def form(self, request: Request) -> Response:
        return self._form_page(self.served(request), Form(request.query_params.multi_items()))

    async def start(self, request: Request) -> Response:
        served = self.served(request)
        form, uploads = await posted.read_form(request, most_files=50)
        try:
            return to_game(
                self.games.add(lambda: _begin(served, form, uploads), str(form.get("ticket", ""))[:64])
            )
        except InputError as error:
            # A browser does not let a page fill in a file.
            again = " (Choose your files again, too.)" if uploads else ""
            return self._form_page(served, form, InputError(f"{error}{again}"))
        except AutomaError as error:
            return self._form_page(served, form, error)

    async def sheet(self, request: Request) -> Response:
        """A stand-in as a spreadsheet, for the owner to fill in."""
        ruleset = self.served(request).rules().ruleset
        data = ruleset.names.get(request.path_params["name"])
        suffix = request.query_params.get("format", "xlsx")
        if not isinstance(data, symbols.Data) or not data.marked("stand_in") or suffix not in _SHEET_TYPES:
            raise HTTPException(404, "There is no such spreadsheet.")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"sheet.{suffix}")
            sheets.write(path, ruleset, data)
            headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(data.name)}.{suffix}"}
            return Response(path.read_bytes(), headers=headers, media_type=_SHEET_TYPES[suffix])

    def served(self, request: Request) -> Served:
        if served := self.shelf.get(request.path_params["ruleset"]):
            return served
        raise HTTPException(404, "That ruleset is not being served.")

    def _form_page(self, served: Served, form: Form, error: AutomaError | None = None) -> Response:
        try:
            rules = served.rules()
            filled = setup.fill_in(rules, form)
        except AutomaError as fault:
            return page("problem", 422, title=served.title, error=fault, served=served)
        return page(
            "setup",
            422 if error else 200,
            served=served,
            title=rules.ruleset.title,
            setup=filled,
            form=form,
            error=error or filled.refusal,
            warnings=served.warnings(),
            ticket=secrets.token_hex(8),
            has_board=bool(rules.ruleset.position or rules.program.linkage.graphs),
            has_cards=any(rules.ruleset.all(symbols.Pile)),
        )


def _begin(served: Served, form: Form, uploads: posted.Uploads) -> Session:
    shown = served.rules()
    cards = {name.removeprefix("cards:"): file for name, file in uploads.items() if name.startswith("cards:")}
    rules = setup.with_uploads(shown, cards)
    if "position" in uploads:
        name, content = uploads["position"]
        rules = rules.starting_from(Source(name, name, decode(content, name)))
        return Session(rules, replace(rules.settle({}), printed_cards="printed_cards" in form), _seed(form))
    filled = setup.fill_in(rules, form)
    if filled.refusal:
        raise filled.refusal
    # The form cannot have shown a default that follows from the owner's files.
    if not filled.as_seen and not (cards and setup.fill_in(shown, form).as_seen):
        raise InputError("Your choices have changed some other options. Check them, then start.")
    assert filled.settings
    session = Session(rules, filled.settings, _seed(form))
    session.follows_rules = served.is_own and "follows_rules" in form
    return session


def _seed(form: Form) -> int | None:
    text = str(form.get("seed", "")).strip()
    if text and not (text.isdecimal() and len(text) < 20):
        raise InputError("The seed is a whole number, 0 or more. Leave it empty for a random one.")
    return int(text) if text else None
