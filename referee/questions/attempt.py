"""Running an action as far as its dice allow.

To wait for real dice, the action is simply run again from the start with the answers so far. At the first roll that is
missing, the world and the log stop. The rules go on a little further, only to learn which other rolls can be asked for
at the same time. The app draws no dice there, so a seed gives the same ones however the questions are answered in turn.
"""

from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from campaigns.saves.save import Run, Sent
from campaigns.sheets.encounters import by_name
from engine.dice import Amendment, Dice, DicePort, Question, Ruling, Unanswered, showing
from engine.events import Event, aside, noted_change
from engine.fight import places
from engine.refusal import Refusal
from engine.scene import BaseScene, Scene
from engine.speech import say
from engine.table.roll_tables import with_tables_rolled
from engine.text import fold
from engine.world import NOBODY, BaseWorld, Person
from referee.action import Action, revived
from referee.game import Game
from referee.questions.answers import ROLL, read_answer
from referee.secrecy.names import settled
from referee.secrecy.told import offer_to_reveal
from referee.secrecy.witness import WitnessedScene

if TYPE_CHECKING:
    from referee.language.command import Grammar

try:  # The same function as hashlib's, without the 4 MB of OpenSSL that hashlib loads.
    from _sha3 import shake_128  # type: ignore[import-not-found]
except ImportError:
    from hashlib import shake_128

APP = " app"
"""The end of the key under which the app's own dice are kept: apart from the answer `roll`, which `back` takes away."""


def generate(seed: int, position: int | str, count: int) -> str:
    """Returns the app's faces. The same seed and position always give the same, so undo hands out no fresh dice."""
    number = int.from_bytes(shake_128(f"{seed} {position}".encode()).digest(count + 16))
    faces = []
    for _ in range(count):
        number, face = divmod(number, 6)
        faces.append("123456"[face])
    return "".join(faces)


def identity(question: Question) -> str:
    """Returns all that must be the same about a question, when its turn comes, for an early answer to count."""
    roll = f"{question.who} {question.purpose} {question.count}d {question.target}"
    return f"{roll} {question.other} {question.shot} {question.part} {question.label}"


def perform(action: Action, scene: BaseScene, game: Game) -> None:
    """Runs an action, with any kinds that visit for its sake in the world meanwhile."""
    for who, name in action.visitors.items():
        kind = by_name(scene.people.values()).get(fold(name)) or game.sheets.stock_kind(name, scene.world.house)
        if kind is None:
            raise Refusal(say("{who} is no longer in the roster", who=name))
        scene.people[who] = replace(kind, id=who)
    action.run(scene, game)
    for who in action.visitors:
        scene.dismiss(who)


class Settled(NamedTuple):
    """A question that the rules have had their answer to."""

    key: str
    question: Question
    result: Dice | Amendment
    was_asked: bool
    """Whether someone answered it. Otherwise the app rolled unasked."""


class Reached(Struct, frozen=True):
    """How things stand at the first missing roll, or at the action's end."""

    world: BaseWorld
    events: list[Event]
    people: dict[int, Person]
    """With those who have left on the way."""
    run: Run
    settled: list[Settled]
    rulings_sought: list[tuple[str, int]]
    """The key and the roller of each roll that both succeeded and fumbled."""


