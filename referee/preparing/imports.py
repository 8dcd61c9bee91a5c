"""An import as one step of a running campaign."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from campaigns.files.importing import CharacterRead, Choices, Document, Report, bring_in
from campaigns.files.map_files import without_picture
from campaigns.sheets.decoding import decode, read_bytes
from campaigns.sheets.imported import Unread
from campaigns.sheets.one_liners import split_name
from engine import limits
from engine.dice import DicePort
from engine.events import Written, noted_change
from engine.refusal import Refusal
from engine.scene import BaseScene, Scene
from engine.speech import say
from engine.text import clean, listed
from referee import interruption
from referee.parsing.interpretation import Unknown
from referee.seat import GM, Sender
from referee.session import Session

__all__ = [
    "CharacterRead",
    "Choices",
    "Document",
    "Report",
    "Unread",
    "document_at",
    "document_from",
    "editable_text",
    "import_documents",
    "is_sheet",
]

_LONGEST_TO_EDIT = 100_000


def document_at(path: str) -> Document:
    try:
        return Document(path, read_bytes(Path(os.path.expanduser(path)), slimmed=without_picture))
    except Refusal as refusal:
        return Document(path, refusal)


def document_from(name: str, file: BinaryIO) -> Document:
    try:
        return Document(name, without_picture(file.read(limits.FILE_BYTES + 1), file))
    except Refusal as refusal:
        return Document(name, refusal)


def editable_text(document: Document) -> str:
    """Returns a document's text if a person wrote it and it is short enough to correct by hand, or else nothing."""
    if isinstance(document.data, Refusal) or len(document.data) > _LONGEST_TO_EDIT:
        return ""
    try:
        text = decode(document.data)
    except Refusal:
        return ""
    return "" if text.lstrip().startswith(('{"', "{\n", "<?xml")) else text


def import_documents(session: Session, documents: Sequence[Document], choices: Choices, dry_run: bool) -> Report:
    """Imports as one step of undo, or with `dry_run` only reports what would be done."""
    if dry_run:
        with interruption.allowed():
            return bring_in(Scene(session.store.save.world, DicePort()), session.games, documents, choices)
    names = clean(listed([os.path.basename(document.name) for document in documents], most=3))

    def change(scene: BaseScene) -> Report:
        report = bring_in(scene, session.games, documents, choices)
        scene.tell(noted_change("Imported {names}: {summary}", names=names, summary=report.summary))
        for advice in report.advice:
            scene.tell(Written("aside", advice, audience="gm"))
        return report

    return session.edit(say("import {names}", names=names), change)


def is_sheet(session: Session, text: str) -> bool:
    """Whether pasted text is a character's figures, and not commands of which the first has a typo."""
    name, figures = split_name(session.game.sheets, " ".join(clean(text[: limits.LINE]).split()))
    if text.lstrip().startswith("#") or not any(char.isdigit() for char in figures):
        return False
    parser = session.parser(GM)
    verbs = {verb for verb, command in parser.commands.items() if not command.is_newer}
    if verbs.intersection(name.lower().split()):
        return False
    try:
        parser.parse(clean(text.strip().partition("\n")[0]), Sender(GM))
    except Refusal as refusal:
        return isinstance(refusal, Unknown) or not parser.names.vocabulary.look_up(name.split()[:3])
    return False
