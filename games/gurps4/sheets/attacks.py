"""Attacks as a file gives them: in full, in a few words, or by the name of stock."""

import re

import msgspec

from campaigns.sheets import schema, values
from campaigns.sheets.schema import Leaf, Raw, Table
from engine import limits
from engine.refusal import Refusal
from engine.text import fold, quoted
from games.gurps4.rules.sheet import Attack
from games.gurps4.sheets import doses
from games.gurps_common.damage import parse_marked_damage

MOST = 1_000
MOST_PARRY_BONUS = 5
FARTHEST = 1_000_000
WIDEST = 1_000
_SKILL_IN_ONE_WORD = r"\d+|\w+[+-]\d+|DX|dx"
YARDS = r"x?(?:\d{1,7}(?:\.\d{1,3})?|\.\d{1,3})"
_WITHOUT_RANGE = {"acc": 0, "rof": 1, "thrown": False, "shots": 0, "cone": 0}
_UNARMED: dict[str, Raw] = {"punch": {"uses": "either", "unarmed": True}, "kick": {"uses": "none", "unarmed": True}}


def read_level(value: object) -> int | str:
    """Reads a level, which is either a figure or a default like `DX-4`."""
    if isinstance(value, str) and not re.fullmatch(r"[\d\s.,+−-]*", value):
        return " ".join(values.text(value).split())[: limits.LINE]
    return values.whole(value, -99, MOST)


def _compact(value: object) -> str:
    return "".join(values.text(value).lower().replace("−", "-").replace("–", "-").replace("×", "x").split())


def _parry(value: object) -> str:
    if value is False or _compact(value) in ("no", "none", "-", ""):
        return "no"
    text = _compact(value)
    match = re.fullmatch(r"([+-]?\d\d?)?([uf]{0,2})", text, re.ASCII)
    if not match:
        raise Refusal(f"needs the weapon's bonus to parry, like 0, -1, 0U or 0F, or no; not {values.described(value)}")
    bonus = int(match[1] or 0)
    if bonus > MOST_PARRY_BONUS:
        raise Refusal(f"is the weapon's bonus, like 0 or 0U; a whole Parry of {bonus} goes under final_parry")
    return f"{bonus}{match[2].upper()}"


def _range(value: object) -> str:
    without_thousands = re.sub(r",(?=\d{3}(?!\d))", "", _compact(value))
    text = without_thousands.replace(",", ".").removeprefix("-/")
    if not re.fullmatch(rf"(?:{YARDS}/)?{YARDS}", text, re.ASCII) or not float(text.split("/")[-1].lstrip("x")):
        raise Refusal(f"needs yards like 150/1800 (half damage/greatest), 20 or x10/x15, not {values.described(value)}")
    return text


def _rate_of_fire(value: object) -> str | int:
    match = re.fullmatch(r"([1-9]\d{0,2})(?:x([1-9]\d{0,2}))?", _compact(value), re.ASCII)
    if not match:
        raise Refusal(f"needs shots a turn like 3, or shells and pellets like 3x9, not {values.described(value)}")
    return match[0] if match[2] else int(match[1])


def _damage(value: object) -> str:
    return str(parse_marked_damage(values.text(value)))


def _figure(help: str, low: float, high: float, default: str = "0") -> Leaf:
    """Returns the key for a number that is usually whole."""

    def read(value: object) -> float:
        figure = round(values.number(value, low, high), 3)
        return int(figure) if figure == int(figure) else figure

    return Leaf(help, read, default)


def _reach(value: object) -> str:
    text = _compact(value).upper()
    if not re.fullmatch(r"(?:C|\d{1,3})(?:[,-](?:C|\d{1,3}))*\*?", text, re.ASCII):
        raise Refusal(f"needs yards like 1, C,1 or 1-2, not {values.described(value)}")
    return text


def hands(help: str, usual: str) -> Leaf:
    """Returns the key for the arms that something takes."""
    return schema.choice(help, dict.fromkeys((usual, "right", "left", "both", "either", "none")))