class Attempt(DicePort):
    """One run of an action with the answers so far. It is the dice port of its own scene."""

    may_ask = True

    def __init__(
        self, grammar: "Grammar", world: BaseWorld, run: Run, seed: int, rolled: int, ask: bool = True
    ) -> None:
        """Without `ask`, every question counts as answered with `roll`."""
        self.base = world
        """The world before the action."""
        self.seed = seed
        self.rolled = rolled
        """How many rolls the app has drawn from the seed."""
        self.questions: list[Question] = []
        """Those that are open."""
        self.open_key = ""
        """The key that the answer to the first question is kept under."""
        self.later: tuple[Sent, ...] = ()
        """The plans that must go on waiting."""
        self.reached: Reached
        self._game = grammar.game
        self._actions = grammar.actions
        self._scene = WitnessedScene(world, self)
        self._run = run
        self._ask = ask
        self._is_secret = False
        self._answers = dict(run.answers)
        self._early = list(run.early)
        self._given = list(run.given)
        self._settled: list[Settled] = []
        self._rulings_sought: list[tuple[str, int]] = []
        self._times_rolled: Counter[tuple[int, str]] = Counter()
        self._listed: set[str] = set()

    def play(self, action: Action) -> "Attempt":
        scene = self._scene
        self._is_secret = action.secret
        with suppress(Unanswered):
            perform(action, scene, self._game)
            if scene.world.fight:
                self._game.rules.settle(scene)
            self._take_up_plans()
            places.make_room(scene)
            scene.look_around()
            if not action.secret and (offer := offer_to_reveal(scene.events, scene.people)):
                scene.tell(offer)
            self._early.clear()
            self._stop(scene.world)
        return self

    def _take_up_plans(self) -> None:
        """Makes the plans that came while questions were open, if the moment allows."""
        scene = self._scene
        if scene.world.fight is None:
            for sent in self._run.later:
                scene.tell(aside("The fight ended before this was done: {plan}", plan=sent.did))
            return
        if not self._game.rules.takes_plans(scene.world):
            self.later = self._run.later
            return
        for sent in self._run.later:
            try:
                self._take_up(revived(sent.action, self._actions))
                scene.tell(noted_change("Planned now: {plan}", plan=sent.did))
            except Refusal as refusal:
                scene.tell(aside("The plan '{plan}' is dropped: {reason}", plan=sent.did, reason=str(refusal)))

    def _take_up(self, plan: Action) -> None:
        scene = self._scene
        if not set(plan.involved()) <= scene.combatants.keys():
            raise Refusal(say("someone in it has left the fight"))
        plan.run(Scene(scene.world, DicePort()), self._game)  # A refusal halfway must change nothing.
        plan.run(scene, self._game)

    def _stop(self, world: BaseWorld) -> None:
        """Notes how far the action has got."""
        scene = self._scene
        events = list(map(_kept_from_players, scene.events) if self._is_secret else scene.events)
        if world.tables:
            world, events = with_tables_rolled(world, events, self._throw_for_a_table)
        run = replace(
            self._run,
            open=bool(self.questions),
            answers=dict(self._answers),
            early=tuple(self._early),
            given=tuple(self._given),
        )
        self.reached = Reached(
            world=settled(self.base, scene.remembered(world), self._game.rules),
            events=events,
            people=scene.dismissed | scene.people,
            run=run,
            settled=list(self._settled),
            rulings_sought=list(self._rulings_sought),
        )

    def _throw_for_a_table(self, number: int, count: int) -> str:
        return generate(self.seed, f"table {number}", count)

    def _key(self, who: int, purpose: str) -> str:
        """Returns the key of that one's next roll for that purpose."""
        return f"{who} {purpose} {self._times_rolled[who, purpose] + 1}"

    def _remembered(self, key: str, question: Question) -> Dice | Amendment | None:
        """Returns the answer that has been given, if it still fits after whatever the GM has overruled."""
        if key not in self._answers and self._early:
            self._claim_early(key, identity(question))
        if key in self._answers:
            with suppress(Refusal):
                return read_answer(question, self._answers[key])
        return None

    def _claim_early(self, key: str, asked: str) -> None:
        """Makes an early answer an ordinary one, now that the rules have come to its question."""
        early = next((each for each in self._early if each.question == asked), None)
        if early is None:
            return
        self._early.remove(early)
        self._answers[key] = early.answer
        if early.faces:
            self._answers[key + APP] = early.faces
        if asked in self._given:
            self._given[self._given.index(asked)] = key

    def _settle(self, key: str, question: Question, result: Dice | Amendment) -> None:
        self._times_rolled[question.who, question.purpose] += 1
        self._settled.append(Settled(key, question, result, was_asked=key in self._answers))

    def _rolls_own_dice(self, who: int) -> bool:
        if who == NOBODY or self._is_secret:
            return False
        if self._run.dice:
            return self._run.dice == "table"
        return who in self._run.seated or self._scene.people[who].dice == "table"

    def offers_choices(self, who: int, purpose: str) -> bool:
        return self._rolls_own_dice(who) or bool(self._early) or self._key(who, purpose) in self._answers

    def amendment(self, question: Question) -> Amendment | None:
        key = self._key(question.who, question.purpose)
        answer = self._remembered(key, question)
        if answer is None or isinstance(answer, Dice):
            return None
        self._settle(key, question, answer)
        return answer

    def roll(self, question: Question) -> Dice:
        key = self._key(question.who, question.purpose)
        dice = self._remembered(key, question)
        if isinstance(dice, Dice):
            return self._settle_dice(key, question, dice)
        if self._rolls_own_dice(question.who) and self._answers.get(key) != ROLL:
            if self._ask:
                self._list(key, question)
                raise Unanswered(question)
            self._answers[key] = ROLL
            self._given.append(key)
        return self.roll_unasked(question)

    def _list(self, key: str, question: Question) -> None:
        """Adds a question to the open ones. The first is where the world and the log stop."""
        if identity(question) not in self._listed:
            self._listed.add(identity(question))
            self.questions.append(question)
        if not self.open_key:
            self.open_key = key
            unshared = Scene(self._scene.world, self).world  # The rules go on changing the scene's own.
            self._stop(unshared)

    def roll_unasked(self, question: Question) -> Dice:
        key = self._key(question.who, question.purpose)
        if len(self._answers.get(key + APP, "")) != question.count:
            if self.open_key:
                raise Unanswered(question)
            self._answers[key + APP] = generate(self.seed, self.rolled, question.count)
            self.rolled += 1
        dice = showing(self._answers[key + APP])
        return self._settle_dice(key, question, dice)

    def _settle_dice(self, key: str, question: Question, dice: Dice) -> Dice:
        """Notes a roll, and returns the dice that count for it."""
        self._settle(key, question, dice)
        if key in self._run.lucky:
            return self._game.rules.roll_with_luck(self._scene, question, dice)
        return dice

    def ruling(self, who: int) -> Ruling | None:
        key = self._key(who, "ruling")
        self._times_rolled[who, "ruling"] += 1
        self._rulings_sought.append((key, who))
        return self._run.rulings.get(key)


def _kept_from_players(event: Event) -> Event:
    return replace(event, audience="record") if event.audience == "table" else event
