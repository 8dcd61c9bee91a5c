"""DR by part and type of damage: as the figures state it, or added up from hide and armor."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from campaigns.sheets.imported import Unread
from engine.text import listed, loose_words, quoted
from games.gurps_common.damage import TYPES
from games.gurps_common.readers.foreign_sheet import ALL, Armor, ForeignSheet
from games.gurps_common.readers.statblocks.labels import NO_VALUE
from games.gurps_common.readers.statblocks.lists import split_outside_brackets


def _by_word(table: dict[str, str]) -> dict[str, list[str]]:
    return {word: parts.split() for words, parts in table.items() for word in words.split()}


_PARTS = _by_word(
    {
        "torso chest trunk": "torso",
        "body": "torso groin",
        "abdomen groin": "groin",
        "vitals": "vitals",
        "head": "skull face",
        "skull": "skull",
        "face": "face",
        "eye eyes": "eye",
        "neck": "neck",
        "arm arms forearms": "arms",
        "leg legs shins thighs": "legs",
        "limb limbs": "arms legs",
        "hand hands": "hands",
        "foot feet": "feet",
        "extremities": "hands feet",
        "all everywhere elsewhere rest otherwise": ALL,
        "wing wings tail horn horns antlers": "",
    }
)
"""The parts of the usual body that each word names."""
_COVERED_BY = _by_word(
    {
        "armor armour mail chainmail jerkin jacket vest shirt smock tunic coat robe cuirass breastplate corselet "
        "brigandine gambeson plate hauberk leathers furs": "torso",
        "suit": "torso groin arms legs",
        "helm helmet cap hat hood skullcap": "skull",
        "greathelm coif": "skull neck",
        "mask visor": "face",
        "goggles": "eye",
        "gorget collar": "neck",
        "sleeves bracers vambraces pauldrons": "arms",
        "glove gloves gauntlet gauntlets mittens": "hands",
        "greaves leggings trousers pants chaps": "legs",
        "boot boots shoes sandals sollerets sabatons": "feet",
    }
)
"""The parts that each kind of armor covers, where the text names none."""
_TYPES = TYPES | {"fire": "burn", "acid": "cor"}
"""The words for what a figure of DR may be against."""
_NOT_WORN = {"shield", "buckler", "hp", "door", "lock", "box", "cart", "wagon", "barding"}
_LIMITED = re.compile(r"\b(?:against|vs|versus|limited)\b(?!\.? (?:all|everything|anything)\b)", re.IGNORECASE)
"""Marks a DR that holds only against something."""
_EXCEPTION = re.compile(
    r"\b(?:except|but|not|no|none|doesn't|excluding|unless|useless|bane|ignored|bypassed|negated)\b\D*$", re.IGNORECASE
)
"""The rest of a clause that says what is not covered."""
_SHARE = re.compile(r"\b(?:half|halved|double|doubled)\b\D*$", re.IGNORECASE)
"""The rest of a clause like `half vs. fire`, which says nothing of the usual figure."""
_BANE = re.compile(
    r"(\d{1,4})\W{1,3}(?:not|none|0|except|does not protect|useless) (?:vs\.?|versus|against) ([a-z ]{1,40})\)?", re.I
)
"""One figure, and what it does not hold against."""
_POINTS = re.compile(r"(?<![\w$.-])(\d{1,5})(?: ?- ?(\d{1,5}))?(?![\w%]|\.\d| ?(?:lb|kg|points?|pts))", re.ASCII)
"""A number or a range that is no price, weight, share or cost in points."""
_CLAUSE_END = re.compile(r"[,;()\[\]]|/(?!\d)|(?<!vs)\. | (?:and|but|except)(?= \d)")
"""What parts the ratings of one DR. The stop in `vs.` does not."""
_LINKING = {"dr", "on", "the", "to", "and", "or", "its", "for", "at", "only", "other", "locations", "vs", "against"}
"""Words in a DR that say nothing by themselves."""
_HIDE = {"tough", "thick", "skin", "hide", "fur", "scales", "natural", "flexible"}
"""Words for what a DR is made of, which leave its figure as it is."""
_ITEM_END = re.compile(r"[;,] |(?<!vs)\. | and (?=[^,;]{0,40}DR)")
"""What parts the items of a list of gear."""
_DR = re.compile(r"\b(?:PD/DR:? ?\d{1,5}/|(?:DR|Damage Resistance):? ?\+?)(?=\d)")
"""The label before a DR's figure. In `PD/DR 1/2` it takes the PD with it."""
_DR_BEHIND = re.compile(r"(?<![\w/])(\d{1,3}) DR\b(?!:? ?\d)")
"""`4 DR`, with the label after its figure."""
_PD = re.compile(r"\b(?:PD|Passive Defense)(?:/DR)?:? ?(\d{1,5})")
"""A PD, with its label."""
_SPLIT = re.compile(r"\*?/(\d{1,3})\b")
"""Of a split DR such as 4/2, the lower figure counts against crushing."""
_COST = re.compile(r"\[-?\d{1,4}\]")
"""A trait's cost in points."""
_NAMED_ITEM = re.compile(r"[^,;]{1,60}:")
"""The start of a line that is about one thing, like `Mail shirt: DR 4, torso`."""
_THING_END = re.compile(r"[:(\[]|DR")
"""Where the name of a piece of armor ends."""
_OPENS_A_FIGURE = ("dr", "pd")
_OPENS_A_DESCRIPTION = (*_OPENS_A_FIGURE, "covers", "covering", "protects", "on")
_LONGEST = 300


