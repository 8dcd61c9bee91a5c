"""Effects as the GM writes them, like `+2 attack, hurts 1 every round`, and how long they last (T20)."""

import re
from collections.abc import Callable, Collection
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from campaigns.sheets import values
from engine import limits
from engine.amounts import Amount, dice_in
from engine.clock import DAY, HOUR, MINUTE, WEEK, seconds_in
from engine.effects import FIGURES, Effect, Figure, Lasting, Tick
from engine.refusal import Refusal
from engine.speech import say
from engine.text import PLAIN_SIGNS, quoted, with_suggestion

MOST_TICKS = 6
_ROLLS: tuple[Figure, ...] = ("attack", "defense", "check")
_OTHER_SPELLINGS = {
    "attacks": "attack",
    "hit": "attack",
    "defence": "defense",
    "defenses": "defense",
    "defend": "defense",
    "checks": "check",
    "armour": "armor",
    "dr": "armor",
}
_BETWEEN_PARTS = re.compile(r"(?:[\s,;]+|\band\b)*")
_FIGURE = r"(?P<amount>[+-] ?\d{1,9})\s*(?:to\s+|on\s+)?(?P<what>[^\W\d]*)"
_AMOUNT = r"\d*d6?(?: ?[+-] ?\d+)*(?:[x*]\d+)?(?![^\W\d])|\d{1,9}"
_TIME = r"(?:\d[\d.]* ?)?[a-z]+(?:\d[\d.]*[a-z]+)*"
_TICK = rf"(?P<verb>hurts|heals)\s+(?P<amount>{_AMOUNT})(?P<where>.*?)\s(?:every|each|per)\s+(?P<time>{_TIME})"
_HELPLESS = r"helpless\b"
_ROUNDS = r"(\d{1,4}) ?(?:rounds?|turns?)?"
_EXAMPLES = "+2 attack, -1 all, hurts 1 every round or helpless"


class Anatomy(Struct, frozen=True):
    """What one game makes of the words between a tick's amount and its `every`."""

    part_named: Callable[[str], str]
    """Returns the part of the body that some words mean, or refuses them."""
    damage_types: Collection[str] = ()


def read_effect(text: str, anatomy: Anatomy) -> Effect:
    """Returns the effect that has those parts, or refuses the first that it cannot read."""
    rest = text.lower().translate(PLAIN_SIGNS)
    effect = Effect()
    while rest := _BETWEEN_PARTS.sub("", rest, count=1):
        if match := re.match(_FIGURE, rest):
            effect = _with_figure(effect, int(match["amount"].replace(" ", "")), match["what"])
        elif match := re.match(_TICK, rest):
            effect = replace(effect, ticks=(*effect.ticks, _tick(match, anatomy)))
        elif match := re.match(_HELPLESS, rest):
            effect = replace(effect, helpless=True)
        else:
            raise Refusal(_why_unreadable(rest))
        rest = rest[match.end() :]
    if len(effect.ticks) > MOST_TICKS:
        raise Refusal(say("An effect hurts or heals in at most {most} ways", most=MOST_TICKS))
    return effect


def _why_unreadable(rest: str) -> str:
    verb = rest.split()[0]
    if verb in ("hurts", "heals"):
        return say(
            "{verb} needs an amount and how often, like {verb} 1d every round or {verb} 2 every 10min", verb=verb
        )
    return say(
        "{typed} is not a part of an effect; write parts like {examples}", typed=quoted(rest), examples=_EXAMPLES
    )


def _with_figure(effect: Effect, amount: int, word: str) -> Effect:
    what = _OTHER_SPELLINGS.get(word, word)
    choices = (*FIGURES, "all")
    if not word:
        raise Refusal(say("Say what {amount:+} counts on: {choices}", amount=amount, choices=", ".join(choices)))
    if what not in choices:
        problem = say("{typed} is not something that an effect counts on", typed=quoted(word))
        raise Refusal(with_suggestion(problem, word, choices))
    for figure in _ROLLS if what == "all" else (cast(Figure, what),):
        total = getattr(effect, figure) + amount
        if abs(total) > limits.MODIFIER:
            raise Refusal(
                say("An effect's figure is at most {most} either way, not {total:+}", most=limits.MODIFIER, total=total)
            )
        effect = replace(effect, **{figure: total})
    return effect


def _tick(match: re.Match[str], anatomy: Anatomy) -> Tick:
    amount = dice_in(match["amount"]) or Amount(int(match["amount"]))
    if not (amount.dice or 1 <= amount.adds <= limits.POINTS):
        raise Refusal(say("{verb} takes from 1 to {most:,} points, or dice", verb=match["verb"], most=limits.POINTS))
    heals = match["verb"] == "heals"
    where = match["where"].split()
    damage = where.pop(0) if where and where[0] in anatomy.damage_types and not heals else ""
    part = anatomy.part_named(" ".join(where)) if where else ""
    every = 0 if match["time"] in ("round", "turn", "1 round") else read_seconds(match["time"])
    return Tick(amount=amount, heals=heals, part=part, every=every, damage=damage)


def read_seconds(text: str) -> int:
    """Returns the length of a time like `10min`, `1 hour` or plain `minute`."""
    written = "".join(text.split())
    seconds = seconds_in(written if written[:1].isdigit() else f"1{written}")
    if seconds is None:
        raise Refusal(say("{typed} is not a time like 30s, 10min, 8h or 3d", typed=quoted(text)))
    if not 1 <= seconds <= limits.SECONDS:
        raise Refusal(say("A time must be from 1 second to {most:,} days", most=limits.SECONDS // DAY))
    return int(seconds)


def read_lasting(value: object) -> Lasting:
    """Reads a number of rounds, or a time. Nothing, or 0, lasts until it is lifted."""
    text = values.text(value).lower()
    if match := re.fullmatch(_ROUNDS, text or "0"):
        return Lasting(rounds=int(match[1]))
    return Lasting(seconds=read_seconds(text))


def time_text(seconds: int) -> str:
    """Returns a time as it can be typed, in the largest unit that it is a whole number of."""
    units = {"w": WEEK, "d": DAY, "h": HOUR, "min": MINUTE, "s": 1}
    return next(f"{seconds // size}{unit}" for unit, size in units.items() if seconds % size == 0)


def lasting_text(lasting: Lasting) -> int | str:
    return time_text(lasting.seconds) if lasting.seconds else lasting.rounds


def effect_text(effect: Effect) -> str:
    """Returns the parts that read back to the effect."""
    parts = [f"{getattr(effect, figure):+} {figure}" for figure in FIGURES if getattr(effect, figure)]
    parts += map(_tick_text, effect.ticks)
    if effect.helpless:
        parts.append("helpless")
    return ", ".join(parts)


def _tick_text(tick: Tick) -> str:
    words = (
        "heals" if tick.heals else "hurts",
        str(tick.amount).translate(PLAIN_SIGNS),
        tick.damage,
        tick.part.replace("_", " "),
        "every",
        time_text(tick.every) if tick.every else "round",
    )
    return " ".join(filter(None, words))
