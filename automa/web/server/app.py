"""Adapts the pages to Starlette, and serves the static files."""

import mimetypes
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from automa.game.saves import save_folder
from automa.web.pages import http, router
from automa.web.pages.catalog import load_catalog
from automa.web.pages.language_choice import starting_language
from automa.web.pages.rendering import error_page
from automa.web.server.exploring import Exploration
from automa.web.server.guards import Guard
from automa.web.server.language_preferences import LanguagePreferences
from dsl.text.i18n import N_, _

_STATIC = Path(__file__).parent.parent / "static"
# Python takes these from Windows' registry, where any program may have changed them.
_STATIC_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def create_app(
    rulesets: Iterable[str] = (),
    hosts: Collection[str] = (),
    secret: str | None = None,
    language: str | None = None,
    explores: bool = False,
) -> Starlette:
    """`hosts` are this machine's names besides loopback. With a `secret`, every request needs it."""
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    catalog = load_catalog(rulesets)
    for entry in catalog.values() if explores else ():
        entry.explore = Exploration
    if language is not None:
        language = starting_language([entry.languages() for entry in catalog.values()], language)
    pages, preferences = router.Pages(catalog, save_folder.folder(), language), LanguagePreferences(language)

    def in_language_of(request: Request) -> AbstractContextManager[None]:
        return pages.in_language_of(preferences.of(request))

    async def http_error(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        with in_language_of(request):
            message = None if error.status_code in (404, 405) else _(error.detail)
            return _response(error_page(error.status_code, message))

    routes = [_route(pages, route, preferences) for route in pages.routes]
    return Starlette(
        routes=[*routes, Mount("/static", StaticFiles(directory=_STATIC))],
        middleware=[Middleware(Guard, hosts=hosts, secret=secret, in_language_of=in_language_of)],
        exception_handlers={HTTPException: http_error},
    )


def _route(pages: router.Pages, route: router.Route, preferences: LanguagePreferences) -> Route:
    # A coroutine runs on the event loop and not in a thread, so two moves cannot interleave.
    async def endpoint(request: Request) -> Response:
        is_post = request.method == "POST"
        form, uploads = await _read_form(request, route.most_uploads) if is_post else (http.Form(), {})
        query = http.Form(request.query_params.multi_items())
        asked = replace(preferences.of(request), query=query, form=form, uploads=uploads)
        response = _response(pages.handle(asked))
        if asked.picked_language:
            preferences.remember(response, asked.picked_language)
        return response

    return Route(route.path, endpoint, methods=[route.method])


async def _read_form(request: Request, most_uploads: int) -> tuple[http.Form, http.Uploads]:
    try:
        async with request.form(max_files=most_uploads, max_fields=http.MOST_FIELDS) as sent:
            uploads = {
                name: (file.filename, await file.read())
                for name, file in sent.items()
                if isinstance(file, UploadFile) and file.filename
            }
            fields = [(name, value) for name, value in sent.multi_items() if isinstance(value, str)]
            return http.Form(fields), uploads
    except (ValueError, LookupError, ClientDisconnect):
        raise HTTPException(400, N_("The form did not arrive whole. Go back and send it again.")) from None


def _response(response: http.Response) -> Response:
    return Response(response.body, response.status, response.headers)
