"""A campaign through time: running commands, taking answers, and going back. Everything here ends in one save."""

from collections.abc import Callable
from typing import Literal, TypeVar

from msgspec.structs import replace

from campaigns.saves.folder import NamedSnapshot
from campaigns.saves.journal import Entry
from campaigns.saves.save import Run, Save, Source
from campaigns.saves.snapshots import snapshot_fight
from campaigns.saves.store import Store
from engine.dice import Dice, PlainDice, Ruling
from engine.refusal import Refusal
from engine.scene import AnyScene, Scene
from engine.world import AnyWorld
from referee.game import game_of
from referee.language.command import Deed
from referee.parsing.parser import Parser
from referee.questions.answers import ROLL, read_answer
from referee.questions.attempt import APP, Attempt
from referee.reply import Reply
from referee.wording.narrator import namer, spaced

T = TypeVar("T")
DiceMode = Literal["app", "table"] | None


class Timeline:
    def __init__(self, store: Store, dice: DiceMode = None, seed: int | None = None) -> None:
        self.store, self.dice, self._seed = store, dice, seed
        self.game = game_of(store.save.world.rules)
        self.waiting: Attempt | None = None
        """The command whose question is open."""
        if seed is not None and seed != store.save.seed:
            store.commit(replace(store.save, seed=seed))  # So that undo comes back to it.
        self.notices = self._resume()

    @property
    def save(self) -> Save:
        return self.store.save

    @property
    def world(self) -> AnyWorld:
        """With all that has happened so far in a command that is waiting for dice."""
        return self.waiting.scene.world if self.waiting else self.save.world

    def _resume(self) -> list[str]:
        self.waiting, save = None, self.save
        if not (save.run and save.run.open):
            return []
        try:
            attempt = self._replay(save.world, save.run)
        except Refusal as refusal:
            notice = f"The open question of '{save.did}' was cancelled: {refusal}"
            self.store.commit(replace(save, run=None, log_end=save.run.log_start), [_aside(notice)])
            return [notice]
        if attempt.request:
            self.waiting = attempt
        else:
            self._commit(attempt, None, save.did, save.undo)
        return []

    def _replay(self, world: AnyWorld, run: Run, ask: bool = True) -> Attempt:
        deed = Parser(world).parse(run.line).order
        if not isinstance(deed, Deed):
            raise Refusal("That command cannot be run again")
        return Attempt(world, run, self.save.seed, self.save.rolled, ask).play(deed, self.game.rules)

    def _commit(
        self, attempt: Attempt, before: Attempt | None, did: str, undo: tuple[int, ...], remark: str = ""
    ) -> Reply:
        """Save an attempt. `before` is the attempt at the same command whose events the log has told."""
        scene, run, save = attempt.scene, attempt.run, self.save
        told = before.scene.events if before else []
        same = next((n for n, (old, new) in enumerate(zip(told, scene.events, strict=False)) if old != new), None)
        same = min(len(told), len(scene.events)) if same is None else same
        words = self.game.wording.entries
        fresh = [*([_aside(remark)] if remark else []), *words(scene, scene.events[same:])]
        if before and same == len(told):
            entries, log_end = fresh, save.log_end
        else:
            earlier = [_aside(text) for text in run.remarks if text != remark]
            entries, log_end = [*words(scene, scene.events[:same]), *earlier, *fresh], run.log_start
        world = attempt.base if attempt.request else scene.world
        kept = run if run.open or attempt.made or attempt.rulings_sought else None
        new = replace(save, world=world, did=did, seed=attempt.seed, rolled=attempt.rolled, run=kept)
        self.store.commit(replace(new, log_end=log_end, undo=undo, redo=()), entries)
        self.waiting = attempt if attempt.request else None
        if (world.fight is None) != (attempt.base.fight is None):
            fight = world.fight or attempt.base.fight
            snapshot_fight(self.store, (fight and fight.name) or "fight", starting=world.fight is not None)
        return Reply(entries=fresh, events=scene.events[same:], scene=scene)

    def begin(self, deed: Deed, line: str) -> Reply:
        save = self.save
        run = Run(line, save.log_end, dice=self.dice)
        seed = save.seed if self._seed is None else self._seed
        attempt = Attempt(save.world, run, seed, save.rolled).play(deed, self.game.rules)
        reply = self._commit(attempt, None, deed.label or line.replace('"', ""), (*save.undo, save.revision))
        return reply if reply.entries or attempt.request else reply._replace(said=deed.preview)

    def answer(self, waiting: Attempt, line: str) -> Reply:
        assert waiting.request
        text = ROLL if read_answer(waiting.request, line) is None else " ".join(line.lower().split())
        run = replace(waiting.run, answers={**waiting.run.answers, waiting.open_key: text})
        return self._commit(self._replay(waiting.base, run), waiting, self.save.did, self.save.undo)

    def roll_the_rest(self, waiting: Attempt) -> Reply:
        return self._commit(self._replay(waiting.base, waiting.run, ask=False), waiting, self.save.did, self.save.undo)

    def edit(self, did: str, change: Callable[[AnyScene], T], source: Callable[[T], Source] | None = None) -> T:
        """A change that needs no dice, as one step of undo. If it changes nothing, nothing is saved."""
        if self.waiting:
            raise Refusal("A dice question is open in the fight; answer it or undo it first")
        save, scene = self.save, Scene(self.save.world, PlainDice())
        result = change(scene)
        marked = replace(save, source=source(result)) if source else save
        if scene.world != save.world:
            edited = replace(marked, world=scene.world, did=did, run=None, undo=(*save.undo, save.revision), redo=())
            self.store.commit(edited, self.game.wording.entries(scene, scene.events))
        elif marked != save:
            self.store.commit(marked)
        return result

    def _go_to(
        self, target: Save, undo: tuple[int, ...], redo: tuple[int, ...], said: str, source: Source | None
    ) -> Reply:
        """The name belongs to the saved campaign, and not to a moment in it."""
        world = replace(target.world, name=self.save.world.name)
        entry = _aside(said)
        self.store.commit(replace(target, world=world, undo=undo, redo=redo, source=source), [entry])
        return Reply(entries=[entry, *map(_aside, self._resume())], said=said)

    def _pop(self, stack: tuple[int, ...], verb: str) -> tuple[Save, tuple[int, ...], str]:
        for depth in reversed(range(len(stack))):
            if target := self.store.earlier(stack[depth]):
                lost = len(stack) - 1 - depth
                return target, stack[:depth], f", and {lost} more whose saves were lost or damaged" if lost else ""
        raise Refusal(f"There is nothing to {verb}" + (": those saves are lost or damaged" if stack else ""))

    def undo(self) -> Reply:
        save = self.save
        target, rest, lost = self._pop(save.undo, "undo")
        return self._go_to(target, rest, (*save.redo, save.revision), f"Undid: {save.did}{lost}", save.source)

    def redo(self) -> Reply:
        save = self.save
        target, rest, lost = self._pop(save.redo, "redo")
        return self._go_to(target, (*save.undo, save.revision), rest, f"Redid: {target.did}{lost}", save.source)

    def restore(self, named: NamedSnapshot) -> Reply:
        target = self.store.read(named.path)
        if target is None:
            raise Refusal(f"The snapshot {named.label} is damaged; it is set aside in {self.store.folder.damaged}")
        if target.world.rules != self.save.world.rules:
            raise Refusal(f"The snapshot {named.label} is of another game")
        run = replace(target.run, depth=0) if target.run and target.run.open else None
        target = replace(target, did=f"restore {named.label}", run=run)
        undo = (*self.save.undo, self.save.revision)
        # With the snapshot's own fingerprints, later edits to the campaign file come in again at the next opening.
        return self._go_to(target, undo, (), f"Restored the snapshot {named.label}", target.source)

    def _recall(self, save: Save, undo: tuple[int, ...]) -> Attempt | None:
        """How the command that led to `save` went, if it used any dice."""
        if save.run is None:
            return None
        if not (save.run.open or 0 < save.run.depth <= len(undo)):
            return None
        base = save if save.run.open else self.store.earlier(undo[-save.run.depth])
        return self._replay(replace(base.world, name=self.save.world.name), save.run) if base else None

    def back(self) -> Reply:
        save, undo = self.save, self.save.undo
        last = self._recall(save, undo)
        if last and last.request and not any(made.asked for made in last.made) and undo:
            # The open question is its command's first, so the last answer was the command's before.
            save, undo = self.store.earlier(undo[-1]) or save, undo[:-1]
            last = self._recall(save, undo)
        asked = [made for made in last.made if made.asked] if last else []
        if not (last and asked):
            raise Refusal("The last command took no answers; undo takes the command back")
        answers = dict(last.run.answers)
        was = answers.pop(asked[-1].key)
        attempt = self._replay(last.base, replace(last.run, answers=answers))
        remark = f"Back: the answer {was} is withdrawn"
        return self._commit(attempt, last if save is self.save else None, save.did, undo, remark)._replace(said=remark)

    def _revise(self, last: Attempt, run: Run, remark: str) -> Reply:
        save = self.save
        depth = run.depth if last.request else run.depth + 1
        attempt = self._replay(last.base, replace(run, remarks=(*run.remarks, remark), depth=depth))
        if last.request:
            return self._commit(attempt, last, save.did, save.undo, remark)
        return self._commit(attempt, last, remark, (*save.undo, save.revision), remark)

    def reroll(self, who: int | None, purpose: str) -> Reply:
        last = self._recall(self.save, self.save.undo)
        for key, request, dice, _ in reversed(last.made) if last else ():
            if last and isinstance(dice, Dice) and who in (None, request.who) and request.purpose.startswith(purpose):
                answers = {k: answer for k, answer in last.run.answers.items() if k not in (key, key + APP)}
                was = spaced(dice.faces) if dice.faces else last.run.answers[key]
                whose = f"{namer(last.scene)(request.who)}'s {request.purpose}" if request.who else "the loose dice"
                return self._revise(last, replace(last.run, answers=answers), f"GM rerolls {whose}, which was {was}")
        raise Refusal("The last command made no such roll; undo back to the command that did")

    def keep(self, ruling: Ruling) -> Reply:
        last = self._recall(self.save, self.save.undo)
        if not (last and last.rulings_sought):
            raise Refusal("No roll of the last command both succeeded and fumbled; undo back to the one that did")
        key, who = last.rulings_sought[-1]
        kept = "both success and fumble" if ruling == "both" else f"only the {ruling}"
        run = replace(last.run, rulings={**last.run.rulings, key: ruling})
        return self._revise(last, run, f"GM keeps {kept} of {namer(last.scene)(who)}'s roll")


def _aside(text: str) -> Entry:
    return Entry(text, "accent", secret=True)
