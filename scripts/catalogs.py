"""Brings the translations up to date with the source, and compiles them.

With a language's code, such as `sv`, it also starts a catalog for that language.
"""

import sys
import tomllib
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file

from referee.demo import NARRATION

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "campaigns" / "translations"
TERM = "term"
"""The context of the rules' own names."""
COMMAND = "command"
"""The context of what hints tell the reader to type."""
_PACKAGES = ("engine", "campaigns", "referee", "games", "screens", "tui")
_SINGULAR = ("say", "sayable", "sentence", "aside", "noted_change", "trace")
_PLURAL = ("say_count", "sentence_count")
SAYING = (*_SINGULAR, *_PLURAL)
"""The functions that take a sentence."""


def _found(path: Path) -> Iterator[Message]:
    keywords = {**dict.fromkeys(_SINGULAR, (1,)), **dict.fromkeys(_PLURAL, (1, 2))}
    for _, text, comments, _ in extract_from_file("python", path, keywords, comment_tags=["Translators:"]):
        yield Message(text, auto_comments=comments)
    for _, text, _, _ in extract_from_file("python", path, {TERM: (1,)}):
        yield Message(text, context=TERM)
    for _, text, _, _ in extract_from_file("python", path, {"as_typed": (1,)}):
        yield Message(text, context=COMMAND)


def _prose_of_demo(campaign_file: Path) -> Iterator[str]:
    """Yields a demo's name, its notes and what its script narrates."""
    campaign = tomllib.loads(campaign_file.read_text("utf-8"))
    yield campaign["name"]
    for each in (*campaign["characters"], *campaign["encounters"]):
        if "notes" in each:
            yield each["notes"]
    for line in campaign_file.with_suffix(".txt").read_text("utf-8").splitlines():
        if line.startswith(NARRATION):
            yield line.removeprefix(NARRATION)


def sources() -> list[Path]:
    return [path for package in _PACKAGES for path in sorted((ROOT / package).rglob("*.py"))]


def template() -> Catalog:
    """Returns every sentence of the source and the demos, each with the files that it stands in."""
    catalog = Catalog()
    for path in sources():
        location = (path.relative_to(ROOT).as_posix(), 0)
        for each in _found(path):
            catalog.add(each.id, locations=[location], auto_comments=each.auto_comments, context=each.context)
    for path in sorted(ROOT.glob("games/*/data/demo.toml")):
        for text in _prose_of_demo(path):
            catalog.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return catalog


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, locale=path.stem)


def forms(text: str | Sequence[str] | None) -> list[str]:
    """Returns a sentence alone, or its singular and its plurals."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def compiled(catalog: Catalog) -> bytes:
    written = BytesIO()
    mofile.write_mo(written, catalog)
    return written.getvalue()


def _update(path: Path, sentences: Catalog) -> None:
    catalog = read(path) if path.exists() else Catalog(path.stem, project="holmgang", fuzzy=False)
    # Most terms, kinds and keywords come from data, where no extraction finds them.
    words = [message for message in catalog if message.context]
    catalog.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
    for message in words:
        catalog.add(message.id, message.string, context=message.context)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=120, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))
    missing = sum(not all(forms(message.string)) for message in catalog if message.id)
    print(f"{path.name}: {len(catalog)} entries, {missing} not translated")


def main() -> None:
    sentences = template()
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in sys.argv[1:])}):
        _update(path, sentences)


if __name__ == "__main__":
    main()
