"""A campaign through time: running actions, taking answers, and going back. Everything here ends in one save."""

import time
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from campaigns.saves import other_copies
from campaigns.saves.folder import NamedSnapshot
from campaigns.saves.journal import Step
from campaigns.saves.save import EarlyAnswer, Run, Save, Sent, Source
from campaigns.saves.snapshots import snapshot_fight
from campaigns.saves.store import Store
from engine.dice import Dice, DicePort, Question, Ruling
from engine.events import Event, FightBegan, FightEnded, Written
from engine.refusal import Refusal
from engine.scene import BaseScene, Scene
from engine.text import counted
from engine.world import BaseWorld, DiceMode, Person
from referee import interruption
from referee.action import Action, revived, stored
from referee.language.command import Grammar, Sender
from referee.parsing.parser import Parser
from referee.questions.answers import ROLL, as_kept, read_answer
from referee.questions.attempt import APP, Attempt, Outcome, generate, identity
from referee.seat import GM
from referee.secrecy.told import step_of
from referee.wording.narrator import spaced

T = TypeVar("T")
MOST_KEPT_MEANWHILE = 100


class Change(NamedTuple):
    """What one save has added to the log."""

    fresh: Step[Event]
    finished: Step[Event] | None
    """All of a step that this has ended, for its story. None while its questions are open."""
    said: str = ""


def _aside(text: str) -> Written:
    return Written("aside", text, audience="gm")


