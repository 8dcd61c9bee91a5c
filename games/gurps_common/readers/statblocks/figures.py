"""A stat block's numbers, and the edition that they show. What a slash means depends on the label."""

import re
from typing import Literal, NamedTuple

from campaigns.sheets.imported import Unread
from engine.text import quoted
from games.gurps_common.readers.foreign_sheet import ATTRIBUTES, FOURTH_EDITION_DODGE, ForeignSheet, move_under_load
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, NO_VALUE, unread
from games.gurps_common.readers.statblocks.lists import list_kind, split_outside_brackets
from games.gurps_common.readers.statblocks.sections import Contents, Passage, StatedFigure
from games.gurps_common.readers.written_damage import DICE, SCALING

_NOT_A_NUMBER = ("damage", "thrust", "swing", "other")
_NUMBER = r"\d{1,3},\d{3}(?!\d)|\d{1,12}(?:\.\d{1,4}|,(?:25|50?|75|00?)(?!\d))?"
"""`1,200`, `5.75` or `5,75`."""
_VALUE = re.compile(
    rf"(?:(?P<low>[+-]?(?:{_NUMBER}))(?![\dd%])(?:(?: ?- ?| to )(?P<high>{_NUMBER})(?![\dd]))?|{NO_VALUE})"
    r"(?:[UF](?= ?/))?(?: ?\[[-+]?\d{1,4}\])?(?P<slash> ?/ ?)?",
    re.IGNORECASE | re.ASCII,
)
"""A number, a range or a dash, then any cost in points, then any slash before the next value."""
_THRUST_AND_SWING = re.compile(
    rf"[(\[]?(?:thr(?:ust)?:? )?({DICE}{SCALING})(?: thr(?:ust)?)?(?: ?/ ?|[,;] (?=sw|\S{{2,8}} sw))"
    rf"(?:sw(?:ing)?:? )?({DICE}{SCALING})(?: sw(?:ing)?)?(?:[)\]]|(?=[.,;]|$))",
    re.IGNORECASE | re.ASCII,
)
"""`1d-2/1d` or `thr 1d-2, sw 1d`, as the whole of a clause."""
_OTHER_MOVE = re.compile(
    r" ?\(?(?:air|fly|flying|flight|water|swim|swimming)\b\)?[,;/ ]{1,3}(\d{1,3}) ?\(?ground", re.I
)
"""What follows the first figure of `12 (air), 2 (ground)`, with the Move on the ground."""
_PIERCING = re.compile(r"[d\d)] ?pi\b")
"""Piercing damage, which only the fourth edition has."""
_PASSIVE_DEFENSE = re.compile(r"\b(?:PD|Passive Defense)(?:/DR)?:? ?\d")
"""A PD, which only the third edition has."""
_SPLIT_HT = re.compile(r"[\d -]{1,20}/")
"""The start of the third edition's `12/7`, which is HT and hit points."""
_BASIC_DAMAGE = re.compile(f"{DICE}{SCALING}", re.IGNORECASE)
_PLAIN_DR = re.compile(r"\d{1,5}\b(?: ?\([^()]{0,100}\))?")
"""One figure, with any remark in brackets."""
_OFFSET = re.compile(r"[+-]\d{1,2}\b", re.ASCII)
_THOUSANDS = re.compile(r",\d{3}")
_LOADS = ("no", "light", "medium", "heavy", "x")
"""How the word for each level of encumbrance begins."""
_KEYS_MEANT = {"HT": ["HT", "hp"], "speed/dodge": ["move", "dodge"]}
"""Labels whose values, parted by a slash, are not what they say."""
_OFTEN_EQUAL = ({"ST", "hp"}, {"HT", "fp"}, {"hp", "fp"}, {"IQ", "will", "per"}, {"parry", "block"})
"""Figures that share a single value under a joint label, like `Parry/Block: 10`."""
_MAY_BE_ZERO = ("move", "basic move", "dodge")
_DERIVED = {"hp": "HP"} | {key: key.title() for key in (*_MAY_BE_ZERO, "speed", "will", "per")}
"""The figures that a sheet works out if it is given none, with their labels."""
_UNKNOWN = ("varies", "?")
_PARRY = r"\d\d?[UF]{0,2}\b"
_WITH_WHAT = r"(?: ?\([^()]{1,40}\)| with(?: [A-Za-z]+){1,2}(?=[,;.]|$))"
_PARRIES = re.compile(
    rf"(?:[,;/]? ?[A-Z][a-z]+-{_PARRY})+"
    rf"|(?:[,;/]? ?(?:or )?(?:[A-Z][a-z]+ ){{0,2}}{_PARRY}{_WITH_WHAT}?)+"
)
"""One Parry or a list of them, like `11F (Rapier); 9 (Knife)`, `11 with rapier` or `Rapier-11, Knife-9`."""


