"""DR by place and type of damage: as the figures state it, or added up from hide and armor."""

import re
from dataclasses import dataclass, field

from engine.text import listed, loose_words, quoted
from games.gurps_common.damage import TYPES
from games.gurps_common.readers.foreign_sheet import ALL, Armor, ForeignSheet
from games.gurps_common.readers.statblocks.lists import split_outside_brackets


def _by_word(table: dict[str, str]) -> dict[str, list[str]]:
    return {word: places.split() for words, places in table.items() for word in words.split()}


_PLACES = _by_word(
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
_NOT_WORN = {"shield", "buckler", "hp", "door", "lock", "box", "cart", "wagon", "barding"}
_LIMITED = re.compile(r"\b(?:against|vs|versus|limited)\b", re.IGNORECASE)
_EXCEPTION = re.compile(r"\b(?:except|but|not|excluding)\b.*", re.IGNORECASE)
_POINTS = re.compile(r"(?<![\w$.-])(\d{1,5})(?: ?- ?(\d{1,5}))?(?![\w%]|\.\d| ?(?:lb|kg|points?|pts))", re.ASCII)
_CLAUSE_END = re.compile(r"[,;()\[\]/]|(?<!vs)\. ")
_ITEM_END = re.compile(r"[;,] |(?<!vs)\. | and (?=[^,;]{0,40}DR)")
_DR = re.compile(r"\b(?:PD/DR:? ?\d{1,5}/|(?:DR|Damage Resistance):? ?\+?)(?=\d)")
_DR_BEHIND = re.compile(r"(?<![\w/])(\d{1,3}) DR\b(?!:? ?\d)")
_PD = re.compile(r"\b(?:PD|Passive Defense)(?:/DR)?:? ?(\d{1,5})")
_SPLIT = re.compile(r"\b(\d{1,3})/(\d{1,3})\b([^\d;]*)")
"""Of a split DR such as 4/2, the lower figure counts against crushing."""
_COST = re.compile(r"\[-?\d{1,4}\]")
_LONGEST = 300


@dataclass
class _Rating:
    points: int
    words: list[str] = field(default_factory=list)
    is_limited: bool = False

    @property
    def places(self) -> list[str] | None:
        """None if it names none, and empty if it names only parts that the usual body lacks."""
        named = [word for word in self.words if word in _PLACES]
        return [place for word in named for place in _PLACES[word]] if named else None

    @property
    def types(self) -> list[str]:
        return [TYPES[word] for word in self.words if word in TYPES]


def names_armor(text: str) -> bool:
    return any(word in _COVERED_BY for word in loose_words(text[:_LONGEST]))


def _ratings(text: str) -> list[_Rating]:
    """Each figure with the words around it. Words in a clause of their own go with the figure before them."""
    ratings: list[_Rating] = []
    waiting: list[str] = []
    words_come_first = True
    for clause in _CLAUSE_END.split(_COST.sub("", text)):
        figure = _POINTS.search(clause)
        words = [word for word in loose_words(clause if figure else _EXCEPTION.sub("", clause)) if word != "dr"]
        if figure:
            ratings.append(_Rating((int(figure[1]) + int(figure[2] or figure[1])) // 2, [*waiting, *words]))
            waiting, words_come_first = [], words[0] in _PLACES
        elif words_come_first:
            waiting += words
        else:
            ratings[-1].words += words
        if ratings and _LIMITED.search(clause):
            ratings[-1].is_limited = True
    return ratings


def read_dr(text: str, usual: list[str]) -> Armor:
    """`4 (torso), 2 on limbs` or `3 (1 vs crushing)`. A first figure that names no place is for the `usual` ones."""
    armor: Armor = {}
    places = usual
    for index, rating in enumerate(_ratings(_SPLIT.sub(r"\1\3, \2 vs crushing", text[:_LONGEST]))):
        if (rating.is_limited and not rating.types) or (index and rating.places is None and not rating.types):
            continue
        places = places if rating.places is None else rating.places
        for place in places:
            for kind in rating.types or [ALL]:
                armor.setdefault(place, {}).setdefault(kind, rating.points)
    return armor


def add_armor(foreign: ForeignSheet, stated: list[str], hide: list[str], worn: list[str]) -> None:
    """Stated figures are final. Where they give no torso, the best hide and the best armor of each place add up."""
    for text in stated:
        foreign.dr = {**read_dr(text, [ALL]), **foreign.dr}
        if text.strip(" .") and not text.strip(" .").isdigit():
            foreign.note(f"DR {text}")
            foreign.tell(f"DR {quoted(text)} is read as {_described(read_dr(text, [ALL]))}")
    layers = [[(item, _covering(item, usual)) for item in items] for items, usual in ((hide, ALL), (worn, "torso"))]
    if not {ALL, "torso"} & foreign.dr.keys() and (sources := [item for layer in layers for item, dr in layer if dr]):
        added = _combined([_combined([dr for _, dr in layer], is_sum=False) for layer in layers], is_sum=True)
        foreign.dr = {**added, **foreign.dr}
        shown = listed((quoted(item.strip(" ;,.")) for item in sources), most=4)
        foreign.tell(f"DR {_described(added)} is taken from {shown}")
    if "pd" not in foreign.figures:
        best = [max((_pd_of(item) for item in items), default=0) for items in (hide, worn)]
        if any(best):
            foreign.figures["pd"] = sum(best)
            foreign.tell(f"PD {sum(best)} is taken from its traits and armor")


def armor_items(text: str, is_bullet: bool) -> list[str]:
    """The items of a list that state DR or PD, each with the clauses that go on to describe it."""
    text = _DR_BEHIND.sub(r"DR \1", text)
    if (is_bullet or re.match(r"[^,;]{1,60}:", text)) and len(_DR.findall(text)) < 2 and ";" not in text:
        return [text] if _DR.search(text) or _PD.search(text) else []
    items: list[list[str]] = []
    for item in split_outside_brackets(text, _ITEM_END):
        first = (*loose_words(item[:20]), "")[0]
        is_new_entry = bool(items) and items[-1][-1].endswith("; ") and not names_armor(items[-1][0])
        goes_on = first in ("dr", "pd", "covers", "covering", "protects", "on") or first in _PLACES
        is_next_item = is_new_entry or (first not in ("dr", "pd") and (names_armor(item) or _DR.search(item)))
        if items and goes_on and not is_next_item and not (_DR.match(item) and _DR.search("".join(items[-1][-3:]))):
            items[-1].append(item)
        else:
            items.append([item])
    return [item for parts in items if _DR.search(item := "".join(parts)) or _PD.search(item)]


def _places_of(item: str, usual: str) -> list[str]:
    """Those that it names, or else those that such a thing covers."""
    words = loose_words(_EXCEPTION.sub("", item[:_LONGEST]))
    if _NOT_WORN.intersection(words):
        return []
    named = [word for word in words if word in _PLACES and (word not in ("all", "rest") or usual == ALL)]
    if named:
        return [place for word in named for place in _PLACES[word]]
    things = [word for word in loose_words(re.split(r"[:(\[]|DR", item[:_LONGEST])[0]) if word in _COVERED_BY]
    return _COVERED_BY[things[-1]] if things else [usual]


def _covering(item: str, usual: str) -> Armor:
    if not (label := _DR.search(item)) or not _places_of(item, usual):
        return {}
    front, figures = item[: label.start()], item[label.end() :]
    thing = front if any(map(str.isalpha, front)) else figures  # `DR 4 helmet` names it last.
    return read_dr(figures, _places_of(thing, usual))


def _pd_of(item: str) -> int:
    pd = _PD.search(item)
    return int(pd[1]) if pd and {ALL, "torso"}.intersection(_places_of(item, ALL)) else 0


def _combined(layers: list[Armor], is_sum: bool) -> Armor:
    def points(layer: Armor, place: str, kind: str) -> float:
        by_type = layer.get(place) or layer.get("torso" if place == "vitals" else "") or layer.get(ALL, {})
        return by_type.get(kind, by_type.get(ALL, 0))

    armor: Armor = {}
    named = dict.fromkeys((place, kind) for layer in layers for place in layer for kind in layer[place])
    for place, kind in named:
        each = [points(layer, place, kind) for layer in layers]
        armor.setdefault(place, {})[kind] = sum(each) if is_sum else max(each)
    return armor


def _described(armor: Armor) -> str:
    def one(place: str, kind: str) -> str:
        return f"{armor[place][kind]:g}" + f" on the {place}" * (place != ALL) + f" against {kind}" * (kind != ALL)

    return ", ".join(one(place, kind) for place in armor for kind in armor[place]) or "none"
