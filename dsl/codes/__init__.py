"""The page that explains each diagnostic code. A page is `CODE.md`: a title, a summary line, and the rest."""

from pathlib import Path

FOLDER = Path(__file__).parent


def codes() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.md") if path.stem != "README")


def page(code: str) -> str:
    return (FOLDER / f"{code}.md").read_text(encoding="utf-8")


def summary(code: str) -> str:
    return page(code).splitlines()[2]
