"""The routes."""

from collections.abc import Collection, Iterable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from automa.saves import SaveAstray
from automa.web.games import Games
from automa.web.guards import Guard
from automa.web.playing import GamePages
from automa.web.rendering import FOLDER, page
from automa.web.shelf import stock
from automa.web.starting import StartingPages
from dsl.diagnostics import AutomaError


def create_app(
    rulesets: Iterable[str] = (), hosts: Collection[str] = (), secret: str | None = None
) -> Starlette:
    """`hosts` are this machine's names besides loopback. With a `secret`, every request needs it."""
    shelf = stock(rulesets)
    games = Games(shelf.values())
    starting, playing = StartingPages(shelf, games), GamePages(shelf, games)
    routes = [
        Route("/", starting.home),
        Route("/new/{ruleset}", starting.form),
        Route("/new/{ruleset}", starting.start, methods=["POST"]),
        Route("/new/{ruleset}/sheet/{name}", starting.sheet),
        Route("/game/{game}", playing.play),
        Route("/game/{game}", playing.move, methods=["POST"]),
        Route("/game/{game}/why", playing.why),
        Route("/game/{game}/log", playing.log),
        Route("/game/{game}/report", playing.report),
        Route("/game/{game}/stamp", playing.stamp),
        Route("/game/{game}/salvage", playing.salvage, methods=["POST"]),
        Mount("/static", StaticFiles(directory=FOLDER / "static")),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, hosts=hosts, secret=secret)],
        exception_handlers={AutomaError: _problem, HTTPException: _problem},
    )


async def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        title = "Nothing here" if error.status_code == 404 else "That cannot be done"
        return page("problem", error.status_code, title=title, error=error.detail)
    astray = request.path_params.get("game") if isinstance(error, SaveAstray) else None
    return page("problem", 422, title="This cannot go on", error=error, astray=astray)
