"""Real exports, on a plain file server."""

from functools import partial

import pytest

from tests.export.host import Host
from tests.web.conftest import chromium, export_to, shared  # noqa: F401


@pytest.fixture
def host(tmp_path):
    (tmp_path / "www").mkdir()
    host = Host(tmp_path / "www")
    yield host
    host.stop()


@pytest.fixture
def export(shared, host):  # noqa: F811
    return partial(export_to, host, shared)