class LeftOver(NamedTuple):
    """What the figures say of the attacks and the armor, which are read later."""

    weapon_skill: float | None
    parries: list[str]
    dr: list[str]


def add_figures(foreign: ForeignSheet, contents: Contents) -> LeftOver:
    """Adds the block's numbers. Dice and lists among them join the passages of `contents`."""
    left_over = LeftOver(weapon_skill=None, parries=[], dr=[])
    filled = [figure for figure in contents.figures if figure.value]
    noted = []
    for figure in filled:
        if rest := _take(foreign, contents, figure, left_over):
            whole = f"{figure.label} {figure.value}".rstrip(". ")
            noted.append(whole)
            foreign.unread.append(_unread_rest(rest, whole, figure))
    figures = foreign.figures
    if "basic move" in figures:
        figures.setdefault("move", move_under_load(figures.pop("basic move"), min(4, figures.get("encumbrance", 0))))
    lists_strength = any(figure.keys == ["ST"] for figure in filled)
    if lists_strength and "hp" in figures and "ST" not in figures:
        figures["ST"] = 0
        foreign.tell("it has hit points but no figure for ST, so ST counts as 0")
    _add_offsets(foreign, contents)
    foreign.note("; ".join(noted))
    return left_over._replace(weapon_skill=figures.pop("weapon skill", None))


def _unread_rest(rest: str, whole: str, figure: StatedFigure) -> Unread:
    """Returns what followed a figure. Another number there may be the one that should count."""
    if figure.keys == ["other"]:
        return unread(whole)
    if rest == figure.value.strip(" .,;") or any(map(str.isdigit, rest)):
        return Unread(whole, looks_like_figure=True)
    return unread(rest, whole)


def _take(foreign: ForeignSheet, contents: Contents, figure: StatedFigure, left_over: LeftOver) -> str:
    """Reads one figure, and returns what is left of it for the notes."""
    key = figure.keys[0]
    if key == "encumbrance" and figure.value[0].isalpha():
        return _take_load(foreign, figure.value).strip(" .,;")
    if key == "other":
        after_it = figure.value.partition(". ")[2] or figure.value.partition("; ")[2] or figure.value.partition(", ")[2]
        _add_run_on(contents, after_it)
        return figure.value.strip(" .,;")
    rest = figure.value if key in _NOT_A_NUMBER else _take_numbers(foreign, figure)
    if "parry" in figure.keys:
        rest = _take_parries(foreign, figure, rest, left_over)
    if figure.keys[-1] == "dr":
        dr, rest = _dr_and_rest(rest)
        left_over.dr.append(dr)
    rest = _take_basic_damage(foreign, key, rest).strip(" .,;")
    if key == "damage" and rest:
        contents.passages.append(Passage("damage", "", rest))
        return ""
    return "" if _add_run_on(contents, rest) else rest


