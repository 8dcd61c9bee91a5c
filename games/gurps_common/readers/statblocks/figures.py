"""A stat block's numbers, and the edition that they show. What a slash means depends on the label."""

import re
from typing import Literal, NamedTuple

from engine.text import listed, quoted
from games.gurps_common.readers.foreign_sheet import ATTRIBUTES, FOURTH_EDITION_DODGE, ForeignSheet, move_under_load
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, NO_VALUE
from games.gurps_common.readers.statblocks.lists import list_kind
from games.gurps_common.readers.statblocks.sections import Figure, Parts, Passage
from games.gurps_common.readers.written_damage import DICE, SCALING

_NOT_A_NUMBER = ("damage", "thrust", "swing", "other")
_NUMBER = r"\d{1,3},\d{3}(?!\d)|\d{1,12}(?:\.\d{1,4}|,(?:25|50?|75|00?)(?!\d))?"
_VALUE = re.compile(
    rf"(?:(?P<low>[+-]?(?:{_NUMBER}))(?![\dd%])(?:(?: ?- ?| to )(?P<high>{_NUMBER})(?![\dd]))?|{NO_VALUE})"
    r"(?: ?\[[-+]?\d{1,4}\])?(?P<slash> ?/ ?)?",
    re.IGNORECASE | re.ASCII,
)
_THRUST_AND_SWING = re.compile(
    rf"[(\[]?(?:thr(?:ust)?:? )?({DICE}{SCALING})(?: thr(?:ust)?)?(?: ?/ ?|[,;] (?=sw|\S{{2,8}} sw))"
    rf"(?:sw(?:ing)?:? )?({DICE}{SCALING})(?: sw(?:ing)?)?(?:[)\]]|(?=[.,;]|$))",
    re.IGNORECASE | re.ASCII,
)
_OTHER_MOVE = re.compile(
    r" ?\(?(?:air|fly|flying|flight|water|swim|swimming)\b\)?[,;/ ]{1,3}(\d{1,3}) ?\(?ground", re.I
)
_PIERCING = re.compile(r"[d\d)] ?pi\b")
_PASSIVE_DEFENSE = re.compile(r"\b(?:PD|Passive Defense)(?:/DR)?:? ?\d")
_LOADS = ("no", "light", "medium", "heavy", "x")


class LeftOver(NamedTuple):
    """What the figures say of the attacks and the armor, which are read later."""

    weapon_skill: float | None
    parry: str | None
    dr: list[str]


def add_figures(foreign: ForeignSheet, parts: Parts) -> LeftOver:
    """Dice and lists among the figures join the passages of `parts`."""
    stated_dr: list[str] = []
    unused = [figure for figure in parts.figures if figure.value and not _take(foreign, parts, figure, stated_dr)]
    figures = foreign.figures
    if "basic move" in figures:
        figures.setdefault("move", move_under_load(figures.pop("basic move"), min(4, figures.get("encumbrance", 0))))
    if (
        "hp" in figures
        and "ST" not in figures
        and any(figure.keys == ["ST"] and figure.value for figure in parts.figures)
    ):
        figures["ST"] = 0
        foreign.tell("it has hit points but no figure for ST, so ST counts as 0")
    _add_offsets(foreign, parts)
    if unused:
        texts = [f"{figure.label} {figure.value}".rstrip(". ") for figure in unused]
        foreign.note("; ".join(texts))
        foreign.tell(f"the notes keep what was not read in full: {listed(dict.fromkeys(map(quoted, texts)), most=10)}")
    parry = next((figure.value for figure in parts.figures if figure.keys == ["parry"] and figure.value), None)
    return LeftOver(figures.pop("weapon skill", None), parry, stated_dr)


def _take(foreign: ForeignSheet, parts: Parts, figure: Figure, stated_dr: list[str]) -> bool:
    """False if some of the figure is left for the notes."""
    key, rest = figure.keys[0], figure.value
    if key == "encumbrance" and rest[0].isalpha():
        load = next(
            (level for level, word in enumerate(_LOADS) if rest.lower().replace("extra", "x").startswith(word)), 0
        )
        foreign.figures |= {key: load} if load else {}
        return bool(load) or rest.lower().startswith("no")
    if key not in _NOT_A_NUMBER:
        rest = _take_numbers(foreign, figure)
    if figure.keys[-1] == "dr":
        dr, rest = _dr_and_rest(rest)
        stated_dr.append(dr)
    if key in ("ST", "damage", "thrust") and (pair := _THRUST_AND_SWING.match(rest)):
        foreign.basic_damage = {"thrust": pair[1], "swing": pair[2], **foreign.basic_damage}
        rest = rest[pair.end() :]
    elif key in ("thrust", "swing") and (dice := re.match(f"{DICE}{SCALING}", rest, re.IGNORECASE)):
        foreign.basic_damage.setdefault(key, dice[0])
        rest = rest[dice.end() :]
    elif key == "other":
        rest = rest.partition(". ")[2] or rest.partition("; ")[2] or rest.partition(", ")[2]
        if kind := "prose" if DICE_IN_TEXT.search(rest) else list_kind(rest):
            parts.passages.append(Passage(kind, "", rest))
        return False
    rest = rest.strip(" .,;")
    kind = "damage" if key == "damage" and rest else "prose" if DICE_IN_TEXT.search(rest) else list_kind(rest)
    if kind:
        parts.passages.append(Passage(kind, "", rest))
    return bool(kind) or not rest or (key == "parry" and rest in ("U", "F"))


