"""Refuses requests from other sites, without the secret, or too large, before any page sees them."""

import secrets
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from automa.web.pages.http import UPLOAD_BYTES
from dsl.text.i18n import N_, _

LOOPBACK = ("localhost", "127.0.0.1", "::1")
MOVE_BYTES = 1_000_000  # an answer may tick a thousand choices

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        hosts: Collection[str],
        secret: str | None,
        in_language_of: Callable[[Request], AbstractContextManager[None]],
    ) -> None:
        self.app, self.hosts, self.secret = app, {*LOOPBACK, *hosts}, secret
        self.in_language_of = in_language_of

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # The Back button must fetch the game as it stands.
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        if scope["type"] == "http":
            request = Request(scope)
            answer = self.wrong_site(request) or self.no_secret(request) or self.too_large(request)
            await (answer or self.app)(scope, receive, send_with_headers)

    def wrong_site(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        if name not in self.hosts or "@" in host:
            return self.refusal(request, 400, N_("Open the address that `automa serve` printed."))
        foreign = request.headers.get("origin", f"http://{host}") != f"http://{host}"
        foreign |= request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if foreign and request.method not in ("GET", "HEAD"):
            return self.refusal(request, 403, N_("A page of another site cannot play here."))
        return None

    def no_secret(self, request: Request) -> Response | None:
        if self.secret is None:
            return None
        # Cookies do not tell ports apart.
        cookie = f"automa-key-{(request.scope.get('server') or ('', 0))[1]}"
        if request.method == "GET" and self.is_secret(request.query_params.get("key", "")):
            response = RedirectResponse("/", 303)
            response.set_cookie(cookie, self.secret, max_age=86_400, httponly=True, samesite="lax")
            return response
        if self.is_secret(request.cookies.get(cookie, "")):
            return None
        return self.refusal(
            request, 403, N_("Scan the code, or open the whole address, that `automa serve` printed.")
        )

    def is_secret(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), (self.secret or "").encode())

    def too_large(self, request: Request) -> Response | None:
        length = request.headers.get("content-length", "0")
        if "transfer-encoding" in request.headers or not length.isdecimal():
            return PlainTextResponse("A request must state its length.", 411)  # a browser always does
        most = UPLOAD_BYTES if request.scope["path"].startswith("/new/") else MOVE_BYTES
        if len(length) > 12 or int(length) > most:
            return self.refusal(
                request, 413, N_("A request may hold {most} bytes at most."), most=f"{most:,}"
            )
        return None

    def refusal(self, request: Request, status: int, message: str, **values: str) -> Response:
        with self.in_language_of(request):
            return PlainTextResponse(_(message).format(**values), status)