class Timeline:
    def __init__(self, store: Store, grammar: Grammar, dice: DiceMode | None = None, seed: int | None = None) -> None:
        self.store, self.grammar, self.game, self.dice, self._seed = store, grammar, grammar.game, dice, seed
        self.waiting: Attempt | None = None
        """The action whose questions are open."""
        self.seated: Collection[int] = ()
        """The characters whose players are here."""
        if seed is not None and seed != store.save.seed:
            store.commit(replace(store.save, seed=seed))  # So that undo comes back to it.
        self.notices = self.resume()

    @property
    def save(self) -> Save:
        return self.store.save

    @property
    def world(self) -> BaseWorld:
        """With all that has happened so far in an action that is waiting for dice."""
        return self.waiting.outcome.world if self.waiting else self.save.world

    def resume(self) -> list[str]:
        """Opens the questions that the save stands at."""
        self.waiting, save = None, self.save
        if not (save.run and save.run.open):
            return []
        try:
            attempt = self._replay(save.world, save.run)
        except Refusal as refusal:
            notice = f"The open question of '{save.did}' was cancelled: {refusal}"
            self.store.commit(replace(save, run=None, log_end=save.run.log_start), [self._step([_aside(notice)])])
            return [notice]
        if attempt.questions:
            self.waiting = attempt
        else:
            self._commit(attempt, None, save.did, save.undo)
        return []

    def _replay(self, world: BaseWorld, run: Run, ask: bool = True, rolled: int | None = None) -> Attempt:
        if run.line:
            action = Parser(world, self.grammar).parse(run.line, Sender(GM)).order.what
            if not isinstance(action, Action):
                raise Refusal("That command cannot be run again")
        else:
            action = revived(run.sent.action, self.game)
        attempt = Attempt(world, run, self.save.seed, self.save.rolled if rolled is None else rolled, ask)
        with interruption.allowed():
            return attempt.play(action, self.game)

    def _step(self, events: Sequence[Event], outcome: Outcome | None = None, by: str = "") -> Step[Event]:
        world = outcome.world if outcome else self.world
        people: dict[int, Person] = outcome.people if outcome else world.people
        return replace(step_of(world, people, events), by=by, at=int(time.time()))

    def _meanwhile(self, run: Run) -> list[Event]:
        return [msgspec.convert(table, Written) for table in run.meanwhile]

    def _commit(
        self,
        attempt: Attempt,
        before: Attempt | None,
        did: str,
        undo: tuple[int, ...],
        remark: str = "",
        report: Sequence[Event] = (),
    ) -> Change:
        """Save an attempt. `before` is the attempt at the same action whose events the log has told."""
        outcome, save = attempt.outcome, self.save
        events, run = outcome.events, outcome.run
        told = before.outcome.events if before else []
        same = next((n for n, (old, new) in enumerate(zip(told, events, strict=False)) if old != new), None)
        same = min(len(told), len(events)) if same is None else same
        news = [*([_aside(remark)] if remark else []), *report, *events[same:]]
        fresh = self._step(news, outcome, run.sent.by)
        if before and same == len(told) and save.log_end > run.log_start and not run.line:
            step, log_end = replace(fresh, continues=True), save.log_end
        else:
            earlier = [*self._meanwhile(run), *(_aside(text) for text in run.remarks if text != remark)]
            step = self._step([*events[:same], *earlier, *news], outcome, run.sent.by)
            step, log_end = replace(step, action=run.sent.action), run.log_start
        world = attempt.base if attempt.questions else outcome.world
        kept = run if run.open or outcome.made or outcome.rulings_sought else None
        new = replace(
            save, world=world, did=did, seed=attempt.seed, rolled=attempt.rolled, run=kept, later=attempt.later
        )
        worth_a_line = step.events or not step.continues
        self.store.commit(replace(new, log_end=log_end, undo=undo, redo=()), [step] if worth_a_line else [])
        self.waiting = attempt if attempt.questions else None
        if attempt.questions:
            return Change(fresh, None)
        for event in events:
            if isinstance(event, FightBegan | FightEnded):
                fight = world.fight or attempt.base.fight
                snapshot_fight(self.store, (fight and fight.name) or "fight", starting=world.fight is not None)
        return Change(fresh, self._step([*([_aside(remark)] if remark else []), *events], outcome))

    def begin(self, action: Action, by: str, did: str) -> Change:
        save = self.save
        sent = Sent(stored(action), by, did)
        run = Run(sent=sent, log_start=save.log_end, dice=self.dice, seated=tuple(self.seated), later=save.later)
        attempt = Attempt(save.world, run, save.seed if self._seed is None else self._seed, save.rolled)
        with interruption.allowed():
            attempt.play(action, self.game)
        return self._commit(attempt, None, did, (*save.undo, save.revision))

    def _go_on(
        self, waiting: Attempt, run: Run, ask: bool = True, rolled: int | None = None, report: Sequence[Event] = ()
    ) -> Change:
        attempt = self._replay(waiting.base, run, ask, rolled)
        return self._commit(attempt, waiting, self.save.did, self.save.undo, report=report)

    def answer(self, waiting: Attempt, question: Question, line: str, by: str) -> Change:
        run, rolled, text = waiting.outcome.run, self.save.rolled, as_kept(line)
        typed = isinstance(read_answer(question, line), Dice)
        # A player who has left is asked nothing new, but what they have been asked stays open.
        asked = {each.who for each in waiting.questions if each is not question}
        run = replace(run, seated=tuple(who for who in run.seated if who in self.seated or who in asked))
        report = [Written("change", f"{by} typed the dice: {text}", audience="gm")] if by and typed else []
        if question is waiting.questions[0]:
            run = replace(run, answers={**run.answers, waiting.open_key: text}, given=(*run.given, waiting.open_key))
            return self._go_on(waiting, run, report=report)
        early = EarlyAnswer(
            identity(question), text, generate(self.save.seed, rolled, question.count) if text == ROLL else ""
        )
        run = replace(run, early=(*run.early, early), given=(*run.given, early.question))
        change = self._go_on(waiting, run, rolled=rolled + bool(early.faces), report=report)
        return change._replace(
            said=f"Kept until the rolls before it are in: {spaced(early.faces) if early.faces else text}"
        )

    def roll_the_rest(self, waiting: Attempt) -> Change:
        return self._go_on(waiting, waiting.outcome.run, ask=False)

    def write_meanwhile(self, waiting: Attempt, event: Written) -> Change:
        """A note or a word, which leaves the questions as they are and is no step of undo."""
        run = waiting.outcome.run
        if len(run.meanwhile) >= MOST_KEPT_MEANWHILE:
            raise Refusal(f"At most {MOST_KEPT_MEANWHILE} things can be written while the same rolls are open")
        change = self._go_on(waiting, replace(run, meanwhile=(*run.meanwhile, stored(event))), report=[event])
        return change._replace(finished=change.fresh)

    def keep_for_later(self, waiting: Attempt, plan: Action, by: str, did: str) -> Change:
        run = waiting.outcome.run
        if len(run.later) >= MOST_KEPT_MEANWHILE:
            raise Refusal(f"At most {MOST_KEPT_MEANWHILE} plans can wait for the same rolls")
        return self._go_on(waiting, replace(run, later=(*run.later, Sent(stored(plan), by, did))))

    def mark(self, event: Event, by: str = "") -> Change:
        """Writes into the log without a step of undo."""
        step = self._step([event], by=by)
        self.store.commit(self.save, [replace(step, continues=bool(self.waiting))])
        return Change(step, step)

    def edit(self, did: str, change: Callable[[BaseScene], T], source: Callable[[T], Source] | None = None) -> T:
        """A change that needs no dice, as one step of undo. If it changes nothing, nothing is saved."""
        if self.waiting:
            raise Refusal("A dice question is open in the fight; answer it or undo it first")
        save, scene = self.save, Scene(self.save.world, DicePort())
        with interruption.allowed():
            result = change(scene)
        marked = replace(save, source=source(result)) if source else save
        if scene.world != save.world:
            edited = replace(marked, world=scene.world, did=did, run=None, undo=(*save.undo, save.revision), redo=())
            self.store.commit(edited, [self._step(scene.events)])
        elif marked != save:
            self.store.commit(marked)
        return result

    def _go_to(
        self, target: Save, undo: tuple[int, ...], redo: tuple[int, ...], said: str, source: Source | None, *kept: Event
    ) -> Change:
        """The name belongs to the saved campaign, and not to a moment in it."""
        world = replace(target.world, name=self.save.world.name)
        if target.log_mark and (shared := other_copies.shared_log_end(self.store, target)) != target.log_end:
            # Its own end of the log is gone. What stands at that place now is another story.
            start = min(target.run.log_start, shared or 0) if target.run else 0
            target = replace(target, log_end=shared or 0, run=target.run and replace(target.run, log_start=start))
        step = replace(self._step([*kept, _aside(said)]), continues=bool(target.run and target.run.open))
        self.store.commit(replace(target, world=world, undo=undo, redo=redo, source=source), [step])
        fresh = self._step([_aside(said), *map(_aside, self.resume())])
        return Change(fresh, fresh, said)

    def _pop(self, stack: tuple[int, ...], verb: str) -> tuple[Save, tuple[int, ...], str]:
        for depth in reversed(range(len(stack))):
            if target := self.store.earlier(stack[depth]):
                lost = len(stack) - 1 - depth
                return target, stack[:depth], f", and {lost} more whose saves were lost or damaged" if lost else ""
        raise Refusal(f"There is nothing to {verb}" + (": those saves are lost or damaged" if stack else ""))

    def undo(self) -> Change:
        save = self.save
        target, rest, lost = self._pop(save.undo, "undo")
        if plans := len(save.run.later) - len(target.later) if save.run else 0:
            lost += f", with {counted(plans, 'plan')} made meanwhile" * (plans > 0)
        kept = self._meanwhile(save.run) if save.run else []
        return self._go_to(target, rest, (*save.redo, save.revision), f"Undid: {save.did}{lost}", save.source, *kept)

    def redo(self) -> Change:
        save = self.save
        target, rest, lost = self._pop(save.redo, "redo")
        return self._go_to(target, (*save.undo, save.revision), rest, f"Redid: {target.did}{lost}", save.source)

    def restore(self, named: NamedSnapshot) -> Change:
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
        """How the action that led to `save` went, if it used any dice."""
        if save.run is None:
            return None
        if not (save.run.open or 0 < save.run.depth <= len(undo)):
            return None
        base = save if save.run.open else self.store.earlier(undo[-save.run.depth])
        return self._replay(replace(base.world, name=self.save.world.name), save.run) if base else None

    def back(self, own: tuple[int, ...] | None = None) -> Change:
        """With `own`, a player's: only an answer for one of those, and only while the rolls are open."""
        save, undo = self.save, self.save.undo
        last = self._recall(save, undo) if own is None else self.waiting
        if last and last.questions and not _answers_given(last.outcome, None) and undo and own is None:
            # The open question is its action's first, so the last answer was the action's before.
            save, undo = self.store.earlier(undo[-1]) or save, undo[:-1]
            last = self._recall(save, undo)
        if not (last and (given := _answers_given(last.outcome, own))):
            if own is not None:
                raise Refusal("You have no answer to take back; once all the rolls are in, only the GM can")
            raise Refusal("The last command took no answers; undo takes the command back")
        run, was = _without_answer(last.outcome.run, given[-1])
        asked_again = int(given[-1].split()[0])  # Even if their player has left since.
        attempt = self._replay(last.base, replace(run, seated=tuple(dict.fromkeys((*run.seated, asked_again)))))
        remark = f"Back: the answer {was} is withdrawn"
        return self._commit(attempt, last if save is self.save else None, save.did, undo, remark)._replace(said=remark)

    def _revise(self, last: Attempt, run: Run, remark: str) -> Change:
        save = self.save
        depth = run.depth if last.questions else run.depth + 1
        attempt = self._replay(last.base, replace(run, remarks=(*run.remarks, remark), depth=depth))
        if last.questions:
            return self._commit(attempt, last, save.did, save.undo, remark)
        return self._commit(attempt, last, remark, (*save.undo, save.revision), remark)

    def reroll(self, who: int | None, purpose: str) -> Change:
        last = self._recall(self.save, self.save.undo)
        for key, question, dice, _ in reversed(last.outcome.made) if last else ():
            if last and isinstance(dice, Dice) and who in (None, question.who) and question.purpose.startswith(purpose):
                run, people = last.outcome.run, last.outcome.people
                answers = {k: answer for k, answer in run.answers.items() if k not in (key, key + APP)}
                was = spaced(dice.faces) if dice.faces else run.answers[key]
                whose = f"{people[question.who].name}'s {question.purpose}" if question.who else "the loose dice"
                return self._revise(last, replace(run, answers=answers), f"GM rerolls {whose}, which was {was}")
        raise Refusal("The last command made no such roll; undo back to the command that did")

    def keep(self, ruling: Ruling) -> Change:
        last = self._recall(self.save, self.save.undo)
        if not (last and last.outcome.rulings_sought):
            raise Refusal("No roll of the last command both succeeded and fumbled; undo back to the one that did")
        key, who = last.outcome.rulings_sought[-1]
        kept = "both success and fumble" if ruling == "both" else f"only the {ruling}"
        run = replace(last.outcome.run, rulings={**last.outcome.run.rulings, key: ruling})
        return self._revise(last, run, f"GM keeps {kept} of {last.outcome.people[who].name}'s roll")


def _answers_given(outcome: Outcome, own: tuple[int, ...] | None) -> list[str]:
    """The keys of the answers that count, and the questions of the early ones, the latest last."""
    run = outcome.run
    marks = [*(made.key for made in outcome.made if made.asked), *(early.question for early in run.early)]
    places = {mark: place for place, mark in enumerate(run.given)}
    return sorted((m for m in marks if own is None or int(m.split()[0]) in own), key=lambda mark: places.get(mark, -1))


def _without_answer(run: Run, mark: str) -> tuple[Run, str]:
    """And what the answer was."""
    if mark in run.answers:
        return replace(run, answers={key: text for key, text in run.answers.items() if key != mark}), run.answers[mark]
    place = max(index for index, early in enumerate(run.early) if early.question == mark)
    if run.early[place].faces:
        raise Refusal("The app has rolled those dice, and they stand; the GM can reroll them once their turn comes")
    return replace(run, early=(*run.early[:place], *run.early[place + 1 :])), run.early[place].answer
