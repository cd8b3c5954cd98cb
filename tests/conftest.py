import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_saves_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOMA_SAVES", str(tmp_path / "saves"))