@dataclass
class _Rating:
    """One figure of DR, and the words that say where and against what it holds."""

    points: int
    words: list[str] = field(default_factory=list)
    is_limited: bool = False
    exceptions: list[str] = field(default_factory=list)
    """The words for what it does not hold against."""
    against_crushing: int | None = None

    @property
    def parts(self) -> list[str] | None:
        """The parts that it names: None if none, and empty if only some that the usual body lacks."""
        named = [word for word in self.words if word in _PARTS]
        return [part for word in named for part in _PARTS[word]] if named else None

    @property
    def types(self) -> list[str]:
        return [_TYPES[word] for word in self.words if word in _TYPES]

    @property
    def by_type(self) -> dict[str, float]:
        points: dict[str, float] = dict.fromkeys(self.types or [ALL], self.points)
        if self.against_crushing is not None:
            points["cr"] = self.against_crushing
        return points | {TYPES[word]: 0 for word in self.exceptions if word in TYPES}


def names_armor(text: str) -> bool:
    return any(word in _COVERED_BY for word in loose_words(text[:_LONGEST]))


def _clauses(text: str) -> Iterator[str]:
    """Cuts a DR at its punctuation, and between the pairs of `5 torso 3 limbs` or `torso 5 limbs 3`."""
    for clause in _CLAUSE_END.split(_COST.sub("", text)):
        words = [word for word in _SHARE.sub("", clause).split() if word != "DR"]
        are_pairs = sum(word[0].isdigit() for word in words) > 1 and sum(word.lower() in _PARTS for word in words) > 1
        if not are_pairs:
            yield " ".join(words)
        elif words[0][0].isdigit():
            yield from re.split(r" (?=\d)", " ".join(words))
        else:
            yield from re.split(r"(?<=\d) ", " ".join(words))


def _ratings(text: str) -> list[_Rating]:
    """Returns each figure with the words around it. Words in a clause of their own go with a figure beside them."""
    ratings: list[_Rating] = []
    waiting: list[str] = []
    words_come_first = True
    for clause in _clauses(text):
        exception = _EXCEPTION.search(clause)
        described = clause[: exception.start()] if exception else clause
        figure = _POINTS.search(described)
        words = [word for word in loose_words(described) if word != "dr"]
        if figure:
            middle = (int(figure[1]) + int(figure[2] or figure[1])) // 2
            ratings.append(_Rating(middle, [*waiting, *words]))
            waiting = []
            words_come_first = words[0] in _PARTS
            if split := _SPLIT.match(described, figure.end()):
                ratings[-1].against_crushing = int(split[1])
        elif words_come_first:
            waiting += words
        else:
            ratings[-1].words += words
        if ratings and _LIMITED.search(described):
            ratings[-1].is_limited = True
        if ratings and exception:
            ratings[-1].exceptions += loose_words(exception[0])
    return ratings