def _take_parries(foreign: ForeignSheet, figure: StatedFigure, rest: str, left_over: LeftOver) -> str:
    """Keeps each Parry of a list for the weapons, and returns what follows the list."""
    if len(figure.keys) > 1:
        letter = re.search(r"(?<=\d)[UF]\b", figure.value.removesuffix(rest))
        left_over.parries.append(f"{foreign.figures.get('parry', 0):g}{letter[0] if letter else ''}")
        return rest
    parries = _PARRIES.match(figure.value[:200])
    if not parries or DICE_IN_TEXT.match(figure.value, parries.end() - 1):
        left_over.parries.append(figure.value.removesuffix(rest))
        return rest
    left_over.parries.extend(split_outside_brackets(parries[0], re.compile(r"[,;/]| or ")))
    return figure.value[parries.end() :]


def _take_load(foreign: ForeignSheet, text: str) -> str:
    """Reads an encumbrance that is written as a word, and returns the rest."""
    written = text.lower().replace("extra", "x")
    for level, word in enumerate(_LOADS):
        if written.startswith(word):
            if level:
                foreign.figures["encumbrance"] = level
            return re.sub(r"^\S+(?i: heavy)?(?: \(\d\))?", "", text)
    return text


def _take_basic_damage(foreign: ForeignSheet, key: str, text: str) -> str:
    """Reads any thrust and swing from the start of a value, and returns the rest."""
    pair = _THRUST_AND_SWING.match(text)
    if pair and key in ("ST", "damage", "thrust"):
        foreign.basic_damage = {"thrust": pair[1], "swing": pair[2], **foreign.basic_damage}
        return text[pair.end() :]
    dice = _BASIC_DAMAGE.match(text)
    if dice and key in ("thrust", "swing"):
        foreign.basic_damage.setdefault(key, dice[0])
        return text[dice.end() :]
    return text


def _add_run_on(contents: Contents, text: str) -> bool:
    """Makes a passage of the text after a figure if it holds dice or is a list, and returns whether it did."""
    kind = "prose" if DICE_IN_TEXT.search(text) else list_kind(text)
    if kind:
        contents.passages.append(Passage(kind, "", text))
    return bool(kind)


def _dr_and_rest(text: str) -> tuple[str, str]:
    """Parts a DR from the attack, list or sentence that may follow it on one line."""
    if plain := _PLAIN_DR.match(text):
        rest = text[plain.end() :].strip(" .,;")
        if DICE_IN_TEXT.search(rest) or (list_kind(rest) == "skills" and "-" in rest):
            return plain[0], rest
    if "vs. " in text:
        return text, ""
    dr, _, rest = text.partition(". ")
    return dr, rest


def _take_numbers(foreign: ForeignSheet, figure: StatedFigure) -> str:
    """Reads a number for each of a label's keys, as long as slashes part them, and returns the rest."""
    keys = _KEYS_MEANT.get("/".join(figure.keys), figure.keys)
    rest = figure.value
    numbers = foreign.figures
    for position, key in enumerate(keys):
        value = _VALUE.match(rest)
        if not value or key in (*_NOT_A_NUMBER, "dr") or value[0].lower() in _UNKNOWN:
            break
        if key in numbers:
            is_repeated = value["low"] and _number(value["low"]) == numbers[key] and len(keys) == 1
            return rest[value.end() :].strip() if is_repeated else rest
        after = rest[value.end() :]
        is_signed = value["low"] and value["low"][0] in "+-"
        if is_signed and key != "sm":
            is_plain_offset = key in ("will", "per") and not after.strip(" .")
            return "" if is_plain_offset else rest
        rest = after
        if value["low"]:
            numbers[key] = _number_or_middle(foreign, key, value)
        else:
            _take_blank(foreign, key, value[0].strip(" /"))
        ground = _OTHER_MOVE.match(rest)
        if ground and key in ("move", "basic move"):
            numbers[key] = int(ground[1])
        if keys in (["hp"], ["fp"]) and value["low"] and value["slash"]:
            rest = _take_full_pool(foreign, figure, key, rest)
        if not value["slash"]:
            if key in numbers and any(equal.issuperset(figure.keys[position:]) for equal in _OFTEN_EQUAL):
                numbers |= dict.fromkeys(figure.keys[position:], numbers[key]) | numbers
            break
    if figure.keys == ["speed", "dodge"]:
        foreign.tell("the Speed of Speed/Dodge is a rate of movement and is read as Move")
    return rest.strip()


