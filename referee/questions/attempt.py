"""Running a command as far as its dice allow.

To wait for real dice, the command is simply run again from the start with the answers so far.
"""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.saves.save import Run
from engine.dice import NOBODY, Dice, DiceNeeded, Purchase, Request, Ruling, showing
from engine.refusal import Refusal
from engine.rules import AnyRules
from engine.scene import AnyScene, Scene
from engine.world import AnyWorld
from referee.language.command import Deed
from referee.questions.answers import ROLL, read_answer

APP = " app"
"""Ends the key of the app's own dice. They are kept apart from the answer `roll`, so that `back` cannot renew them."""


def generate(seed: int, position: int, count: int) -> str:
    """The same seed and position always give the same faces, which is why undo hands out no fresh dice."""
    import hashlib  # Slow to import, and not needed to start.

    number = int.from_bytes(hashlib.shake_128(f"{seed} {position}".encode()).digest(count + 16))
    faces = []
    for _ in range(count):
        number, face = divmod(number, 6)
        faces.append("123456"[face])
    return "".join(faces)


class Made(NamedTuple):
    key: str
    request: Request
    result: Dice | Purchase
    asked: bool


class Attempt:
    """Also the dice port of its own scene."""

    def __init__(self, world: AnyWorld, run: Run, seed: int, rolled: int, ask: bool = True) -> None:
        """Without `ask`, every question counts as answered with `roll`."""
        self._ask = ask
        self.scene: AnyScene = Scene(world, self)
        self.base, self.seed, self.rolled = world, seed, rolled
        self.request: Request | None = None
        self.open_key = ""
        self.made: list[Made] = []
        self.rulings_sought: list[tuple[str, int]] = []
        self._run, self._answers = run, dict(run.answers)
        self._seen: Counter[tuple[int, str]] = Counter()

    def play(self, deed: Deed, rules: AnyRules) -> "Attempt":
        try:
            deed.run(self.scene)
            rules.settle(self.scene)
        except DiceNeeded as need:
            self.request = need.request
        return self

    @property
    def run(self) -> Run:
        return replace(self._run, answers=self._answers, open=self.request is not None)

    def _key(self, who: int, purpose: str) -> str:
        return f"{who} {purpose} {self._seen[who, purpose] + 1}"

    def _remembered(self, key: str, request: Request) -> Dice | Purchase | None:
        """An answer may no longer fit after the GM has overruled something earlier."""
        if key in self._answers:
            with suppress(Refusal):
                return read_answer(request, self._answers[key])
        return None

    def _use(self, key: str, request: Request, result: Dice | Purchase) -> None:
        self._seen[request.who, request.purpose] += 1
        self.made.append(Made(key, request, result, key in self._answers))

    def purchase(self, request: Request) -> Purchase | None:
        key = self._key(request.who, request.purpose)
        if isinstance(answer := self._remembered(key, request), Purchase):
            self._use(key, request, answer)
            return answer
        return None

    def roll(self, request: Request) -> Dice:
        key = self._key(request.who, request.purpose)
        dice = self._remembered(key, request)
        if not isinstance(dice, Dice):
            at_table = request.who != NOBODY and (self._run.dice or self.scene.people[request.who].dice) == "table"
            if at_table and not self._ask:
                self._answers[key] = ROLL
            if at_table and self._answers.get(key) != ROLL:
                self.open_key = key
                raise DiceNeeded(request)
            if len(self._answers.get(key + APP, "")) != request.count:
                self._answers[key + APP] = generate(self.seed, self.rolled, request.count)
                self.rolled += 1
            dice = showing(self._answers[key + APP])
        self._use(key, request, dice)
        return dice

    def ruling(self, who: int) -> Ruling | None:
        key = self._key(who, "ruling")
        self._seen[who, "ruling"] += 1
        self.rulings_sought.append((key, who))
        return self._run.rulings.get(key)
