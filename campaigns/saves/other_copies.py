"""When the folder is synced or copied over: noticing play that was saved elsewhere, and keeping both lines of it."""

import time
from contextlib import suppress

from msgspec.structs import replace

from campaigns.saves import disk
from campaigns.saves.save import Save
from campaigns.saves.store import Store
from engine.refusal import Refusal


def take_up_stranger(store: Store) -> str:
    """If another copy's save has been laid over ours, goes on from it. Returns what to tell the GM."""
    found = store.stranger()
    ours = store.save
    if found is None or found.save is None:
        return ""
    earlier = [store.history.in_memory(revision) for revision in ours.undo]
    store.carry_on_from(found.save, found.signature)
    for save in filter(None, earlier):
        store.history.remember(save)
    return "The save was replaced from outside, as by a sync or a copy. " + _keep_both(store, [ours])


def keep_other_lines(store: Store) -> str:
    """Keeps as snapshots any play in the history that the save does not come from. Returns what to tell the GM."""
    others: list[Save] = []
    for revision in sorted(store.history.on_disk, reverse=True):
        if not any(save.comes_from(revision) for save in (store.save, *others)):
            with suppress(Refusal):
                others.append(store.folder.read_save(store.folder.revision_path(revision)))
    if not others:
        return ""
    return "This campaign has been played in two places, or an older copy was put back. " + _keep_both(store, others)


def _keep_both(store: Store, others: list[Save]) -> str:
    moment = time.strftime("%Y-%m-%d %H.%M.%S")
    _write_snapshot(store, f"this line {moment}", store.save)
    other_label = f"other line {moment}"
    for number, save in enumerate(others, 1):
        label = other_label if number == 1 else f"{other_label} {number}"
        _write_snapshot(store, label, replace(save, log_end=shared_log_end(store, save) or 0, log_mark=0))
    return (
        f"Play goes on after: {store.save.did or 'the beginning'}. The other line stands after:"
        f" {others[0].did or 'the beginning'}. Both are kept as snapshots; restore {other_label} goes to the other."
    )


def _write_snapshot(store: Store, label: str, save: Save) -> None:
    store.write_now(store.folder.snapshot_path(label), store.snapshot(label, save))


def _owns_log(store: Store, save: Save) -> bool:
    whole = save.log_end <= disk.size_of(store.folder.journal)
    return whole and save.log_mark in (0, store.journal.mark(save.log_end))


def shared_log_end(store: Store, save: Save) -> int | None:
    """Returns how far the journal on disk tells this save's story, or None if it has no step that led to it."""
    if save.log_mark and _owns_log(store, save):
        return save.log_end
    for revision in reversed(save.undo):
        with suppress(Refusal):
            earlier = store.history.in_memory(revision) or store.folder.read_save(store.folder.revision_path(revision))
            if (earlier.log_mark or store.save.comes_from(revision)) and _owns_log(store, earlier):
                return earlier.log_end
    return None


def check_log(store: Store) -> tuple[str, int]:
    """Returns what to tell the GM if the journal is gone or is not this save's, and where its own story ends."""
    save = store.save
    path = store.folder.journal
    if store.trouble or _owns_log(store, save):
        return "", save.log_end
    if disk.size_of(path) < save.log_end and not path.exists():
        return f"The log {path} is gone; the campaign itself is whole, and a new log begins here.", 0
    end = shared_log_end(store, save)
    if disk.size_of(path) < save.log_end and not end:
        return f"The end of the log is missing from {path}; the campaign itself is whole.", save.log_end
    told = f"The end of the log in {path} is missing or is not this save's; the campaign itself is whole."
    return told, end or save.log_end
