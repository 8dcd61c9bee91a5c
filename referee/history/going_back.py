"""Undo, redo and snapshots. They restore a save and never replay, so a fix to a rule cannot change the past."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.saves import other_copies
from campaigns.saves.folder import NamedSnapshot
from campaigns.saves.save import Save
from campaigns.saves.store import Store
from engine.events import Event, Written, aside, trace
from engine.refusal import Refusal
from engine.speech import say, say_count
from referee.history.timeline import Change, Timeline, written_meanwhile


class _Popped(Struct, frozen=True):
    """The newest save of a stack that can still be read."""

    save: Save
    rest: tuple[int, ...]
    lost: int
    """How many newer ones could not be read."""


def _pop(store: Store, stack: tuple[int, ...], nothing: str) -> _Popped:
    if not stack:
        raise Refusal(nothing)
    for lost, revision in enumerate(reversed(stack)):
        if save := store.earlier(revision):
            return _Popped(save, stack[: -lost - 1], lost)
    raise Refusal(say("{nothing}: those saves are lost or damaged", nothing=nothing))


def _with_losses(done: str, lost: int) -> str:
    if not lost:
        return done
    return say_count(
        "{done}, and {count} more whose saves were lost or damaged",
        "{done}, and {count} more whose saves were lost or damaged",
        lost,
        done=done,
    )


def undo(timeline: Timeline) -> Change:
    """Goes back one command. What has been said or noted since, and was no command of its own, stays in the log."""
    present = timeline.save
    earlier = _pop(timeline.store, present.undo, say("There is nothing to undo"))
    said = _with_losses(say("Undid: {command}", command=present.did), earlier.lost)
    plans = len(present.run.later) - len(earlier.save.later) if present.run else 0
    if plans > 0:
        said = say_count(
            "{done}, with {count} plan made meanwhile", "{done}, with {count} plans made meanwhile", plans, done=said
        )
    target = replace(earlier.save, undo=earlier.rest, redo=(*present.redo, present.revision), source=present.source)
    return _go_to(timeline, target, said, kept=_written_since(timeline.store, earlier.save))


def _written_since(store: Store, earlier: Save) -> list[Event]:
    """Returns the notes and words that no step of undo stands for, also those that an earlier undo has kept."""
    meanwhile = written_meanwhile(store.save.run)
    beside = store.journal.events_of_no_action(earlier.log_end, store.save.log_end)
    written = [event for event in beside if isinstance(event, Written) and event.what in ("note", "said")]
    return [*meanwhile, *(event for event in written if event not in meanwhile)]


def redo(timeline: Timeline) -> Change:
    present = timeline.save
    later = _pop(timeline.store, present.redo, say("There is nothing to redo"))
    target = replace(later.save, undo=(*present.undo, present.revision), redo=later.rest, source=present.source)
    return _go_to(timeline, target, _with_losses(say("Redid: {command}", command=target.did), later.lost))


def restore(timeline: Timeline, named: NamedSnapshot) -> Change:
    """Goes to a snapshot. It has its own fingerprints, so later edits to the campaign file come in again."""
    present = timeline.save
    snapshot = timeline.store.read(named.path)
    if snapshot is None:
        raise Refusal(
            say(
                "The snapshot {name} is damaged; it is set aside in {folder}",
                name=named.label,
                folder=timeline.store.folder.damaged,
            )
        )
    if snapshot.world.rules != present.world.rules:
        raise Refusal(say("The snapshot {name} is of another game", name=named.label))
    run = replace(snapshot.run, depth=0) if snapshot.run and snapshot.run.open else None
    target = replace(snapshot, did=f"restore {named.label}", run=run, undo=(*present.undo, present.revision), redo=())
    return _go_to(timeline, target, say("Restored the snapshot {name}", name=named.label))


def _go_to(timeline: Timeline, target: Save, said: str, kept: Sequence[Event] = ()) -> Change:
    # The name belongs to the saved campaign, and not to a moment in it.
    world = replace(target.world, name=timeline.save.world.name)
    target = _on_this_log(timeline.store, replace(target, world=world))
    step = replace(timeline.step([*kept, trace(said)]), continues=bool(target.run and target.run.open))
    timeline.store.commit(target, [step])
    notices = timeline.resume()
    fresh = timeline.step([trace(said), *map(aside, notices)])
    return Change(fresh, fresh, said)


def _on_this_log(store: Store, target: Save) -> Save:
    """Returns the save with its log cut back to what it shares with today's, if its own end has been written over."""
    if not target.log_mark:
        return target
    shared_end = other_copies.shared_log_end(store, target) or 0
    if shared_end == target.log_end:
        return target
    run = target.run and replace(target.run, log_start=min(target.run.log_start, shared_end))
    return replace(target, log_end=shared_end, run=run)
