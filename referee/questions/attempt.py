"""Running an action as far as its dice allow.

To wait for real dice, the action is simply run again from the start with the answers so far. At the first roll that is
missing, the world and the log stop. The rules go on a little further, only to learn which other rolls can be asked for
at the same time. The app draws no dice there, so a seed gives the same ones however the questions are answered in turn.
"""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.saves.save import Run, Sent
from campaigns.sheets.encounters import by_name
from engine.dice import Amendment, Dice, DicePort, Question, Ruling, Unanswered, showing
from engine.events import Event, Written
from engine.refusal import Refusal
from engine.scene import BaseScene, Scene
from engine.text import fold
from engine.world import NOBODY, BaseWorld, Person
from referee.action import Action, revived
from referee.game import Game
from referee.questions.answers import ROLL, read_answer

try:  # The same function as hashlib's, without the 4 MB of OpenSSL that hashlib loads.
    from _sha3 import shake_128  # type: ignore[import-not-found]
except ImportError:
    from hashlib import shake_128

APP = " app"
"""Ends the key of the app's own dice. They are kept apart from the answer `roll`, so that `back` cannot renew them."""


def generate(seed: int, position: int, count: int) -> str:
    """The same seed and position always give the same faces, which is why undo hands out no fresh dice."""
    number = int.from_bytes(shake_128(f"{seed} {position}".encode()).digest(count + 16))
    faces = []
    for _ in range(count):
        number, face = divmod(number, 6)
        faces.append("123456"[face])
    return "".join(faces)


def identity(question: Question) -> str:
    """An early answer counts only for a question that is the same in all of this when its turn comes."""
    q = question
    return f"{q.who} {q.purpose} {q.count}d {q.target} {q.other} {q.shot} {q.part} {q.label}"


def perform(action: Action, scene: BaseScene, game: Game) -> None:
    for who, name in action.visitors.items():
        kind = by_name(scene.people.values()).get(fold(name)) or game.sheets.stock_kind(name, scene.world.house)
        if kind is None:
            raise Refusal(f"{name} is no longer in the roster")
        scene.people[who] = replace(kind, id=who)
    action.run(scene, game)
    for who in action.visitors:
        scene.dismiss(who)


class Made(NamedTuple):
    key: str
    question: Question
    result: Dice | Amendment
    asked: bool


class Outcome(NamedTuple):
    """How things stand at the first missing roll, or at the action's end."""

    world: BaseWorld
    events: list[Event]
    people: dict[int, Person]
    """With those who have left on the way."""
    run: Run
    made: list[Made]
    rulings_sought: list[tuple[str, int]]


