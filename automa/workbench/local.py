"""Serves the workbench to this computer. It is only files: projects stay in the browser."""

import posixpath
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from automa.export.archives import Contents
from dsl.diagnostics import AutomaError

_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png"}


def serve(build: Callable[[], Contents], port: int, say: Callable[[str], None]) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = urlsplit(self.path).path
            name = path[1:] + "index.html" * path.endswith("/")
            if name not in files:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", _TYPES.get(posixpath.splitext(name)[1], "text/plain"))
            self.send_header("Content-Length", str(len(files[name])))
            self.send_header("Cache-Control", "no-cache")
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(files[name])

        def log_message(self, format: str, *args: object) -> None:
            """A line for each file would bury the address."""

    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise AutomaError(
            f"cannot listen on port {port}: {error.strerror}. If the workbench is running already, open "
            f"http://127.0.0.1:{port}/. Another --port works too, but has projects of its own."
        ) from None
    with server, suppress(KeyboardInterrupt):
        files, address = build(), f"http://127.0.0.1:{server.server_port}/"
        say(f"Open {address}\nYour projects are kept in that browser. Ctrl-C stops the server.")
        webbrowser.open(address)
        server.serve_forever()
