"""The keys of a GURPS sheet and of its house rules."""

import re
from contextlib import suppress
from typing import get_args

from campaigns.sheets import schema, values
from campaigns.sheets.schema import Items, Leaf, Named, Raw, Table
from campaigns.sheets.sheet_format import character_table
from engine import limits
from engine.refusal import Refusal
from engine.text import quoted, with_suggestion
from games.gurps_common.damage import parse_damage
from games.gurps_common.sheet_values import plain_dice
from games.rabbits.rules.body import LEGS, known_part
from games.rabbits.rules.sheet import ATTRIBUTES, Shape

MOST = 1_000
_ONLY_A_NUMBER = re.compile(r"[\d\s.,+−-]*")
_DEFAULT = re.compile(r"\w+[+-]\d+|DX|dx")
"""A level that is written as a default, like `Brawling-1`."""


def _level(value: object) -> int | str:
    """Reads a skill's level: a number, or a default as text."""
    if isinstance(value, str) and not _ONLY_A_NUMBER.fullmatch(value):
        return " ".join(values.text(value).split())[: limits.LINE]
    return values.whole(value, -99, MOST)


def _damage(value: object) -> str:
    return str(parse_damage(values.text(value)))


def _leg(value: object) -> str:
    written = values.name(value)
    part = known_part(written)
    if part not in LEGS:
        raise Refusal(with_suggestion(f"{quoted(written)} is not one of the legs", written, LEGS))
    return part


def attack_in_words(text: str) -> Raw:
    """Reads `bite 14 1d-2 cut`, `rip Brawling-1 sw+1` or a bare name."""
    words = text.split()
    for position in range(1, len(words) - 1):
        skill = words[position]
        damage = " ".join(words[position + 1 :])
        if skill.isdigit() or _DEFAULT.fullmatch(skill):
            with suppress(Refusal):
                parse_damage(damage)
                return {"name": " ".join(words[:position]), "skill": skill, "damage": damage}
    return {"name": text}


_ATTACK = Table(
    "An attack",
    {
        "name": Leaf("The verb that makes it; claw, bite, kick or cuff replaces the usual one", values.name),
        "skill": Leaf("A level, or a default like DX-2 or Bun Fu-1", _level, "DX"),
        "damage": Leaf("Like 1d-2, thr-1 cut, sw+2, 3dx2, 1d+2(2) pi+ or 3", _damage, "thr"),
        "kick": schema.flag("After a miss, roll or fall"),
    },
    {"navn": "name", "level": "skill", "skade": "damage"},
    required=("name",),
)
_LONG_NAMES = {"strength": "ST", "dexterity": "DX", "intelligence": "IQ", "health": "HT"}

CHARACTER = character_table(
    {
        "attributes": Named(
            "10 is the average rabbit",
            schema.whole("An attribute", 0, MOST, "10"),
            ATTRIBUTES,
            _LONG_NAMES,
            closed=True,
        ),
        "skills": Named("Skills", Leaf("A level, or a default like IQ-5 or Bun Fu-2", _level), ()),
        "attacks": Items(
            "A name, or all of it: rip 13 sw+1. Everyone has claw, bite, kick, cuff", _ATTACK, attack_in_words
        ),
        "pd": schema.whole("Passive defense: added to every defense roll", 0, limits.POINTS),
        "dr": schema.whole("Damage resistance: taken off every hit", 0, limits.POINTS),
        "combat_reflexes": schema.flag("+1 to Dodge and +2 to Fear checks"),
        "composure": schema.whole("Added to Fear checks", -99, 99),
        "will": schema.whole("Strong Will less Weak Will, added to Will checks", -99, 99),
        "carnivore": schema.flag("Meeting it calls for a Fear check"),
        "handles": schema.names("Kinds of carnivore that it does not fear, with commas between"),
        "hp": schema.whole("Full hit points; HT unless told", 1, limits.POINTS, ""),
        "speed": schema.number("Basic Speed; (DX + HT) / 4 unless told", MOST),
        "move": schema.whole("Speed rounded down unless told", 0, limits.POINTS, ""),
        "dodge": schema.whole("Move, +1 with Combat Reflexes, unless told", 0, limits.POINTS, ""),
        "thrust": Leaf("From ST unless told", plain_dice),
        "swing": Leaf("From ST unless told", plain_dice),
        "wounds": schema.whole("Hit points lost", 0, 1_000 * limits.POINTS),
        "crippled": schema.names("Legs that are crippled until hit points are full, like left hindleg", _leg),
        "shape": schema.choice("How its body is drawn, and what its limbs are called", get_args(Shape)),
    },
    {
        "hit points": "hp",
        "max hp": "hp",
        "basic speed": "speed",
        "basic move": "move",
        "passive defense": "pd",
        "defense": "pd",
        "damage resistance": "dr",
        "attack": "attacks",
        "angreb": "attacks",
    },
)
OPTIONS = Table(
    "House rules",
    {
        "seventeen": schema.choice(
            "17 is critical under a target of 16 (book), or from 16 up (as-written)", ("book", "as-written")
        ),
        "initiative": schema.choice("Roll initiative once a fight, or anew every round", ("once", "every-round")),
        "escape": schema.choice("Whoever flees is gone (free), or must outrun a chaser (chase)", ("free", "chase")),
        "locations": schema.choice(
            "A named place is only counted (tally), or is harder to hit and can be crippled (effects)",
            ("tally", "effects"),
        ),
        "recovery": schema.choice("Time heals nobody (none), or 1 a day on a roll of HT (daily)", ("none", "daily")),
    },
)
