"""The pages before a game: what is on offer, and the setup."""

import secrets

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from automa.session import Session
from automa.web import setup
from automa.web.fields import Form
from automa.web.games import Games
from automa.web.rendering import page, to_game
from automa.web.shelf import Served
from dsl import symbols
from dsl.diagnostics import AutomaError
from interpreter.errors import InputError


class StartingPages:
    def __init__(self, shelf: dict[str, Served], games: Games) -> None:
        self.shelf, self.games = shelf, games
        self._started: dict[str, str] = {}  # by the form's ticket, so that a double tap starts one game

    async def home(self, request: Request) -> Response:
        return page("home", shelf=self.shelf.values(), listings=self.games.listings())

    async def form(self, request: Request) -> Response:
        return self._form_page(self.served(request), Form(request.query_params.multi_items()))

    async def start(self, request: Request) -> Response:
        served = self.served(request)
        async with request.form(max_files=20, max_fields=500) as sent:
            form = Form(sent.multi_items())
            uploads = {
                name.removeprefix("cards:"): (file.filename, await file.read())
                for name, file in sent.items()
                if isinstance(file, UploadFile) and file.filename and name.startswith("cards:")
            }
        ticket = str(form.get("ticket", ""))
        if ticket in self._started:
            return to_game(self._started[ticket])
        try:
            rules = setup.with_uploads(served.rules(), uploads)
            filled = setup.fill_in(rules, form)
            if filled.settings is None:
                raise InputError(filled.refusal)
            if not filled.as_seen:
                raise InputError("Your choices have changed some other options. Check them, then start.")
            session = Session(rules, filled.settings, _seed(form))
            session.follows_rules = served.is_own and "follows_rules" in form
            name = self.games.add(session).name
        except AutomaError as error:
            return self._form_page(served, form, error)
        if ticket:
            self._started = dict(list(self._started.items())[-50:]) | {ticket: name}
        return to_game(name)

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
            ticket=secrets.token_hex(8),
            has_cards=any(rules.ruleset.all(symbols.Pile)),
        )


def _seed(form: Form) -> int | None:
    text = str(form.get("seed", "")).strip()
    if text and not (text.isdecimal() and len(text) < 20):
        raise InputError("The seed is a whole number, 0 or more. Leave it empty for a random one.")
    return int(text) if text else None
