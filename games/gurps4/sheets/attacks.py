"""Attacks as a file gives them: in full, in a few words, or by the name of stock."""

import re
from contextlib import suppress

import msgspec

from campaigns.sheets import schema, values
from campaigns.sheets.schema import Leaf, Raw, Table
from engine import limits
from engine.refusal import Refusal
from engine.text import fold, quoted
from games.gurps4.rules.sheet import Attack
from games.gurps_common.damage import parse_damage

MOST = 1_000
MOST_PARRY_BONUS = 5
FARTHEST = 1_000_000
_YARDS = r"x?(?:\d{1,7}(?:\.\d{1,3})?|\.\d{1,3})"
_WITHOUT_RANGE = {"acc": 0, "rof": 1, "thrown": False, "shots": 0}
_UNARMED: dict[str, Raw] = {"punch": {"uses": "either", "unarmed": True}, "kick": {"uses": "none", "unarmed": True}}


def read_level(value: object) -> int | str:
    if isinstance(value, str) and not re.fullmatch(r"[\d\s.,+−-]*", value):
        return " ".join(values.text(value).split())[: limits.LINE]
    return values.whole(value, -99, MOST)


def _compact(value: object) -> str:
    return "".join(values.text(value).lower().replace("−", "-").replace("–", "-").replace("×", "x").split())


def _parry(value: object) -> str:
    text = _compact(value) if value is not False else "no"
    if text in ("no", "none", "-", ""):
        return "no"
    match = re.fullmatch(r"([+-]?\d\d?)?([uf]{0,2})", text, re.ASCII)
    if not match:
        raise Refusal(f"needs the weapon's bonus to parry, like 0, -1, 0U or 0F, or no; not {values.described(value)}")
    if int(match[1] or 0) > MOST_PARRY_BONUS:
        raise Refusal(f"is the weapon's bonus, like 0 or 0U; a whole Parry of {int(match[1])} goes under final_parry")
    return f"{int(match[1] or 0)}{match[2].upper()}"


def _range(value: object) -> str:
    text = re.sub(r",(?=\d{3}(?!\d))", "", _compact(value)).replace(",", ".").removeprefix("-/")
    if not re.fullmatch(rf"(?:{_YARDS}/)?{_YARDS}", text, re.ASCII) or not float(text.split("/")[-1].lstrip("x")):
        raise Refusal(f"needs yards like 150/1800 (half damage/greatest), 20 or x10/x15, not {values.described(value)}")
    return text


def _rate_of_fire(value: object) -> str | int:
    match = re.fullmatch(r"([1-9]\d{0,2})(?:x([1-9]\d{0,2}))?", _compact(value), re.ASCII)
    if not match:
        raise Refusal(f"needs shots a turn like 3, or shells and pellets like 3x9, not {values.described(value)}")
    return match[0] if match[2] else int(match[1])


def hands(help: str, usual: str) -> Leaf:
    return schema.choice(help, dict.fromkeys((usual, "right", "left", "both", "either", "none")))


ATTACK = Table(
    "An attack",
    {
        "name": Leaf("The verb that makes it. A stock name brings the stock figures", values.name),
        "skill": Leaf("A level, or a skill like Broadsword or DX-2", read_level, "DX"),
        "damage": Leaf("Like sw+1 cut, 2d+2 pi or 2d(2) pi+", lambda v: str(parse_damage(values.text(v))), "thr cr"),
        "weapon": Leaf("Attacks of one weapon share its parries and shots; its own name unless told", values.name),
        "parry": Leaf("The weapon's bonus to parry: 0, -1, 0U (unbalanced), 0F (fencing) or no", _parry, "no"),
        "final_parry": schema.whole("The whole Parry, with every bonus; from the skill unless told", 0, MOST, ""),
        "range": Leaf("Yards, half damage/greatest: 150/1800, or x10/x15 of ST. Melee without it", _range),
        "acc": schema.whole("The bonus for aiming", 0, 99),
        "rof": Leaf("Shots a turn; 3x9 is three shells of nine pellets", _rate_of_fire, "1"),
        "rcl": schema.whole("The margin that each further hit takes", 1, 99, "1"),
        "bulk": Leaf("The penalty for shooting on the move", lambda v: -abs(values.whole(v, -99, 99)), "0"),
        "shots": schema.whole("The shots that it holds; 0 never runs out", 0, limits.POINTS),
        "reload": schema.whole("The Ready turns that reloading takes", 1, limits.POINTS, "1"),
        "thrown": schema.flag("It can be blocked, and parried at -1"),
        "blockable": schema.flag("It can be blocked, as an arrow can"),
        "uses": hands("The arms that it needs", "right"),
        "swung": schema.flag("It is a swing, though its damage is written as plain dice"),
        "unarmed": schema.flag("Its parry is one of bare hands"),
    },
    {"level": "skill", "accuracy": "acc", "rate of fire": "rof", "recoil": "rcl"},
    required=("name",),
)