ATTACK = Table(
    "An attack",
    {
        "name": Leaf("The verb that makes it. A stock name brings the stock figures", values.name),
        "skill": Leaf("A level, or a skill like Broadsword or DX-2", read_level, "DX"),
        "damage": Leaf("Like sw+1 cut, 2d(2) pi+ or 4d cr ex [2d]", _damage, "thr cr"),
        "weapon": Leaf("Attacks of one weapon share its parries and shots; its own name unless told", values.name),
        "parry": Leaf("The weapon's bonus to parry: 0, -1, 0U (unbalanced), 0F (fencing) or no", _parry, "no"),
        "final_parry": schema.whole("The whole Parry, with every bonus; from the skill unless told", 0, MOST, ""),
        "range": Leaf("Yards, half damage/greatest: 150/1800, or x10/x15 of ST. Melee without it", _range),
        "acc": schema.whole("The bonus for aiming", 0, 99),
        "rof": Leaf("Shots a turn; 3x9 is three shells of nine pellets", _rate_of_fire, "1"),
        "rcl": _figure("The margin that each further hit takes", 0.5, 99, "1"),
        "bulk": Leaf("The penalty for shooting on the move", lambda v: -abs(values.whole(v, -99, 99)), "0"),
        "shots": schema.whole("The shots that it holds; 0 never runs out", 0, limits.POINTS),
        "reload": schema.whole("The Ready turns that reloading takes", 1, limits.POINTS, "1"),
        "thrown": schema.flag("It can be blocked, and parried at -1"),
        "blockable": schema.flag("It can be blocked, as an arrow can"),
        "uses": hands("The arms that it needs", "right"),
        "swung": schema.flag("It is a swing, though its damage is written as plain dice"),
        "unarmed": schema.flag("Its parry is one of bare hands"),
        "natural": schema.flag("It is part of the body, and needs nothing in hand"),
        "reach": Leaf("Yards in melee, like C,1 or 1-2", _reach, "1"),
        "short": Leaf("A short name to type and to show", values.name),
        "notes": Leaf("What the rules do not cover; shown when it is made", lambda v: " ".join(values.text(v).split())),
        "counts_as": schema.names("What it is to a Vulnerability, like silver"),
        "beam": schema.flag("It is a tight beam, which can burn the vitals or an eye"),
        "cost": schema.whole("The fatigue points that each use takes", 0, MOST),
        "area": _figure("It catches whoever is less than so many yards from its center", 0, WIDEST),
        "cone": _figure("It is a cone, so many yards wide at its greatest range", 0, WIDEST),
        "linked": Leaf("A second blow to the same place, like 1d burn", doses.read_second_damage),
        **doses.AFFLICTION_KEYS,
        "ignores_dr": schema.flag("DR does not help to resist it"),
        "follow_up": doses.FOLLOW_UP,
    },
    {"level": "skill", "accuracy": "acc", "rate of fire": "rof", "recoil": "rcl"},
    required=("name",),
)


def _is_damage(text: str) -> bool:
    try:
        parse_marked_damage(text)
    except Refusal:
        return False
    return True


def attack_in_words(text: str) -> Raw:
    """Reads `bite 14 1d-2 cut`, `rip Brawling-1 sw+1`, `pistol 12` or a bare name."""
    words = text.split()
    for position in range(1, len(words) - 1):
        skill = words[position]
        damage = " ".join(words[position + 1 :])
        if re.fullmatch(_SKILL_IN_ONE_WORD, skill) and _is_damage(damage):
            return {"name": " ".join(words[:position]), "skill": skill, "damage": damage}
    if len(words) > 1 and re.fullmatch(r"\d\d?", words[-1], re.ASCII):
        return {"name": " ".join(words[:-1]), "skill": words[-1]}
    return {"name": text}


def _yards(written: str, strength: int) -> float:
    """Reads a distance, which with an `x` is a multiple of ST."""
    yards = float(written.lstrip("x"))
    return yards * max(1, strength) if "x" in written else yards


