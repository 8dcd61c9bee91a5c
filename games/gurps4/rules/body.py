"""The body (U5): its parts, where a roll of 3d lands, and the DR of each."""

from functools import lru_cache
from typing import Literal

from engine.text import loose_words
from engine.value import Value

PartKind = Literal["torso", "skull", "face", "limb", "extremity", "groin", "neck", "vitals", "eye"]
"""Which rules of injury hold in a part."""
Armor = dict[str, dict[str, int]]
"""DR by part or group of parts, and then by damage type. `all` stands for the rest of either."""

ALL = "all"
SKULL_DR = 2
SIDES = ("right", "left")
GROUPS = ("arms", "legs", "hands", "feet", "head", ALL)
_ONE_OF = {"arms": "arm", "legs": "leg", "hands": "hand", "feet": "foot"}
_GROUP_BY_ENDING = {"arm": "arms", "leg": "legs", "hand": "hands", "foot": "feet", "feet": "feet", "paw": "feet"}
_KIND_BY_ENDING: dict[str, PartKind] = {
    **dict.fromkeys(("arm", "leg", "wing", "tentacle", "limb"), "limb"),
    **dict.fromkeys(("hand", "foot", "feet", "paw", "tail", "fin", "extremity"), "extremity"),
    "brain": "skull",
    "skull": "skull",
    "face": "face",
    "groin": "groin",
    "neck": "neck",
    "vital": "vitals",
    "eye": "eye",
}
USUAL_PENALTY: dict[PartKind, int] = {
    "torso": 0,
    "skull": -7,
    "face": -5,
    "limb": -2,
    "extremity": -4,
    "groin": -3,
    "neck": -5,
    "vitals": -3,
    "eye": -9,
}


class Part(Value, frozen=True, cache_hash=True):
    """A hit location."""

    name: str
    """In lower case, like `right_arm`."""
    kind: PartKind = "torso"
    penalty: int = 0
    rolls: tuple[int, ...] = ()
    """The totals of 3d that land here. Where parts share one, the app draws among them."""

    @property
    def group(self) -> str:
        """The one of GROUPS that it belongs to, or nothing."""
        if self.kind in ("skull", "face"):
            return "head"
        if self.kind in ("limb", "extremity"):
            return _GROUP_BY_ENDING.get(ending_of(self.name), "")
        return ""

    @property
    def side(self) -> str:
        """`right`, `left` or nothing."""
        return next((word for word in loose_words(self.name) if word in SIDES), "")


@lru_cache(maxsize=1024)
def ending_of(name: str) -> str:
    """Returns the known word that a part's name ends in: `leg` for `hind legs`, `foreleg` and `leg 3`."""
    for word in reversed(loose_words(name)):
        for ending in _KIND_BY_ENDING:
            if word.removesuffix("s").endswith(ending):
                return ending
    return ""


def kind_by_name(name: str) -> PartKind:
    return _KIND_BY_ENDING.get(ending_of(name), "torso")


def _usual(name: str, *rolls: int) -> Part:
    kind = kind_by_name(name)
    return Part(name, kind, USUAL_PENALTY[kind], rolls)


USUAL_BODY = (
    _usual("skull", 3, 4),
    _usual("face", 5),
    _usual("right_leg", 6, 7),
    _usual("right_arm", 8),
    _usual("torso", 9, 10),
    _usual("groin", 11),
    _usual("left_arm", 12),
    _usual("left_leg", 13, 14),
    _usual("right_hand", 15),
    _usual("left_hand", 15),
    _usual("right_foot", 16),
    _usual("left_foot", 16),
    _usual("neck", 17, 18),
    _usual("vitals"),
    _usual("eye"),
)


def torso_of(body: tuple[Part, ...]) -> Part:
    """Returns where a blow lands when no part is named. In a body with no torso, that is the easiest part to hit."""
    named = [part for part in body if part.name == "torso"]
    alike = [part for part in body if part.kind == "torso"]
    return max(named or alike or body, key=lambda part: part.penalty)


def parts_rolled(body: tuple[Part, ...], total: int) -> tuple[Part, ...]:
    """Returns the parts that share a total of 3d."""
    return tuple([part for part in body if total in part.rolls]) or (torso_of(body),)


def parts_by_name(body: tuple[Part, ...]) -> dict[str, tuple[Part, ...]]:
    """Returns each part by its own name, and several by a name that leaves the side open: `arm`, `wing`, `leg`."""
    own_names = {part.name for part in body}
    by_name: dict[str, tuple[Part, ...]] = {part.name: (part,) for part in body}
    for part in body:
        sideless = "_".join(word for word in part.name.split("_") if word not in SIDES)
        for name in dict.fromkeys((sideless, _ONE_OF.get(part.group, ""))):
            if name and name not in own_names:
                by_name[name] = (*by_name.get(name, ()), part)
    return by_name


def spoken(name: str) -> str:
    """Returns a part's name as it is typed and written in files: `right arm`."""
    return name.replace("_", " ")


def worn_dr(armor: Armor, part: Part, torso: Part, damage_type: str) -> int:
    """Returns the DR under the narrowest name that covers the part. A figure for `pi` serves for every size of it."""
    names = [part.name, torso.name if part.kind == "vitals" else part.group]
    if part.kind != "eye":
        names.append(ALL)
    for name in names:
        by_type = armor.get(name, {})
        for key in (damage_type, damage_type.rstrip("+-"), ALL):
            if key in by_type:
                return by_type[key]
    return 0
