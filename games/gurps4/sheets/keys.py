"""The keys of a fourth-edition sheet and of its house rules."""

import re

from campaigns.sheets import schema, values
from campaigns.sheets.schema import Items, Leaf, Named, Table
from campaigns.sheets.sheet_format import character_table
from engine import limits
from engine.refusal import Refusal
from engine.text import clean
from games.gurps4.rules.sheet import ATTRIBUTES
from games.gurps4.sheets import anatomy, attacks, spells
from games.gurps4.sheets.attacks import MOST
from games.gurps_common.sheet_values import plain_dice

LONGEST_TRAIT = 200
MOST_PARTS = 60
_LONG_NAMES = {"strength": "ST", "dexterity": "DX", "intelligence": "IQ", "health": "HT"}


def _tidied_trait(entry: object) -> str:
    words = clean(values.text(entry)).split()
    return " ".join(words)[:LONGEST_TRAIT].strip()


def _traits(value: object) -> list[str]:
    """Reads a list of traits. In one line, a comma inside parentheses belongs to the trait."""
    if isinstance(value, str) and not value.lstrip().startswith("["):
        value = re.findall(r"(?:\([^()]*\)|[^,;])+", values.text(value))
    written = values.entries(value)
    if len(written) > schema.MOST_ENTRIES:
        raise Refusal(f"has more than the limit of {schema.MOST_ENTRIES} entries")
    return list(filter(None, map(_tidied_trait, written)))


def _stated(help: str, low: int = 0) -> Leaf:
    """Returns the key for a figure that is worked out unless the sheet states it."""
    return schema.whole(help, low, limits.POINTS, "")


CHARACTER = character_table(
    {
        "attributes": Named(
            "10 is average", schema.whole("An attribute", 0, MOST, "10"), ATTRIBUTES, _LONG_NAMES, closed=True
        ),
        "skills": Named("Skills", Leaf("A level, or a default like DX-4", attacks.read_level), ()),
        "attacks": Items(
            "A stock name such as sword, or all of it: bite 12 1d-1 cut. Everyone has punch and kick",
            attacks.ATTACK,
            attacks.attack_in_words,
        ),
        "shield": Table(
            "A shield",
            {
                "skill": Leaf("The level or the skill that it blocks with", attacks.read_level),
                "db": schema.whole("Its bonus to every defense", 0, 9),
                "uses": attacks.hands("The arm that carries it", "left"),
            },
        ),
        "body": Items(
            "A hit-location table of its own; a person's unless told",
            anatomy.PART,
            lambda name: {"name": name},
            MOST_PARTS,
            unique=False,
        ),
        "traits": Leaf("Like Combat Reflexes, Hard to Kill 2, Injury Tolerance (Unliving)", _traits),
        "in_hand": schema.names("The weapons with which a fight is begun; the first unless told"),
        "spells": spells.OF_A_SHEET,
        "reserve": schema.whole("An energy reserve, which pays for spells before fatigue points do", 0, limits.POINTS),
        "dr": Leaf("One figure, or by place and type: 2, torso 5, torso cr 2, arms 1", anatomy.read_dr, "0"),
        "sm": schema.whole("Size modifier: 0 for a person", -30, 30),
        "encumbrance": schema.whole("From 0 (none) to 4 (extra-heavy)", 0, 4),
        "hp": _stated("Full hit points; ST unless told", 1),
        "fp": _stated("Full fatigue points; HT unless told, and 0 for those who never tire"),
        "will": _stated("IQ unless told"),
        "per": _stated("IQ unless told"),
        "speed": schema.number("Basic Speed; (DX + HT) / 4 unless told", MOST),
        "move": _stated("The final figure; from Speed and encumbrance unless told"),
        "dodge": _stated("The final figure; from Speed, encumbrance, traits and shield unless told"),
        "block": _stated("The final figure; from the shield's skill unless told"),
        "thrust": Leaf("From ST unless told", plain_dice),
        "swing": Leaf("From ST unless told", plain_dice),
        "wounds": schema.whole("Hit points lost", 0, 1_000 * limits.POINTS),
        "fatigue": schema.whole("Fatigue points lost", 0, 2 * limits.POINTS),
        "crippled": schema.names("Crippled places, like right arm", anatomy.part_name),
    },
    {
        "hit points": "hp",
        "max hp": "hp",
        "max fp": "fp",
        "fatigue points": "fp",
        "perception": "per",
        "basic speed": "speed",
        "basic move": "move",
        "size": "sm",
        "damage resistance": "dr",
        "attack": "attacks",
        "weapons": "attacks",
        "trait": "traits",
        "spell": "spells",
        "energy reserve": "reserve",
        "advantages": "traits",
    },
)
OPTIONS = Table(
    "House rules",
    {
        "locations": schema.choice("Where an attack lands when it names no place", ("torso", "random")),
        "extras": schema.choice(
            "At 0 HP, copies of a template roll like anyone, or simply drop; with crowds, a lone one rolls",
            ("roll", "drop", "crowds"),
        ),
        "tech_level": schema.whole("Sets what first aid heals", 0, 12, "8"),
        "book": schema.choice("With full, more traits count and the rules are closer to the book", ("core", "full")),
        "hands": schema.flag("Only what is in hand attacks, parries and blocks"),
    },
)
