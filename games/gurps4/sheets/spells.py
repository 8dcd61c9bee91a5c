"""The keys of a spell, and filling in what a sheet leaves out from the campaign's own spells and the stock."""

import re
from collections.abc import Iterable, Mapping
from typing import get_args

from campaigns.sheets import schema, values
from campaigns.sheets.effect_text import Anatomy, effect_text, read_effect, read_seconds, time_text
from campaigns.sheets.schema import Items, Leaf, Node, Raw, Table
from engine import limits
from engine.refusal import Refusal
from engine.text import PLAIN_SIGNS, fold
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.spells import Spell, SpellClass, Written
from games.gurps4.sheets import attacks, doses
from games.gurps_common.damage import TYPES, parse_marked_damage

VARIES = "varies"
ALL = "all"
_MOST_ENERGY = 1_000
_USUAL_RANGE = "25/50"
_WHAT_IT_DOES = ("damage", "heals", "does", "gives")
_COST = re.compile(r"(?P<least>\d{1,4})(?:(?:-|to)(?P<most>\d{1,4}|(?:(?P<times>\d)x)?magery))?", re.ASCII)
_MAGERY = r"(?:magery|power investiture)\D*(\d{0,2})"
_ANYONE = Anatomy(lambda words: words.replace(" ", "_"), set(TYPES.values()))
_SKILLS_TO_STRIKE = {
    "missile": ("Innate Attack (Projectile)", "Innate Attack"),
    "jet": ("Innate Attack (Beam)", "Innate Attack"),
    "melee": ("Karate", "Brawling", "DX"),
}


def _compact(value: object) -> str:
    return "".join(values.text(value).lower().translate(PLAIN_SIGNS).split())


def _cost(value: object) -> int | str:
    """Reads a figure, a range like `1-4` or `1-Magery`, or `varies`."""
    text = _compact(value)
    match = _COST.fullmatch(text)
    if match is None and text != VARIES:
        raise Refusal(f'needs a figure, a range like "1-4", or "{VARIES}", not {values.described(value)}')
    if match and match["most"] and match["most"].isdecimal() and int(match["most"]) < int(match["least"]):
        raise Refusal(f"needs its least figure first, not {values.described(value)}")
    return values.whole(text, 0, _MOST_ENERGY) if text.isdecimal() else text.replace("to", "-")


def _time(value: object) -> int | str:
    """Reads a number of seconds, or a time like `5min`."""
    text = _compact(value)
    return values.whole(text, 1, limits.POINTS) if text.isdecimal() else time_text(read_seconds(text))


def _upkeep(value: object) -> int | str:
    text = _compact(value)
    if text in ("half", "same"):
        return text
    if not text.isdecimal():
        raise Refusal(f"needs a figure, half or same, not {values.described(value)}")
    return values.whole(text, 0, _MOST_ENERGY)


def _healing(value: object) -> int | str:
    return ALL if _compact(value) == ALL else values.whole(value, 1, limits.POINTS)


def _parts(value: object) -> str:
    return effect_text(read_effect(values.text(value), _ANYONE))


_FIGURES: dict[str, Node] = {
    "class": schema.choice("How it is cast", get_args(SpellClass)),
    "cost": Leaf("Its energy: 3, a range like 1-4, or varies. A missile's is for each second", _cost, VARIES),
    "per": schema.whole("The energy for each count of its figures, where the cost is a range", 1, _MOST_ENERGY, "1"),
    "time": Leaf("The seconds that it takes to cast, or a time like 5min", _time, "1"),
    "lasts": Leaf("How long it runs, like 1min", _time),
    "maintain": Leaf("The upkeep for each further span: a figure, half or same", _upkeep),
    "resist": Leaf("What its subject resists with, like HT or Will", doses.read_resistance),
    "damage": Leaf("Like 1d burn", lambda value: str(parse_marked_damage(values.text(value)))),
    "heals": Leaf("The hit points that it gives back, or all", _healing),
    "does": Leaf("Its effect, like +1 defense", _parts),
    "gives": Leaf("A named effect, like asleep", lambda value: values.name(value).lower()),
    "skill": Leaf("What a missile is thrown with, or a touch made with", attacks.read_level),
    "acc": schema.whole("A missile's bonus for aiming", 0, 99),
    "range": attacks.ATTACK.fields["range"],
    "notes": Leaf("What the rules do not cover", lambda value: " ".join(values.text(value).split())),
}
_NAME = Leaf("What follows cast. A common spell's name brings its figures", values.name)
SPELL = Table(
    "A spell",
    {"name": _NAME, "level": schema.whole("What it is rolled against", 0, 99, ""), **_FIGURES},
    required=("name", "level"),
)