def attack_in_words(text: str) -> Raw:
    """`bite 14 1d-2 cut`, `rip Brawling-1 sw+1`, `pistol 12` or a bare name."""
    words = text.split()
    for start in range(2, len(words)):
        with suppress(Refusal):
            parse_damage(damage := " ".join(words[start:]))
            if re.fullmatch(r"\d+|\w+[+-]\d+|DX|dx", words[start - 1]):
                return {"name": " ".join(words[: start - 1]), "skill": words[start - 1], "damage": damage}
    if len(words) > 1 and re.fullmatch(r"\d\d?", words[-1], re.ASCII):
        return {"name": " ".join(words[:-1]), "skill": words[-1]}
    return {"name": text}


def build_attack(data: Raw, strength: int) -> Attack:
    fields = {**_UNARMED.get(fold(data["name"]), {}), **data}
    parry = fields.pop("parry", "0" if "final_parry" in fields else "no")
    if parry != "no":
        fields |= {"parry": int(parry.rstrip("UF")), "unbalanced": "U" in parry, "fencing": "F" in parry}
    else:
        fields.pop("final_parry", None)
    if written := fields.pop("range", ""):
        yards = [float(each.lstrip("x")) * (max(1, strength) if "x" in each else 1) for each in written.split("/")]
        if yards[0] > yards[-1]:
            raise Refusal(f"the range {quoted(written)} has half damage beyond its greatest; put the smaller first")
        half, greatest = (round(min(FARTHEST, each), 3) for each in (0, *yards)[-2:])
        fields |= {"half_range": half, "max_range": greatest}
    elif ranged_only := [key for key, usual in _WITHOUT_RANGE.items() if fields.get(key, usual) != usual]:
        raise Refusal(f'has {ranged_only[0]} but no range; give one like range = "100/150"')
    shells, _, pellets = str(fields.pop("rof", 1)).partition("x")
    return Attack(**fields, rof=int(shells), pellets=int(pellets or 1))


def parry_text(attack: Attack) -> str:
    return f"{attack.parry}{'U' * attack.unbalanced}{'F' * attack.fencing}"


def range_text(attack: Attack) -> str:
    return "/".join(f"{yards:.3f}".rstrip("0").rstrip(".") for yards in (attack.half_range, attack.max_range) if yards)


def rate_of_fire_text(attack: Attack) -> str:
    return f"{attack.rof}x{attack.pellets}" if attack.pellets > 1 else str(attack.rof)


def attack_raw(attack: Attack) -> Raw:
    raw: Raw = {**msgspec.to_builtins(attack), "skill": attack.skill, "damage": attack.damage}
    raw |= {key: getattr(attack, key) for key in _UNARMED.get(fold(attack.name), ())}
    if attack.parry is not None:
        raw["parry"] = parry_text(attack)
    if attack.max_range:
        raw["range"] = range_text(attack)
    if attack.pellets > 1:
        raw["rof"] = rate_of_fire_text(attack)
    return {key: raw[key] for key in ATTACK.fields if key in raw}
