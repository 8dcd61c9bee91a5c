"""The keys of a Fusion sheet and of its house rules."""

from typing import Any

from campaigns.sheets import schema
from campaigns.sheets.schema import Items, KeyPath, Leaf, Named, Node, Problem, Raw, Table
from campaigns.sheets.sheet_format import character_table
from campaigns.sheets.values import entries, text
from engine.text import clean
from games.fusion.rules.body import PARTS
from games.fusion.rules.sheet import ATTRIBUTES, SKILLS, SPECIALTIES
from games.fusion.sheets import gear
from games.fusion.sheets.words import FATE_WORDS, PART_WORDS, SHEET_KEYS, TRAITS

MOST_FATE = 999
_RATING = schema.whole("0 to 6", 0, 6)


def _by_name(name: str) -> Raw:
    return {"name": name}


def _line(value: object) -> str:
    return clean(text(value))


class _ArmorByPart(Named):
    """Armor as a table of parts, or else as a list of stock pieces, like `wears`."""

    def _read(self, value: object, path: KeyPath, problems: list[Problem]) -> Any:
        if isinstance(value, list | str):
            return [_line(name) for name in entries(value)]
        return super()._read(value, path, problems)


CHARACTER = character_table(
    {
        "attributes": Named(
            "STY is strength, SMI agility, KOO coordination and UDH endurance", _RATING, ATTRIBUTES, TRAITS
        ),
        "skills": Named("What they have learned", _RATING, SKILLS, TRAITS),
        "specialties": Named("Added to a pool; a weapon's specialty is its name", _RATING, SPECIALTIES, TRAITS),
        "martial_arts": Named("Specialties that add nothing to an attack", _RATING, ()),
        "weapons": Items("A stock name such as pistol, or any name to describe your own", gear.WEAPON, _by_name),
        "wears": schema.names("Stock armor, like vest, helmet; it is added to the parts below"),
        "left_handed": schema.flag("The left arm is the weapon arm"),
        "status": schema.whole("Wealth, fame and influence, for the GM to weigh", -99, 99),
        "fate": Table(
            "Fate",
            {
                "good": schema.whole("Good fate points, which can be spent", 0, MOST_FATE),
                "bad": schema.whole("Bad fate points", 0, MOST_FATE),
                "good_traits": schema.names("Good fate traits, with commas between", _line),
                "bad_traits": schema.names("Bad fate traits, with commas between", _line),
            },
            FATE_WORDS,
        ),
        "wounds": Named(
            "Damage taken and treated", schema.whole("Points of damage", 0, 12), PARTS, PART_WORDS, closed=True
        ),
        "armor": _ArmorByPart(
            "Armor by part",
            Leaf("Soak dice, and grades easier: 2, or 2 easier 1", gear.read_protection, "0"),
            PARTS,
            PART_WORDS,
            closed=True,
        ),
    },
    SHEET_KEYS,
)
OPTIONS = Table(
    "House rules",
    {
        "fumble_spoils_success": schema.flag("A roll that both succeeds and fumbles only fumbles"),
        "range_steps": schema.choice(
            "A grade harder at each multiple of the range, or at each doubling", ("multiples", "doubling")
        ),
        "head_and_torso_hinder": schema.flag(
            "A hurt head hinders every action, a hurt torso every physical one", "yes"
        ),
        "healing": schema.choice(
            "By time since the wound, or at 06:00 daily, on Mondays and on the 1st", ("elapsed", "calendar")
        ),
        "ammunition": schema.flag("Count the shots of weapons that have a magazine"),
        "treatment": schema.choice(
            "In a fight, treatment is rolled at once, or declared like any action", ("now", "action")
        ),
    },
)
GEAR: dict[str, Node] = {
    "weapons": Items(
        "Adds to the stock weapons, or replaces one by name, for sheets made from now on", gear.WEAPON, _by_name
    ),
    "armor": Items("Adds to the stock armor, or replaces a piece by name", gear.ARMOR, _by_name),
}
