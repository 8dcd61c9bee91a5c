"""Effects: the consequences of a condition, whether a trait, a spell, a poison or the GM gave it (T20)."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal, get_args

from engine.amounts import Amount
from engine.modifiers import Modifier
from engine.value import Value

Figure = Literal["attack", "defense", "check", "damage", "armor", "move"]
"""What an effect can add to or take from."""
ENCHANTED = "enchanted"
FIGURES: tuple[Figure, ...] = get_args(Figure)


class Tick(Value, frozen=True, kw_only=True):
    """Harm or healing that comes again and again."""

    amount: Amount
    heals: bool = False
    part: str = ""
    every: int = 0
    """The seconds from one to the next, or 0 for every round."""
    damage: str = ""
    """A type of damage, in a game where that meets armor. Without one, the harm is as from `hurt`."""
    due: datetime | None = None
    """When the next one comes, once the effect has been given."""


class Lasting(Value, frozen=True):
    """How long an effect lasts: some rounds, some time, or with neither until it is lifted."""

    rounds: int = 0
    seconds: int = 0


class Effect(Value, frozen=True, kw_only=True):
    """What a condition does to whoever has it."""

    attack: int = 0
    defense: int = 0
    check: int = 0
    damage: int = 0
    armor: int = 0
    move: int = 0
    helpless: bool = False
    """They keep their turn, but can only wait and make no active defense."""
    idle: bool = False
    """They can only wait, but still defend."""
    fells: bool = False
    painful: bool = False
    """Its figures depend on how well they bear pain."""
    ended_by_injury: bool = False
    recovery: str = ""
    """For a stun, what is rolled to shake it off, like `HT-2`. Such an effect ends with the fight."""
    ticks: tuple[Tick, ...] = ()
    ends_at: datetime | None = None
    source: int = 0
    """Who gave it, if a fighter did."""
    is_spell: bool = False
    """It is named after the spell that it is, and not for what it makes of its bearer."""
    is_secret: bool = False
    """Players know it only as ENCHANTED."""


class NamedEffect(Value, frozen=True):
    """An effect that a campaign or a game has defined, so that its name is enough to give it (T21)."""

    name: str
    effect: Effect
    lasts: Lasting = Lasting()


def public_name(name: str, effect: Effect | None) -> str:
    """Returns what players call a condition with that effect."""
    return ENCHANTED if effect and effect.is_secret else name


def modifiers(effects: Mapping[str, Effect], figure: Figure) -> list[Modifier]:
    """Returns what each of someone's effects adds to that figure, under the effect's name."""
    if not effects:
        return []
    amounts = ((public_name(name, effect), getattr(effect, figure)) for name, effect in effects.items())
    return [Modifier("effect", amount, name) for name, amount in amounts if amount]


def total(effects: Mapping[str, Effect], figure: Figure) -> int:
    """Returns what all of someone's effects add to that figure."""
    if not effects:
        return 0
    return sum(getattr(effect, figure) for effect in effects.values())


def is_helpless(effects: Mapping[str, Effect]) -> bool:
    return bool(effects) and any(effect.helpless for effect in effects.values())