def read_dr(text: str, usual: list[str]) -> Armor:
    """Reads `4 (torso), 2 on limbs` or `3 (1 vs crushing)`. A first figure with no part is for the `usual` ones."""
    armor: Armor = {}
    parts = usual
    for position, rating in enumerate(_ratings(text[:_LONGEST])):
        is_stray_number = position > 0 and rating.parts is None
        if not rating.types and (rating.is_limited or is_stray_number):
            continue
        if rating.parts is not None:
            parts = rating.parts
        for part in parts:
            for kind, points in rating.by_type.items():
                armor.setdefault(part, {}).setdefault(kind, points)
        for word in rating.exceptions:
            for part in _PARTS.get(word, []):
                armor.setdefault(part, {ALL: 0})
    return armor


def _is_understood(text: str) -> bool:
    """Says whether a DR is nothing but figures, each for parts of the body or types of damage."""
    words = [word for word in loose_words(text) if not word.isdigit() and word not in _LINKING | _HIDE]
    has_stray_number = any(rating.parts is None and not rating.types for rating in _ratings(text[:_LONGEST])[1:])
    return all(_PARTS.get(word) or word in _TYPES for word in words) and not has_stray_number


def add_armor(foreign: ForeignSheet, stated: list[str], hide: list[str], worn: list[str]) -> list[str]:
    """Adds DR and PD, and returns the items that counted.

    Stated figures are final; without them, the best hide and the best armor of each part add up.
    """
    for text in stated:
        _add_stated_dr(foreign, text)
    counted = []
    if ALL not in foreign.dr and "torso" not in foreign.dr:
        counted = _add_up_dr(foreign, hide, worn)
    if "pd" not in foreign.figures:
        pd = max(map(_pd_of, hide), default=0) + max(map(_pd_of, worn), default=0)
        if pd:
            foreign.figures["pd"] = pd
            foreign.tell(f"PD {pd} is taken from its traits and armor")
    return counted


def _add_stated_dr(foreign: ForeignSheet, text: str) -> None:
    """Adds a DR from the figures. One that comes after another counts only if all of it is understood."""
    bare = _COST.sub("", text).strip(" .")
    is_understood = _is_understood(bare) or bool(re.fullmatch(NO_VALUE, bare))
    armor = read_dr(text, [ALL]) if is_understood or not foreign.dr else {}
    if not is_understood or any(foreign.dr.get(part, by_type) != by_type for part, by_type in armor.items()):
        _add_exception(foreign, bare, armor)
    armor = {part: by_type for part, by_type in armor.items() if part not in foreign.dr}
    foreign.dr |= armor
    if bare and not (bare.isdigit() and armor):
        foreign.note(f"DR {text}")
        foreign.tell(f"DR {quoted(text)} is read as {_described(armor)}")


def _add_exception(foreign: ForeignSheet, text: str, armor: Armor) -> None:
    """Makes a trait of `15 (not vs. silver)`. Any other DR that is not plain figures is unread."""
    bane = _BANE.fullmatch(text)
    if not bane or foreign.dr or not armor:
        foreign.unread.append(Unread(f"DR {text}", looks_like_figure=True))
    elif bane[2].lower() not in TYPES:
        foreign.traits.append(f"Damage Resistance {bane[1]} (not vs. {bane[2]})")


def _add_up_dr(foreign: ForeignSheet, hide: list[str], worn: list[str]) -> list[str]:
    of_hide = [_covering(item, ALL) for item in hide]
    of_worn = [_covering(item, "torso") for item in worn]
    sources = [item for item, armor in zip(hide + worn, of_hide + of_worn, strict=True) if armor]
    if not sources:
        return []
    added = _combined([_combined(of_hide, max), _combined(of_worn, max)], sum)
    foreign.dr = {**added, **foreign.dr}
    shown = listed((quoted(item.strip(" ;,.")) for item in sources), most=4)
    foreign.tell(f"DR {_described(added)} is taken from {shown}")
    return sources