class Attempt(DicePort):
    """Also the dice port of its own scene."""

    may_ask = True

    def __init__(self, world: BaseWorld, run: Run, seed: int, rolled: int, ask: bool = True) -> None:
        """Without `ask`, every question counts as answered with `roll`."""
        self.base, self.seed, self.rolled = world, seed, rolled
        self.questions: list[Question] = []
        self.open_key = ""
        """The key that the answer to the first question is kept under."""
        self.later: tuple[Sent, ...] = ()
        """The plans that must go on waiting."""
        self.outcome: Outcome
        self._scene: BaseScene = Scene(world, self)
        self._run, self._ask, self._secret = run, ask, False
        self._answers, self._early, self._given = dict(run.answers), list(run.early), list(run.given)
        self._made: list[Made] = []
        self._rulings_sought: list[tuple[str, int]] = []
        self._seen: Counter[tuple[int, str]] = Counter()
        self._listed: set[str] = set()

    def play(self, action: Action, game: Game) -> "Attempt":
        scene, self._secret = self._scene, action.secret
        with suppress(Unanswered):
            perform(action, scene, game)
            if scene.world.fight:
                game.rules.settle(scene)
            self._take_up_plans(game)
            self._early.clear()
            self._stop(scene.world)
        return self

    def _take_up_plans(self, game: Game) -> None:
        scene = self._scene
        if scene.world.fight and not game.rules.takes_plans(scene.world):
            self.later = self._run.later
            return
        for sent in self._run.later if scene.world.fight else ():
            try:
                plan = revived(sent.action, game)
                if not set(plan.involved()) <= scene.combatants.keys():
                    raise Refusal("someone in it has left the fight")
                plan.run(Scene(scene.world, DicePort()), game)  # A refusal halfway must change nothing.
                plan.run(scene, game)
                scene.tell(Written("change", f"Planned now: {sent.did}", audience="gm"))
            except Refusal as refusal:
                scene.tell(Written("aside", f"The plan '{sent.did}' is dropped: {refusal}", audience="gm"))

    def _stop(self, world: BaseWorld) -> None:
        scene, events = self._scene, self._scene.events
        if self._secret:
            events = [replace(event, audience="record") if event.audience == "table" else event for event in events]
        answered = {"answers": dict(self._answers), "early": tuple(self._early), "given": tuple(self._given)}
        run = replace(self._run, open=bool(self.questions), **answered)  # type: ignore[arg-type]
        people = scene.dismissed | scene.people
        self.outcome = Outcome(world, list(events), people, run, list(self._made), list(self._rulings_sought))

    def _key(self, who: int, purpose: str) -> str:
        return f"{who} {purpose} {self._seen[who, purpose] + 1}"

    def _remembered(self, key: str, question: Question) -> Dice | Amendment | None:
        """An answer may no longer fit after the GM has overruled something earlier."""
        if key not in self._answers and self._early:
            self._claim_early(key, identity(question))
        if key in self._answers:
            with suppress(Refusal):
                return read_answer(question, self._answers[key])
        return None

    def _claim_early(self, key: str, asked: str) -> None:
        if early := next((each for each in self._early if each.question == asked), None):
            self._early.remove(early)
            self._answers |= {key: early.answer, **({key + APP: early.faces} if early.faces else {})}
            if asked in self._given:
                self._given[self._given.index(asked)] = key

    def _use(self, key: str, question: Question, result: Dice | Amendment) -> None:
        self._seen[question.who, question.purpose] += 1
        self._made.append(Made(key, question, result, key in self._answers))

    def _is_asked(self, who: int) -> bool:
        run = self._run
        if who == NOBODY or self._secret:
            return False
        return (run.dice or ("table" if who in run.seated else self._scene.people[who].dice)) == "table"

    def amendment(self, question: Question) -> Amendment | None:
        key = self._key(question.who, question.purpose)
        answer = self._remembered(key, question)
        if answer is None or isinstance(answer, Dice):
            return None
        self._use(key, question, answer)
        return answer

    def roll(self, question: Question) -> Dice:
        key = self._key(question.who, question.purpose)
        dice = self._remembered(key, question)
        if isinstance(dice, Dice):
            self._use(key, question, dice)
            return dice
        if self._is_asked(question.who) and self._answers.get(key) != ROLL:
            if self._ask:
                self._put(key, question)
                raise Unanswered(question)
            self._answers[key] = ROLL
            self._given.append(key)
        return self.roll_unasked(question)

    def _put(self, key: str, question: Question) -> None:
        if identity(question) not in self._listed:
            self._listed.add(identity(question))
            self.questions.append(question)
        if not self.open_key:
            self.open_key = key
            self._stop(Scene(self._scene.world, self).world)

    def roll_unasked(self, question: Question) -> Dice:
        key = self._key(question.who, question.purpose)
        if len(self._answers.get(key + APP, "")) != question.count:
            if self.open_key:
                raise Unanswered(question)
            self._answers[key + APP] = generate(self.seed, self.rolled, question.count)
            self.rolled += 1
        dice = showing(self._answers[key + APP])
        self._use(key, question, dice)
        return dice

    def ruling(self, who: int) -> Ruling | None:
        key = self._key(who, "ruling")
        self._seen[who, "ruling"] += 1
        self._rulings_sought.append((key, who))
        return self._run.rulings.get(key)
