"""The keys of a follow-up and of an affliction."""

import re

from campaigns.sheets import schema, values
from campaigns.sheets.effect_text import lasting_text, read_lasting, time_text
from campaigns.sheets.schema import Leaf, Node, Raw, Table
from engine.refusal import Refusal
from engine.text import PLAIN_SIGNS
from games.gurps4.rules.sheet import ATTRIBUTES, Dose
from games.gurps_common.damage import parse_marked_damage

MOST_CYCLES = 100
_SCORES = {name.lower(): name for name in (*ATTRIBUTES, "Will", "Per")}


def read_resistance(value: object) -> str:
    """Reads what a victim rolls against, like `HT-4` or `Will`."""
    text = "".join(values.text(value).lower().translate(PLAIN_SIGNS).split())
    match = re.fullmatch(r"([a-z]+)([+-]\d\d?)?", text, re.ASCII)
    if not match or match[1] not in _SCORES:
        raise Refusal(f"needs an attribute, Will or Per, like HT or HT-4, not {values.described(value)}")
    modifier = int(match[2] or 0)
    return f"{_SCORES[match[1]]}{modifier:+}" if modifier else _SCORES[match[1]]


def read_second_damage(value: object) -> str:
    """Reads the damage that comes with another."""
    damage = parse_marked_damage(values.text(value))
    if damage.explosive:
        raise Refusal("cannot be an explosion; only an attack's own damage takes ex")
    return str(damage)


def _interval(value: object) -> str:
    """Reads a time, or a number of rounds, which are seconds."""
    if values.text(value).lower() in ("round", "turn"):
        return time_text(1)
    lasting = read_lasting(value)
    if not (lasting.seconds or lasting.rounds):
        raise Refusal("needs a time like 10s, 1min or 1h")
    return time_text(lasting.seconds or lasting.rounds)


AFFLICTION_KEYS: dict[str, Node] = {
    "resist": Leaf("What the victim rolls to avoid it, like HT-4", read_resistance),
    "gives": Leaf("The effect that it gives, like blind", lambda value: values.name(value).lower()),
    "lasts": Leaf(
        "Rounds, or a time like 1min; a minute for each point of failure unless told",
        lambda value: lasting_text(read_lasting(value)),
    ),
}
FOLLOW_UP = Table(
    "What comes after each hit, such as venom",
    {
        "damage": Leaf("Like 2d tox", read_second_damage),
        **AFFLICTION_KEYS,
        "cycles": schema.whole("How many times it comes in all", 1, MOST_CYCLES, "1"),
        "every": Leaf("The time from one cycle to the next, like 10s or 1h", _interval),
    },
)


def build_dose(data: Raw) -> Dose:
    fields = dict(data)
    if "lasts" in fields:
        fields["lasts"] = read_lasting(fields["lasts"])
    if "every" in fields:
        fields["every"] = read_lasting(fields["every"]).seconds
    return Dose(**fields)


def build_follow_up(data: Raw) -> Dose:
    dose = build_dose(data)
    if not (dose.damage or dose.gives):
        raise Refusal("has a follow_up with neither damage nor gives")
    if dose.lasts and not dose.gives:
        raise Refusal("has a follow_up with lasts, but it gives nothing that could last")
    if dose.cycles > 1 and not dose.every:
        raise Refusal('has a follow_up with cycles; say how often it comes, like every = "1min"')
    if dose.every and dose.cycles == 1:
        raise Refusal("has a follow_up with every; say how many times it comes, like cycles = 6")
    return dose


def dose_raw(dose: Dose) -> Raw:
    raw: Raw = {key: getattr(dose, key) for key in ("damage", "resist", "gives") if getattr(dose, key)}
    if dose.lasts:
        raw["lasts"] = lasting_text(dose.lasts)
    if dose.every:
        raw |= {"cycles": dose.cycles, "every": time_text(dose.every)}
    return raw