def _dr_and_rest(text: str) -> tuple[str, str]:
    """On one line, an attack or a list may follow a plain DR."""
    plain = re.match(r"\d{1,5}\b(?: ?\([^()]{0,100}\))?", text)
    rest = text[plain.end() :].strip(" .,;") if plain else ""
    if plain and (DICE_IN_TEXT.search(rest) or (list_kind(rest) == "skills" and "-" in rest)):
        return plain[0], rest
    return text.partition(". ")[::2] if "vs. " not in text else (text, "")


def _take_numbers(foreign: ForeignSheet, figure: Figure) -> str:
    keys = {"HT": ["HT", "hp"], "speed/dodge": ["move", "dodge"]}.get("/".join(figure.keys), figure.keys)
    rest, numbers = figure.value, foreign.figures
    for index, key in enumerate(keys):
        if key in (*_NOT_A_NUMBER, "dr") or key in numbers or not (value := _VALUE.match(rest)):
            break
        if value["low"] and value["low"][0] in "+-" and key != "sm":
            return "" if key in ("will", "per") and not rest[value.end() :].strip(" .") else rest
        rest = rest[value.end() :]
        if value["low"]:
            numbers[key] = _number_or_middle(foreign, key, value)
        if key.endswith("move") and (ground := _OTHER_MOVE.match(rest)):
            numbers[key] = int(ground[1])
        if (
            keys in (["hp"], ["fp"])
            and value["slash"]
            and value["low"]
            and (full := _VALUE.match(rest))
            and full["low"]
        ):
            numbers[key], rest = max(numbers[key], _number(full["low"])), rest[full.end() :]
            foreign.tell(f"{figure.label} {quoted(figure.value)} is read as {numbers[key]:g} when healthy")
        if not value["slash"]:
            if figure.keys[index:] == ["ST", "hp"] and key in numbers:
                numbers.setdefault("hp", numbers[key])
            break
    if figure.keys == ["speed", "dodge"]:
        foreign.tell("the Speed of Speed/Dodge is a rate of movement and is read as Move")
    return rest.strip()


def _add_offsets(foreign: ForeignSheet, parts: Parts) -> None:
    """`Will +2` is counted from IQ."""
    for figure in parts.figures:
        key, offset = figure.keys[0], re.match(r"[+-]\d{1,2}\b", figure.value, re.ASCII)
        if offset and key in ("will", "per") and key not in foreign.figures:
            foreign.figures[key] = foreign.figures.get("IQ", 10) + int(offset[0])
            foreign.tell(f"{figure.label} {offset[0]} is read as IQ{offset[0]}")


def _number(text: str) -> float:
    return float(text.replace(",", "" if re.search(r",\d{3}", text) else "."))


def _number_or_middle(foreign: ForeignSheet, key: str, value: re.Match[str]) -> float:
    if not value["high"]:
        return _number(value["low"])
    total = _number(value["low"]) + _number(value["high"])
    middle = total / 2 if key == "speed" else total // 2
    label = "hit points" if key == "hp" else key
    foreign.tell(f"{label} {value['low']}-{value['high']} is a range; its middle, {middle:g}, is taken")
    return middle


def edition_of(foreign: ForeignSheet, parts: Parts, has_combat_reflexes: bool) -> Literal[3, 4] | None:
    stated = [figure for figure in parts.figures if figure.keys == ["sm"] or figure.value[:1] not in ("+", "-")]
    keys = {key for figure in stated if figure.label.lower() != "fatigue" for key in figure.keys}
    keys |= {"lift" for figure in stated if figure.label.lower() in ("bl", "basic lift")}
    texts = [*(figure.value for figure in stated), *(passage.text for passage in parts.passages)]
    has_pd = "pd" in keys or any(map(_PASSIVE_DEFENSE.search, texts))
    has_split_ht = any(figure.keys == ["HT"] and re.match(r"[\d -]{1,20}/", figure.value) for figure in stated)
    third = has_pd + has_split_ht + any(figure.keys[1:] == ["dodge"] for figure in stated)
    fourth = len(keys & {"will", "per", "fp", "sm", "lift"}) + any(map(_PIERCING.search, texts))
    if third or fourth:
        return 4 if fourth > third else 3
    figures = foreign.figures
    if "speed" in figures and not figures.keys().isdisjoint(ATTRIBUTES):
        return 4 if figures.get("dodge") == figures["speed"] // 1 + FOURTH_EDITION_DODGE + has_combat_reflexes else None
    return None
