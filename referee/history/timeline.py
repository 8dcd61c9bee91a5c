"""Running actions and taking their answers. Everything here ends in one save."""

import time
from collections.abc import Callable, Collection, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaigns.saves.journal import Step
from campaigns.saves.save import EarlyAnswer, Run, Save, Sent, Source
from campaigns.saves.snapshots import snapshot_fight
from campaigns.saves.store import Store
from engine.dice import Dice, DicePort, Question
from engine.events import Event, FightBegan, FightEnded, Written, aside, trace
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say
from engine.world import BaseWorld, DiceMode
from referee import interruption
from referee.action import Action, revived, stored
from referee.language.registry import Registry
from referee.questions.answers import ROLL, as_kept, read_answer
from referee.questions.attempt import Attempt, generate, identity
from referee.seat import GM, Sender
from referee.secrecy.names import settled
from referee.secrecy.told import step_of, with_secret_names
from referee.secrecy.witness import WitnessedScene
from referee.wording.lines import spaced

if TYPE_CHECKING:
    from referee.language.command import Grammar

T = TypeVar("T")

MOST_KEPT_MEANWHILE = 100


class Change(Struct, frozen=True):
    """What one save has added to the log."""

    fresh: Step[Event]
    finished: Step[Event] | None
    """All of a step that this has ended, for its story. None while its questions are open."""
    said: str = ""


def written_meanwhile(run: Run | None) -> list[Event]:
    """Returns the notes and words that were written while a run's questions were open."""
    return [msgspec.convert(table, Written) for table in run.meanwhile] if run else []


def _on_record(remark: str) -> Written:
    """Returns a remark on dice that were taken back or overruled, which the GM's exported record keeps."""
    return Written("aside", remark, audience="record")


def _shared_length(one: Sequence[Event], other: Sequence[Event]) -> int:
    """Returns how many events two tellings have in common before they part."""
    for length, (ours, theirs) in enumerate(zip(one, other, strict=False)):
        if ours != theirs:
            return length
    return min(len(one), len(other))


