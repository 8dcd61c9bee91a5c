"""Taking a campaign out: as a campaign file, a roster, or a recap to post."""

import re
from pathlib import Path

import tomli_w

from campaigns.files.campaign_file import document_of
from campaigns.files.spreadsheet import write_roster
from campaigns.saves.journal import Entry, without_secrets
from campaigns.saves.store import Store
from engine.text import clean, mentions
from engine.world import AnyWorld

_HEADINGS = {"fight": "##", "round": "###"}


def export(world: AnyWorld, store: Store, form: str) -> str:
    if form == "markdown":
        return _recap(world, list(without_secrets(store.log(), world.people.values()))[::-1])
    return write_roster(world) if form == "csv" else tomli_w.dumps(document_of(world), multiline_strings=True)


def write_recap(store: Store) -> Path:
    path = store.folder.path / "recap.md"
    store.write_now(path, export(store.save.world, store, "markdown").encode())
    return path


def _plain(text: str) -> str:
    """Markdown, HTML, links and mentions all stay text."""
    escaped = re.sub(r"([\\`*_\[\]<>#|~&@$!]|:(?=/|[a-z_]+:)|(?<=www)\.)", r"\\\1", clean(text).strip())
    return re.sub(r"^(\d*)([-+=.)])(?=\s|$|[-=])", r"\1\\\2", escaped)


def _recap(world: AnyWorld, entries: list[Entry]) -> str:
    lines = [f"# {_plain(world.name)}", ""]
    hidden = [person.name for person in world.people.values() if person.hidden]
    for entry in entries:
        if not entry.about and any(mentions(entry.text, name) for name in hidden):
            continue  # A note from before they were hidden.
        headline, *working = [_plain(line) for line in entry.text.split("\n")]
        if entry.tone in _HEADINGS:
            lines += [*([""] if lines[-1] else []), f"{_HEADINGS[entry.tone]} {headline}", ""]
        else:
            lines.append(f"- **{headline}**" if entry.tone == "loud" else f"- {headline}")
            lines += [f"  - {line}" for line in working]
    return "\n".join(lines).rstrip() + "\n"
