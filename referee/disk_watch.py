"""What a running campaign takes in from the disk: another copy's save, and edits to its campaign file."""

from typing import NamedTuple

from campaigns.opening import Opened, tell_of_trouble
from campaigns.saves import disk, other_copies
from campaigns.saves.save import Source
from engine.events import noted_change
from engine.scene import BaseScene
from referee.history.timeline import Timeline


class Findings(NamedTuple):
    """What has happened to the campaign's folder behind the program's back."""

    notices: list[str]
    replaced: bool = False
    """Whether another copy's save has taken the place of ours."""


class DiskWatch:
    """Keeps an eye on one open campaign's files."""

    def __init__(self, opened: Opened, timeline: Timeline) -> None:
        self._store = opened.store
        self._timeline = timeline
        self._edition = opened.edition
        self._journal_seen = disk.signature(self._store.folder.journal)

    @property
    def has_edits_to_take_in(self) -> bool:
        return self._edition is not None

    def note_own_writing(self) -> None:
        """Takes the journal as it now stands for ours."""
        self._journal_seen = disk.signature(self._store.folder.journal)

    def look(self) -> Findings:
        """Deals with whatever has changed in the folder, before anything else is done."""
        store = self._store
        if store.lock is None:
            return Findings([])
        is_gone = not (store.trouble or store.folder.path.exists())
        replaced = other_copies.take_up_stranger(store)
        if not (replaced or is_gone or disk.signature(store.folder.journal) != self._journal_seen):
            return Findings([])
        loss = ""
        if is_gone:
            loss = (
                f"The folder {store.folder.path} was gone. It is written again, without its snapshots and older undo."
            )
        notices = tell_of_trouble(store, replaced, loss)
        if notices:
            notices += self._timeline.resume()
        return Findings(notices, bool(replaced))

    def take_in_edits(self) -> list[str]:
        """Takes in what has changed in the campaign file, unless a question is open, and returns what to say of it."""
        edition = self._edition
        if edition is None or self._timeline.waiting:
            return []
        from campaigns.files.file_edits import take_in  # Only an edited file pays for it.

        self._edition = None

        def change(scene: BaseScene) -> tuple[Source, list[str]]:
            marks, changes = take_in(scene, self._timeline.game.sheets, edition, self._store.save.source or Source(""))
            scene.events += map(noted_change, changes)
            return marks, changes

        _, changes = self._timeline.edit("the changes in the campaign file", change, source=lambda result: result[0])
        self.note_own_writing()
        notices = ["The campaign file has changed. Wounds, fate, the clock and the campaign's name stay as played."]
        if changes:
            notices += [*changes, "undo takes this back."]
        return [*notices, *edition.contents.warnings]