class Timeline:
    """A campaign's present: its last save, and the action that is waiting for dice, if one is."""

    def __init__(self, store: Store, games: Registry, dice: DiceMode | None = None, seed: int | None = None) -> None:
        self.store = store
        self._games = games
        self.game = games.game(store.save.world.rules)
        self.dice = dice
        """Who rolls everyone's dice, if this sitting overrules the sheets."""
        self.waiting: Attempt | None = None
        """The action whose questions are open."""
        self.seated: Collection[int] = ()
        """The characters whose players are here."""
        self._seed = seed
        self._resumed: Attempt | None = None
        """The attempt that was open in the save, whose step in the log may be of an older format."""
        if seed is not None and seed != store.save.seed:
            store.commit(replace(store.save, seed=seed))  # So that undo comes back to it.
        self.notices = self.resume()

    @property
    def grammar(self) -> "Grammar":
        return self._games.grammar(self.save.world.rules)

    @property
    def save(self) -> Save:
        return self.store.save

    @property
    def world(self) -> BaseWorld:
        """The world with all that has happened so far in an action that is waiting for dice."""
        return self.waiting.reached.world if self.waiting else self.save.world

    def resume(self) -> list[str]:
        """Opens the questions that the save stands at, and returns what there is to say if that fails."""
        self.waiting = None
        save = self.save
        if not (save.run and save.run.open):
            return []
        try:
            attempt = self.replay(save.world, save.run)
        except Refusal as refusal:
            notice = f"The open question of '{save.did}' was cancelled: {refusal}"
            step = self.step([*written_meanwhile(save.run), aside(notice)])
            self.store.commit(replace(save, run=None, log_end=save.run.log_start), [step])
            return [notice]
        if attempt.questions:
            self.waiting = self._resumed = attempt
        else:
            self.commit(attempt, None, save.did, save.undo)
        return []

    def replay(self, world: BaseWorld, run: Run, ask: bool = True, rolled: int | None = None) -> Attempt:
        """Runs a saved action again on the world that it began in."""
        action = self._reread(run.line, world) if run.line else revived(run.sent.action, self.grammar.actions)
        if rolled is None:
            rolled = self.save.rolled
        with interruption.allowed():
            return Attempt(self.grammar, world, run, self.save.seed, rolled, ask).play(action)

    def _reread(self, line: str, world: BaseWorld) -> Action:
        """Returns the action of a save in format 1, which kept only the command's text."""
        from referee.parsing.parser import Parser  # Not needed to start.

        action = Parser(world, self.grammar).parse(line, Sender(GM)).order.what
        if not isinstance(action, Action):
            raise Refusal(say("That command cannot be run again"))
        return action

    def step(self, events: Sequence[Event], by: str = "") -> Step[Event]:
        """Returns a step for events that change nothing."""
        return replace(step_of(events, self.world, self.world, self.world.people), by=by, at=int(time.time()))

    def _step_of(self, attempt: Attempt, events: Sequence[Event]) -> Step[Event]:
        reached = attempt.reached
        step = step_of(events, attempt.base, reached.world, reached.people)
        return replace(step, by=reached.run.sent.by, at=int(time.time()))

    def commit(
        self,
        attempt: Attempt,
        before: Attempt | None,
        did: str,
        undo: tuple[int, ...],
        remark: str = "",
        report: Sequence[Event] = (),
    ) -> Change:
        """Saves an attempt. `before` is the attempt at the same action whose events the log has told.

        A `remark` is the last of the run's own, and new. The `report` is for the log, and no part of the action.
        """
        events = attempt.reached.events
        run = attempt.reached.run
        told = before.reached.events if before else []
        unchanged = _shared_length(told, events)
        remarks = [_on_record(remark)] if remark else []
        news = [*remarks, *report, *events[unchanged:]]
        fresh = self._step_of(attempt, news)
        if before and unchanged == len(told) and self._can_continue_the_step(before, run):
            steps = [replace(fresh, continues=True)] if news else []
            log_end = self.save.log_end
        else:
            older_remarks = run.remarks[:-1] if remark else run.remarks
            whole = [*events[:unchanged], *written_meanwhile(run), *map(_on_record, older_remarks), *news]
            steps = [replace(self._step_of(attempt, whole), action=run.sent.action)]
            log_end = run.log_start
        self.store.commit(replace(self._save_of(attempt), did=did, log_end=log_end, undo=undo), steps)
        self.waiting = attempt if attempt.questions else None
        if attempt.questions:
            return Change(fresh, None)
        self._snapshot_if_a_fight_began_or_ended(attempt)
        return Change(fresh, self._step_of(attempt, [*remarks, *events]))

    def _can_continue_the_step(self, before: Attempt, run: Run) -> bool:
        """Whether the log ends in this action's step, in today's form. Otherwise the step is written anew."""
        if run.line or self.save.log_end <= run.log_start:
            return False
        return before is not self._resumed or all(step.has_causes for step in islice(self.store.log(), 1))

    def _save_of(self, attempt: Attempt) -> Save:
        reached = attempt.reached
        used_dice = reached.run.open or reached.settled or reached.rulings_sought
        return replace(
            self.save,
            world=attempt.base if attempt.questions else reached.world,
            seed=attempt.seed,
            rolled=attempt.rolled,
            run=reached.run if used_dice else None,
            later=attempt.later,
            redo=(),
        )

    def _snapshot_if_a_fight_began_or_ended(self, attempt: Attempt) -> None:
        running = attempt.reached.world.fight
        fight = running or attempt.base.fight
        for event in attempt.reached.events:
            if isinstance(event, FightBegan | FightEnded):
                snapshot_fight(self.store, (fight and fight.name) or "fight", starting=running is not None)

    def begin(self, action: Action, by: str, did: str) -> Change:
        """Runs a new action, as one step of undo."""
        save = self.save
        sent = Sent(stored(action), by, did)
        run = Run(sent=sent, log_start=save.log_end, dice=self.dice, seated=tuple(self.seated), later=save.later)
        seed = save.seed if self._seed is None else self._seed
        with interruption.allowed():
            attempt = Attempt(self.grammar, save.world, run, seed, save.rolled).play(action)
        return self.commit(attempt, None, did, (*save.undo, save.revision))

    def _go_on(
        self, waiting: Attempt, run: Run, ask: bool = True, rolled: int | None = None, report: Sequence[Event] = ()
    ) -> Change:
        attempt = self.replay(waiting.base, run, ask, rolled)
        return self.commit(attempt, waiting, self.save.did, self.save.undo, report=report)

    def answer(self, waiting: Attempt, question: Question, line: str, by: str) -> Change:
        """Takes the answer to one of the open questions."""
        text = as_kept(line)
        are_real_dice = isinstance(read_answer(question, line), Dice)
        report = [trace("{who} typed the dice: {dice}", who=by, dice=text)] if by and are_real_dice else []
        run = waiting.reached.run
        # A player who has left is asked nothing new, but what they have been asked stays open.
        still_asked = {each.who for each in waiting.questions if each is not question}
        run = replace(run, seated=tuple(who for who in run.seated if who in self.seated or who in still_asked))
        if question is not waiting.questions[0]:
            return self._answer_early(waiting, run, question, text, report)
        run = replace(run, answers={**run.answers, waiting.open_key: text}, given=(*run.given, waiting.open_key))
        return self._go_on(waiting, run, report=report)

    def _answer_early(
        self, waiting: Attempt, run: Run, question: Question, text: str, report: Sequence[Event]
    ) -> Change:
        rolled = self.save.rolled
        faces = ""
        if text == ROLL:
            faces = generate(self.save.seed, rolled, question.count)
            rolled += 1
        early = EarlyAnswer(identity(question), text, faces, question.who)
        run = replace(run, early=(*run.early, early), given=(*run.given, early.question))
        change = self._go_on(waiting, run, rolled=rolled, report=report)
        said = say("Kept until the rolls before it are in: {answer}", answer=spaced(faces) if faces else text)
        return replace(change, said=said)

    def roll_the_rest(self, waiting: Attempt) -> Change:
        """Has the app make all the rolls that are left of the action."""
        return self._go_on(waiting, waiting.reached.run, ask=False)

    def write_meanwhile(self, waiting: Attempt, event: Written) -> Change:
        """Writes a note or a word, which leaves the questions as they are and is no step of undo."""
        run = waiting.reached.run
        if len(run.meanwhile) >= MOST_KEPT_MEANWHILE:
            limit = say(
                "At most {count} things can be written while the same rolls are open", count=MOST_KEPT_MEANWHILE
            )
            raise Refusal(limit)
        written = with_secret_names(event, waiting.base, self.world)
        change = self._go_on(waiting, replace(run, meanwhile=(*run.meanwhile, stored(written))), report=[written])
        return replace(change, finished=change.fresh)

    def keep_for_later(self, waiting: Attempt, plan: Action, by: str, did: str) -> Change:
        """Keeps a plan until the open questions are answered."""
        run = waiting.reached.run
        if len(run.later) >= MOST_KEPT_MEANWHILE:
            raise Refusal(say("At most {count} plans can wait for the same rolls", count=MOST_KEPT_MEANWHILE))
        return self._go_on(waiting, replace(run, later=(*run.later, Sent(stored(plan), by, did))))

    def mark(self, event: Event, by: str = "") -> Change:
        """Writes into the log without a step of undo."""
        step = self.step([event], by)
        self.store.commit(self.save, [replace(step, continues=bool(self.waiting))])
        return Change(step, step)

    def edit(self, did: str, change: Callable[[BaseScene], T], source: Callable[[T], Source] | None = None) -> T:
        """Makes a change that needs no dice, as one step of undo. If it changes nothing, nothing is saved."""
        if self.waiting:
            raise Refusal(say("A dice question is open in the fight; answer it or undo it first"))
        save = self.save
        scene = WitnessedScene(save.world, DicePort())
        with interruption.allowed():
            result = change(scene)
        marked = replace(save, source=source(result)) if source else save
        if scene.world != save.world:
            world = settled(save.world, scene.remembered(scene.world), self.game.rules)
            edited = replace(marked, world=world, did=did, run=None, undo=(*save.undo, save.revision), redo=())
            self.store.commit(edited, [self.step(scene.events)])
        elif marked != save:
            self.store.commit(marked)
        return result
