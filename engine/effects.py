"""Effects: the consequences of a condition, whether a trait, a spell, a poison or the GM gave it (T20)."""

from collections.abc import Mapping
from typing import Literal

from engine.modifiers import Modifier
from engine.value import Value

Figure = Literal["attack", "defense", "check", "damage", "armor", "move"]
"""What an effect can add to or take from."""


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


def modifiers(effects: Mapping[str, Effect], figure: Figure) -> list[Modifier]:
    """Returns what each of someone's effects adds to that figure, under the effect's name."""
    if not effects:
        return []
    amounts = ((name, getattr(effect, figure)) for name, effect in effects.items())
    return [Modifier("effect", amount, name) for name, amount in amounts if amount]


def total(effects: Mapping[str, Effect], figure: Figure) -> int:
    """Returns what all of someone's effects add to that figure."""
    if not effects:
        return 0
    return sum(getattr(effect, figure) for effect in effects.values())


def is_helpless(effects: Mapping[str, Effect]) -> bool:
    return bool(effects) and any(effect.helpless for effect in effects.values())