def _name_and_level(text: str) -> Raw:
    """Reads `Fireball 15` or `Fireball-15`."""
    match = re.fullmatch(r"(.+?)[\s:-]+(\d{1,2})", text.strip())
    return {"name": match[1], "level": int(match[2])} if match else {"name": text}


OF_A_SHEET = Items("A spell's name and level, like Fireball 15", SPELL, _name_and_level)
OF_A_CAMPAIGN = Items(
    "What a spell does in this campaign, for sheets that do not say",
    Table("A spell", {"name": _NAME, **_FIGURES}, required=("name",)),
    lambda name: {"name": name},
)


def _filled_in(own: Raw, usual: Raw) -> Raw:
    """Returns a spell's keys with those that it lacks. What it does is all its own, or all borrowed."""
    if any(key in own for key in _WHAT_IT_DOES):
        usual = {key: value for key, value in usual.items() if key not in (*_WHAT_IT_DOES, "per")}
    return usual | own


def _seconds(written: int | str) -> int:
    return written if isinstance(written, int) else read_seconds(written)


def _costs(written: int | str, sheet: Sheet) -> tuple[int, int] | tuple[None, None]:
    match = _COST.fullmatch(str(written))
    if match is None:
        return None, None
    least = int(match["least"])
    most = match["most"] or match["least"]
    if most.isdecimal():
        return least, int(most)
    mageries = [int(found[1] or 0) for trait in sheet.traits if (found := re.match(_MAGERY, trait, re.IGNORECASE))]
    return least, max(least, max(mageries, default=0) * int(match["times"] or 1))


def _skill_to_strike(sheet: Sheet, sort: str) -> str:
    own = (sheet.skill_named(name) for name in _SKILLS_TO_STRIKE.get(sort, ("DX",)))
    return next(filter(None, own), "DX-4")


def build_spell(data: Raw, sheet: Sheet, of_the_campaign: Iterable[Written], stock: Mapping[str, Raw]) -> Spell:
    """Builds a spell of that sheet from its own keys, the campaign's for its name, and the stock's."""
    name = fold(data["name"])
    house = next((each for each in map(dict, of_the_campaign) if fold(str(each["name"])) == name), {})
    keys = _filled_in(data, _filled_in(house, stock.get(name, {})))
    sort = keys.get("class", "regular")
    if sort in _SKILLS_TO_STRIKE and (keys.get("does") or keys.get("heals")):
        raise Refusal(f"is a {sort} spell, which can have damage and gives, but not does or heals")
    least, most = _costs(keys.get("cost", VARIES), sheet)
    skill = keys.get("skill", _skill_to_strike(sheet, sort))
    sheet.level(skill)
    reach = attacks.range_fields(keys.get("range", _USUAL_RANGE), sheet.scores["ST"]) if sort == "missile" else {}
    heals = keys.get("heals", 0)
    return Spell(
        name=data["name"],
        level=data.get("level", 0),
        sort=sort,
        least_cost=least,
        most_cost=most,
        per=keys.get("per", 1),
        seconds=_seconds(keys.get("time", 1)),
        lasts=_seconds(keys.get("lasts", 0)),
        upkeep=keys.get("maintain"),
        resist=keys.get("resist", ""),
        damage=keys.get("damage", ""),
        heals=limits.POINTS if heals == ALL else heals,
        does=read_effect(keys["does"], _ANYONE) if keys.get("does") else None,
        gives=keys.get("gives", ""),
        skill=skill,
        acc=keys.get("acc", 0),
        notes=keys.get("notes", ""),
        written=tuple(data.items()),
        **reach,
    )
