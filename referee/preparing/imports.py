"""An import as one step of a running campaign."""

import os
from collections.abc import Sequence
from pathlib import Path

from campaigns.files.importing import Choices, Document, Report, bring_in
from campaigns.sheets.decoding import read_bytes
from campaigns.sheets.one_liners import split_name
from engine import limits
from engine.dice import PlainDice
from engine.refusal import Refusal
from engine.scene import AnyScene, Scene
from engine.text import clean, listed
from referee.commands.all_commands import commands_of
from referee.parsing.parser import Unknown
from referee.session import Session


def document_at(path: str) -> Document:
    try:
        return Document(path, read_bytes(Path(os.path.expanduser(path))))
    except Refusal as refusal:
        return Document(path, refusal)


def import_documents(referee: Session, documents: Sequence[Document], choices: Choices, dry_run: bool) -> Report:
    if dry_run:
        return bring_in(Scene(referee.store.save.world, PlainDice()), documents, choices)
    names = clean(listed([os.path.basename(document.name) for document in documents], most=3))

    def change(scene: AnyScene) -> Report:
        report = bring_in(scene, documents, choices)
        scene.note("told", text=f"Imported {names}: {report.summary}")
        return report

    return referee.timeline.edit(f"import {names}", change)


def is_sheet(referee: Session, text: str) -> bool:
    """Whether pasted text is a character's figures, and not commands of which the first has a typo."""
    name, sheet = split_name(referee.game.sheets, " ".join(clean(text[: limits.LINE]).split()))
    verbs = commands_of(referee.world.rules)
    if (
        text.lstrip().startswith("#")
        or not any(char.isdigit() for char in sheet)
        or verbs.keys() & name.lower().split()
    ):
        return False
    try:
        referee.parser.parse(clean(text.strip().partition("\n")[0]))
    except Refusal as refusal:
        return isinstance(refusal, Unknown)
    return False