def _take_blank(foreign: ForeignSheet, key: str, written: str) -> None:
    """Reads a dash or `N/A` in place of a figure. A dash for Move or Dodge may only be a cell left empty."""
    if key == "parry":
        foreign.lacks_parry = True
    elif key == "fp":
        foreign.figures[key] = 0
    elif key in _MAY_BE_ZERO and written[0].isalpha():
        foreign.figures[key] = 0
        foreign.tell(f"{key.title()} {written} is read as 0")
    elif key in _DERIVED:
        foreign.tell(f"no figure for {_DERIVED[key]}, so it follows from the attributes")


def _take_full_pool(foreign: ForeignSheet, figure: StatedFigure, key: str, after_slash: str) -> str:
    """Reads the second figure of `HP 7/12`, keeps the greater, and returns the rest."""
    second = _VALUE.match(after_slash)
    if not second or not second["low"]:
        return after_slash
    full = foreign.figures[key] = max(foreign.figures[key], _number(second["low"]))
    foreign.tell(f"{figure.label} {quoted(figure.value)} is read as {full:g} when healthy")
    return after_slash[second.end() :]


def _add_offsets(foreign: ForeignSheet, contents: Contents) -> None:
    """Reads `Will +2` and `Per -1`, which are counted from IQ."""
    for figure in contents.figures:
        key = figure.keys[0]
        offset = _OFFSET.match(figure.value)
        if offset and key in ("will", "per") and key not in foreign.figures:
            foreign.figures[key] = foreign.figures.get("IQ", 10) + int(offset[0])
            foreign.tell(f"{figure.label} {offset[0]} is read as IQ{offset[0]}")


def _number(text: str) -> float:
    comma_means = "" if _THOUSANDS.search(text) else "."
    return float(text.replace(",", comma_means))


def _number_or_middle(foreign: ForeignSheet, key: str, value: re.Match[str]) -> float:
    if not value["high"]:
        return _number(value["low"])
    total = _number(value["low"]) + _number(value["high"])
    middle = total / 2 if key == "speed" else total // 2
    label = "hit points" if key == "hp" else key
    foreign.tell(f"{label} {value['low']}-{value['high']} is a range; its middle, {middle:g}, is taken")
    return middle


def edition_of(foreign: ForeignSheet, contents: Contents, has_combat_reflexes: bool) -> Literal[3, 4] | None:
    """Returns the edition of which the block shows more signs. With no signs, the fourth's Dodge gives it away."""
    third, fourth = _signs_of_editions(contents)
    if fourth > third:
        return 4
    if third:
        return 3
    figures = foreign.figures
    if "speed" not in figures or figures.keys().isdisjoint(ATTRIBUTES):
        return None
    fourths_dodge = figures["speed"] // 1 + FOURTH_EDITION_DODGE + int(has_combat_reflexes)
    return 4 if figures.get("dodge") == fourths_dodge else None


def _signs_of_editions(contents: Contents) -> tuple[int, int]:
    """Counts the signs of the third edition, and those of the fourth."""
    # `Will +2` and `Fatigue` are written in both.
    stated = [figure for figure in contents.figures if figure.keys == ["sm"] or figure.value[:1] not in ("+", "-")]
    keys = {key for figure in stated if figure.label.lower() != "fatigue" for key in figure.keys}
    texts = [*(figure.value for figure in stated), *(passage.text for passage in contents.passages)]
    of_the_third = [
        "pd" in keys or any(map(_PASSIVE_DEFENSE.search, texts)),
        any(figure.keys == ["HT"] and _SPLIT_HT.match(figure.value) for figure in stated),
        any(figure.keys[1:] == ["dodge"] for figure in stated),
    ]
    of_the_fourth = [
        *(key in keys for key in ("will", "per", "fp", "sm")),
        any(figure.label.lower() in ("bl", "basic lift") for figure in stated),
        any(map(_PIERCING.search, texts)),
    ]
    return sum(of_the_third), sum(of_the_fourth)
