"""A stat block's numbers. What a slash means depends on the label."""

import re

from engine.text import listed, quoted
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT
from games.gurps_common.readers.statblocks.sections import Figure, Parts, Passage, split_outside_brackets
from games.gurps_common.readers.draft import ATTRIBUTES, FOURTH_EDITION_DODGE, Draft
from games.gurps_common.readers.written_damage import DICE, SCALING

_USED = {*ATTRIBUTES, "hp", "speed", "move", "dodge", "pd", "dr", "will", "weapon skill"}
_NUMBER = r"\d{1,3},\d{3}(?!\d)|\d{1,12}(?:\.\d{1,4}|,(?:25|50?|75|00?)(?!\d))?"
_VALUE = re.compile(
    rf"(?:(?P<low>-?(?:{_NUMBER}))(?![\dd])(?:(?: ?- ?| to )(?P<high>{_NUMBER})(?![\dd]))?|n/a|none|-(?!\d))"
    r"(?: ?\[[-+]?\d{1,4}\])?(?P<slash> ?/ ?)?",
    re.IGNORECASE | re.ASCII,
)
_THRUST_AND_SWING = re.compile(
    rf"[(\[]?(?:thr(?:ust)?:? )?({DICE}{SCALING})(?: thr(?:ust)?)?(?: ?/ ?|[,;] (?=sw|\S{{2,8}} sw))"
    rf"(?:sw(?:ing)?:? )?({DICE}{SCALING})(?: sw(?:ing)?)?(?:[)\]]|(?=[.,;]|$))",
    re.IGNORECASE | re.ASCII,
)
_PIERCING = re.compile(r"[d\d)] ?pi\b")
_ITEM_END = re.compile(r"[;,] (?!PD|DR|torso)|\. ")
_PROTECTION = {
    "pd": re.compile(r"\b(?:PD|Passive Defense)(?:/DR)?:? ?(\d{1,5})"),
    "dr": re.compile(r"\b(?:PD/DR:? ?\d{1,5}/|(?:DR|Damage Resistance):? ?)(\d{1,5})"),
}
_TORSO = re.compile(r"\b(?:torso|body|chest|suit)\b", re.IGNORECASE)
_NOT_ALL_ROUND = re.compile(
    r"\b(?:against|vs|only|limited|skull|head|face|eyes|neck|arms?|hands?|legs?|feet|foot|groin|helm\w*|cap|coif|"
    r"boots?|shoes|sandals|gloves?|gauntlets?|greaves|leggings|sleeves|bracers|shield|buckler)\b",
    re.IGNORECASE,
)


def add_figures(draft: Draft, parts: Parts, keep_dodge: bool) -> float | None:
    """Returns the weapon skill, if one is given for all attacks. Dice among the figures join `parts` as attacks."""
    numbers: dict[str, float] = {}
    unused: list[Figure] = []
    for figure in parts.figures:
        if not _take(draft, parts, figure, numbers):
            unused.append(figure)
    for key, number in numbers.items():
        if key not in ("dodge", "will", "weapon skill"):
            draft.set_figure(key, number)
    if "will" in numbers:
        draft.set_will(numbers["will"])
    edition = _edition(draft, parts, numbers)
    if "dodge" in numbers:
        _add_dodge(draft, numbers["dodge"], edition, keep_dodge)
    if edition == 4 and "hp" not in numbers and "ST" in numbers:
        draft.set_figure("hp", numbers["ST"])
        draft.tell("no hit points are given, so they equal ST, as in the fourth edition")
    _add_protection(draft, parts)
    if unused:
        draft.note("; ".join(f"{figure.label} {figure.value}".rstrip(". ") for figure in unused))
        shown = dict.fromkeys(quoted(f"{figure.label} {figure.value}".rstrip(". ")) for figure in unused)
        draft.tell(f"the notes keep what has no rule here: {listed(shown, most=10)}")
    return numbers.get("weapon skill")


def _take(draft: Draft, parts: Parts, figure: Figure, numbers: dict[str, float]) -> bool:
    """False if some of the figure is left for the notes."""
    key, rest = figure.keys[0], figure.value
    if key in _USED:
        rest = _take_numbers(draft, figure, numbers)
    if key in ("ST", "damage", "thrust") and (pair := _THRUST_AND_SWING.match(rest)):
        draft.set_basic_damage("thrust", pair[1])
        draft.set_basic_damage("swing", pair[2])
        rest = rest[pair.end() :]
    elif key in ("thrust", "swing") and (dice := DICE_IN_TEXT.match(rest)):
        draft.set_basic_damage(key, dice[0])
        rest = rest[dice.end() :]
    elif key not in _USED and key != "damage":
        rest = rest.partition(". ")[2] or rest.partition("; ")[2] or rest.partition(", ")[2]
        if DICE_IN_TEXT.search(rest):
            parts.passages.append(Passage("prose", "", rest))
        return False
    rest = rest.strip(" .,;")
    if DICE_IN_TEXT.search(rest) or (key == "damage" and rest):
        parts.passages.append(Passage("damage" if key == "damage" else "prose", "", rest))
        return True
    return not rest