def armor_items(text: str, is_bullet: bool) -> list[str]:
    """Returns the items of a list that state DR or PD, each with the clauses that go on to describe it."""
    text = _DR_BEHIND.sub(r"DR \1", text)
    is_one_item = (is_bullet or _NAMED_ITEM.match(text)) and len(_DR.findall(text)) < 2 and ";" not in text
    items = [text] if is_one_item else _described_items(text)
    return [item for item in items if _DR.search(item) or _PD.search(item)]


def _described_items(text: str) -> list[str]:
    items: list[list[str]] = []
    for clause in split_outside_brackets(text, _ITEM_END):
        if items and _describes(clause, items[-1]):
            items[-1].append(clause)
        else:
            items.append([clause])
    return ["".join(clauses) for clauses in items]


def _describes(clause: str, item: list[str]) -> bool:
    """Says whether a clause goes on about the item before it, which is given as its clauses so far."""
    first_word = next(iter(loose_words(clause[:20])), "")
    if first_word not in _OPENS_A_DESCRIPTION and first_word not in _PARTS:
        return False
    if item[-1].endswith("; ") and not names_armor(item[0]):
        return False
    if first_word not in _OPENS_A_FIGURE and (names_armor(clause) or _DR.search(clause)):
        return False
    is_second_dr = _DR.match(clause) and _DR.search("".join(item[-3:]))
    return not is_second_dr


def _parts_of(item: str, usual: str) -> list[str]:
    """Returns the parts that an item names, or else those that such a thing covers."""
    words = loose_words(_EXCEPTION.sub("", item[:_LONGEST]))
    if _NOT_WORN.intersection(words):
        return []
    named = [word for word in words if word in _PARTS and (word not in ("all", "rest") or usual == ALL)]
    if named:
        return [part for word in named for part in _PARTS[word]]
    things = [word for word in loose_words(_THING_END.split(item[:_LONGEST])[0]) if word in _COVERED_BY]
    return _COVERED_BY[things[-1]] if things else [usual]


def _covering(item: str, usual: str) -> Armor:
    """Returns the DR that an item gives."""
    label = _DR.search(item)
    if not label or not _parts_of(item, usual):
        return {}
    front = item[: label.start()]
    figures = item[label.end() :]
    thing = front if any(map(str.isalpha, front)) else figures  # `DR 4 helmet` names it last.
    return read_dr(figures, _parts_of(thing, usual))


def _pd_of(item: str) -> int:
    """Returns the PD that an item gives the torso."""
    pd = _PD.search(item)
    if pd and {ALL, "torso"}.intersection(_parts_of(item, ALL)):
        return int(pd[1])
    return 0


def _points_of(layer: Armor, part: str, kind: str) -> float:
    by_type = layer.get(part)
    if not by_type and part == "vitals":
        by_type = layer.get("torso")
    by_type = by_type or layer.get(ALL, {})
    return by_type.get(kind, by_type.get(ALL, 0))


def _combined(layers: list[Armor], combine: Callable[[list[float]], float]) -> Armor:
    """Returns the sum or the best of the layers, for each part and type that any of them names."""
    armor: Armor = {}
    named = dict.fromkeys((part, kind) for layer in layers for part in layer for kind in layer[part])
    for part, kind in named:
        armor.setdefault(part, {})[kind] = combine([_points_of(layer, part, kind) for layer in layers])
    return armor


def _described(armor: Armor) -> str:
    """Writes armor for a notice, like `4 on the torso, 2 on the torso against cr`."""
    ratings = []
    for part, by_type in armor.items():
        for kind, points in by_type.items():
            rating = f"{points:g}"
            if part != ALL:
                rating += f" on the {part}"
            if kind != ALL:
                rating += f" against {kind}"
            ratings.append(rating)
    return ", ".join(ratings) or "none"
