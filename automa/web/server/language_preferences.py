"""The languages that a browser asks for: its device's, and the one that was picked from the menu."""

import re

from starlette.requests import Request
from starlette.responses import Response

from automa.web.pages import http

_WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?")
_MOST_WISHES = 30
_A_YEAR = 365 * 86_400


class LanguagePreferences:
    def __init__(self, starting_language: str | None) -> None:
        # An earlier pick must not hide a new `--language`.
        self._cookie = "-".join(filter(None, ["automa-language", starting_language]))

    def of(self, request: Request) -> http.Request:
        """With no query and no form."""
        return http.Request(
            request.method,
            request.scope["path"],
            remembered_language=request.cookies.get(self._cookie),
            device_languages=_accepted(request.headers.get("accept-language", "")),
        )

    def remember(self, response: Response, code: str) -> None:
        response.set_cookie(self._cookie, code, max_age=_A_YEAR, httponly=True, samesite="lax")


def _accepted(header: str) -> list[str]:
    wishes = filter(None, map(_WISH.fullmatch, header.split(",")[:_MOST_WISHES]))
    weights = {wish[1]: float(wish[2] or 1) for wish in wishes}
    return sorted(filter(weights.get, weights), key=lambda code: -weights[code])