def _take_numbers(draft: Draft, figure: Figure, numbers: dict[str, float]) -> str:
    keys = {"HT": ["HT", "hp"], "speed/dodge": ["move", "dodge"]}.get("/".join(figure.keys), figure.keys)
    rest = figure.value
    for index, key in enumerate(keys):
        if not (value := _VALUE.match(rest)) or key not in _USED or key in numbers:
            break
        rest = rest[value.end() :]
        if value["low"]:
            numbers[key] = _number_or_middle(draft, key, value)
        if keys == ["hp"] and value["slash"] and (full := _VALUE.match(rest)) and full["low"] and value["low"]:
            numbers[key], rest = max(numbers[key], _number(full["low"])), rest[full.end() :]
            draft.tell(f"hit points {quoted(figure.value)} are read as {numbers[key]:g} when healthy")
        if not value["slash"]:
            if figure.keys[index:] == ["ST", "hp"] and key in numbers:
                numbers.setdefault("hp", numbers[key])
            break
    if figure.keys == ["speed", "dodge"]:
        draft.tell("the Speed of Speed/Dodge is a rate of movement and is read as Move")
    return rest.strip()


def _number(text: str) -> float:
    return float(text.replace(",", "" if re.search(r",\d{3}", text) else "."))


def _number_or_middle(draft: Draft, key: str, value: re.Match[str]) -> float:
    if not value["high"]:
        return _number(value["low"])
    total = _number(value["low"]) + _number(value["high"])
    middle = total / 2 if key == "speed" else total // 2
    label = "hit points" if key == "hp" else key
    draft.tell(f"{label} {value['low']}-{value['high']} is a range; its middle, {middle:g}, is taken")
    return middle


def _edition(draft: Draft, parts: Parts, numbers: dict[str, float]) -> int | None:
    keys = {key for figure in parts.figures for key in figure.keys}
    texts = [*(figure.value for figure in parts.figures), *(passage.text for passage in parts.passages)]
    has_pd = "pd" in keys or any(_PROTECTION["pd"].search(text) for text in texts)
    has_split_ht = any(figure.keys == ["HT"] and re.match(r"[\d -]+/", figure.value) for figure in parts.figures)
    third = has_pd + has_split_ht + any(figure.keys[1:] == ["dodge"] for figure in parts.figures)
    fourth = len(keys & {"will", "Per", "FP", "SM", "BL"}) + any(map(_PIERCING.search, texts))
    if third or fourth:
        return 4 if fourth > third else 3
    if "speed" in numbers:
        expected = numbers["speed"] // 1 + FOURTH_EDITION_DODGE + draft.figures.get("combat_reflexes", 0)
        return 4 if numbers.get("dodge") == expected else None
    return None


def _add_dodge(draft: Draft, dodge: float, edition: int | None, keep_dodge: bool) -> None:
    if edition == 4:
        draft.set_fourth_edition_dodge(dodge, keep_dodge)
        return
    draft.set_figure("dodge", dodge)
    if edition is None:
        draft.tell(f"Dodge {dodge:g} is kept, as nothing shows the edition; if it is the fourth, take 3 off")


def _add_protection(draft: Draft, parts: Parts) -> None:
    """Where the figures give no PD or DR, the best hide and the best body armor add up to it."""
    for key, pattern in _PROTECTION.items():
        if key in draft.figures:
            continue
        layers = []
        for kind in ("traits", "gear"):
            items = [item for text in parts.texts(kind) for item in split_outside_brackets(text, _ITEM_END)]
            covering = [item for item in items if _TORSO.search(item) or not _NOT_ALL_ROUND.search(item)]
            if rated := [(int(match[1]), item) for item in covering if (match := pattern.search(item))]:
                layers.append(max(rated))
        if layers:
            draft.set_figure(key, sum(rating for rating, _ in layers))
            sources = listed(quoted(item.strip(" ;,.")) for _, item in layers)
            draft.tell(f"{key.upper()} {draft.figures[key]} is taken from {sources}")
