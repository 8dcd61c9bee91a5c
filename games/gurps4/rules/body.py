"""The body (U5): its places, where a roll of 3d lands, and the DR of each."""

from functools import lru_cache
from typing import Literal

from engine.text import loose_words
from engine.value import Value

Kind = Literal["torso", "skull", "face", "limb", "extremity", "groin", "neck", "vitals", "eye"]
Armor = dict[str, dict[str, int]]
"""DR by place or group of places, and then by damage type. `all` stands for the rest of either."""

ALL = "all"
SKULL_DR = 2
GROUPS = ("arms", "legs", "hands", "feet", "head", ALL)
_ONE_OF = {"arms": "arm", "legs": "leg", "hands": "hand", "feet": "foot"}
_GROUP_BY_ENDING = {"arm": "arms", "leg": "legs", "hand": "hands", "foot": "feet", "feet": "feet", "paw": "feet"}
_KIND_BY_ENDING: dict[str, Kind] = {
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
USUAL_PENALTY: dict[Kind, int] = {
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


class Place(Value, frozen=True, cache_hash=True):
    name: str
    """In lower case, like `right_arm`."""
    kind: Kind = "torso"
    penalty: int = 0
    rolls: tuple[int, ...] = ()
    """The totals of 3d that land here. Where places share one, the app draws among them."""

    @property
    def group(self) -> str:
        if self.kind in ("skull", "face"):
            return "head"
        return _GROUP_BY_ENDING.get(ending_of(self.name), "") if self.kind in ("limb", "extremity") else ""

    @property
    def side(self) -> str:
        return next((word for word in loose_words(self.name) if word in ("right", "left")), "")


@lru_cache(maxsize=1024)
def ending_of(name: str) -> str:
    """`leg` for `hind legs`, `foreleg` and `leg 3`."""
    words = [word.removesuffix("s") for word in reversed(loose_words(name))]
    return next((ending for word in words for ending in _KIND_BY_ENDING if word.endswith(ending)), "")


def kind_by_name(name: str) -> Kind:
    return _KIND_BY_ENDING.get(ending_of(name), "torso")


def _usual(name: str, *rolls: int) -> Place:
    return Place(name, kind_by_name(name), USUAL_PENALTY[kind_by_name(name)], rolls)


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


def torso_of(body: tuple[Place, ...]) -> Place:
    """Where a blow lands when no place is named. In a body with no torso, it is the place that is easiest to hit."""
    return max(body, key=lambda place: (place.name == "torso", place.kind == "torso", place.penalty))


def places_rolled(body: tuple[Place, ...], total: int) -> tuple[Place, ...]:
    return tuple([place for place in body if total in place.rolls]) or (torso_of(body),)


def places_by_name(body: tuple[Place, ...]) -> dict[str, tuple[Place, ...]]:
    """Each by its own name, and several by a name that leaves the side or the limb open: `arm`, `wing`, `leg`."""
    several: dict[str, tuple[Place, ...]] = {}
    for place in body:
        sideless = "_".join(word for word in place.name.split("_") if word not in ("right", "left"))
        for name in {sideless, _ONE_OF.get(place.group, "")} - {""}:
            several[name] = (*several.get(name, ()), place)
    return {place.name: (place,) for place in body} | {
        n: p for n, p in several.items() if all(q.name != n for q in body)
    }


def spoken(name: str) -> str:
    return name.replace("_", " ")


def worn_dr(armor: Armor, place: Place, torso: Place, damage_type: str) -> int:
    """The narrowest name counts. A figure for `pi` serves for every size of piercing."""
    names = [place.name, torso.name if place.kind == "vitals" else place.group, "" if place.kind == "eye" else ALL]
    for name in names:
        by_type = armor.get(name, {})
        for key in (damage_type, damage_type.rstrip("+-"), ALL):
            if key in by_type:
                return by_type[key]
    return 0