def range_fields(written: str, strength: int) -> Raw:
    half_text, _, greatest_text = written.rpartition("/")
    half = _yards(half_text, strength) if half_text else 0
    greatest = _yards(greatest_text, strength)
    if half > greatest:
        raise Refusal(f"the range {quoted(written)} has half damage beyond its greatest; put the smaller first")
    return {"half_range": round(min(FARTHEST, half), 3), "max_range": round(min(FARTHEST, greatest), 3)}


def is_affliction(data: Raw) -> bool:
    return "resist" in data or "gives" in data


def _with_doses(data: Raw) -> Raw:
    """Returns an attack's keys with its affliction and its follow-up built."""
    fields = {key: value for key, value in data.items() if key not in doses.AFFLICTION_KEYS}
    if follow_up := fields.pop("follow_up", None):
        fields["follow_up"] = doses.build_follow_up(follow_up)
    if not is_affliction(data):
        if "lasts" in data or data.get("ignores_dr"):
            raise Refusal('has lasts or ignores_dr, which are for an affliction; add resist, like "HT-2"')
        return fields
    if data.get("damage", "0") != "0":
        raise Refusal("has damage beside resist or gives; what comes after a wound goes under follow_up")
    affliction = doses.build_dose({key: data[key] for key in doses.AFFLICTION_KEYS if key in data})
    return fields | {"damage": "", "affliction": affliction}


def _check_shape(fields: Raw) -> None:
    explodes = parse_marked_damage(fields.get("damage") or "0").explosive
    if sum(map(bool, (fields.get("area"), fields.get("cone"), explodes))) > 1:
        raise Refusal("can be only one of an area, a cone and an explosion")


def _usual_fields(name: str, natural: bool) -> Raw:
    """Returns what an attack is unless told otherwise."""
    return _UNARMED.get(fold(name), {"uses": "none"} if natural else {})


def build_attack(data: Raw, strength: int) -> Attack:
    fields = _usual_fields(data["name"], natural=data.get("natural", False)) | _with_doses(data)
    fields["counts_as"] = tuple(fields.get("counts_as", ()))
    _check_shape(fields)
    parry = fields.pop("parry", "0" if "final_parry" in fields else "no")
    if parry == "no":
        fields.pop("final_parry", None)
    else:
        fields |= {"parry": int(parry.rstrip("UF")), "unbalanced": "U" in parry, "fencing": "F" in parry}
    if written := fields.pop("range", ""):
        fields |= range_fields(written, strength)
    else:
        for key, usual in _WITHOUT_RANGE.items():
            if fields.get(key, usual) != usual:
                raise Refusal(f'has {key} but no range; give one like range = "100/150"')
    shells, _, pellets = str(fields.pop("rof", 1)).partition("x")
    return Attack(**fields, rof=int(shells), pellets=int(pellets or 1))


def parry_text(attack: Attack) -> str:
    text = str(attack.parry)
    if attack.unbalanced:
        text += "U"
    if attack.fencing:
        text += "F"
    return text


def yards_text(yards: float) -> str:
    return f"{yards:.3f}".rstrip("0").rstrip(".")


def range_text(attack: Attack) -> str:
    return "/".join(yards_text(yards) for yards in (attack.half_range, attack.max_range) if yards)


def rate_of_fire_text(attack: Attack) -> str:
    return f"{attack.rof}x{attack.pellets}" if attack.pellets > 1 else str(attack.rof)


def attack_raw(attack: Attack) -> Raw:
    raw: Raw = {**msgspec.to_builtins(attack), "skill": attack.skill, "damage": attack.damage}
    raw |= {key: getattr(attack, key) for key in _usual_fields(attack.name, attack.natural)}
    if attack.counts_as:
        raw["counts_as"] = list(attack.counts_as)
    if attack.follow_up:
        raw["follow_up"] = doses.dose_raw(attack.follow_up)
    if attack.affliction:
        del raw["damage"]
        raw |= doses.dose_raw(attack.affliction)
    if attack.parry is not None:
        raw["parry"] = parry_text(attack)
    if attack.max_range:
        raw["range"] = range_text(attack)
    if attack.pellets > 1:
        raw["rof"] = rate_of_fire_text(attack)
    return {key: raw[key] for key in ATTACK.fields if key in raw}
