"""Opens the port, says where the pages are, and runs the server."""

import errno
import os
import secrets
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

import uvicorn

from automa.game.saves import save_folder
from automa.web.server.app import create_app
from automa.web.server.guards import MOVE_BYTES
from dsl.diagnostics import AutomaError

DEFAULT_PORT = 8765
_PORTS_TRIED = 20


def serve(rulesets: Sequence[str], port: int | None, lan: bool, language: str | None = None) -> None:
    hosts = lan_addresses() if lan else []
    secret = secrets.token_urlsafe(16) if lan else None
    app = create_app(rulesets, hosts, secret, language, explores=True)
    listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
    _announce([*hosts, "127.0.0.1"], listener.getsockname()[1], secret)
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        proxy_headers=False,
        ws="none",
        h11_max_incomplete_event_size=MOVE_BYTES,  # the setup page sends its options in an address
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def lan_addresses() -> list[str]:
    """Those of a home network first."""
    import ifaddr

    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    return sorted(
        usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10."))
    )


def _listen(host: str, port: int | None) -> socket.socket:
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else (port,):
        try:
            listener = socket.create_server((host, candidate))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except OSError as error:
            cause = os.strerror(error.errno or errno.EIO)
    raise AutomaError(f"cannot listen on port {candidate}: {cause}; choose another with --port")


def _announce(hosts: list[str], port: int, secret: str | None) -> None:
    addresses = [f"http://{host}:{port}/" + (f"?key={secret}" if secret else "") for host in hosts]
    print(f"Open {addresses[0]}", *(f"  or {address}" for address in addresses[1:]), sep="\n")
    if secret and len(hosts) == 1:
        print("This machine is on no network that a phone could reach.")
    elif secret:
        import segno

        segno.make(addresses[0], error="l").terminal(compact=True, border=2)
        print("Anyone on this network who has that address can play, and the traffic is not encrypted.")
    print(f"Games are saved in {save_folder.folder()}. Ctrl-C stops the server.")
    sys.stdout.flush()
