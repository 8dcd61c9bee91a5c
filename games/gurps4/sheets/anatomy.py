"""A body and its DR, as a file gives them."""

import re
from typing import get_args

from msgspec.structs import replace

from campaigns.sheets import schema, values
from campaigns.sheets.schema import Leaf, Raw, Table
from engine import limits
from engine.refusal import Refusal
from engine.text import fold, quoted, suggestion
from games.gurps4.rules.body import ALL, GROUPS, USUAL_PENALTY, Armor, Part, PartKind, kind_by_name, spoken
from games.gurps_common.damage import TYPES

SHORT_PARTS = {"rl": "right_leg", "ll": "left_leg", "ra": "right_arm", "la": "left_arm", "hd": "skull", "to": "torso"}
_PAIRED = {"hand": "hand", "hands": "hand", "foot": "foot", "feet": "foot"}
_OTHER_NAMES = {"eyes": "eye", "body": "torso", "arm": "arms", "leg": "legs", "hand": "hands", "foot": "feet"}


def place_name(value: object) -> str:
    """`Right Arm` as `right_arm`."""
    return "_".join(re.sub("[,;:_]", " ", values.name(value)).lower().split()) or "place"


def _totals(text: str) -> tuple[int, ...]:
    totals: list[int] = []
    for span in re.split("[,;]", text.replace("–", "-").replace(" ", "").strip("-")):
        match = re.fullmatch(r"(\d\d?)(?:-(\d\d?))?", span, re.ASCII)
        if span and not (match and 3 <= int(match[1]) <= int(match[2] or match[1]) <= 18):
            raise Refusal(
                f"needs totals of 3d like 9 or 6-7, or - for a place that is never rolled, not {quoted(text)}"
            )
        totals += range(int(match[1]), int(match[2] or match[1]) + 1) if match else ()
    return tuple(sorted(set(totals)))


def totals_text(totals: tuple[int, ...]) -> str:
    starts = [total for total in totals if total - 1 not in totals]
    ends = [total for total in totals if total + 1 not in totals]
    return ", ".join(f"{a}-{b}" if a != b else str(a) for a, b in zip(starts, ends, strict=True)) or "-"


PLACE = Table(
    "A place on the body",
    {
        "name": Leaf("Like torso, left wing or tail. Rows of one name are one place", lambda v: spoken(place_name(v))),
        "roll": Leaf("The totals of 3d that land here, like 6-7", lambda v: totals_text(_totals(values.text(v))), "-"),
        "penalty": schema.whole("To hit it on purpose; as is usual for its kind unless told", -30, 30, ""),
        "kind": Leaf(
            "Which rules of injury hold there; by its name unless told",
            lambda value: values.choice(value, {kind: kind for kind in get_args(PartKind)}),
        ),
    },
    {"to hit": "penalty"},
    required=("name",),
)


def build_body(rows: list[Raw]) -> tuple[Part, ...]:
    """A row called hand or foot stands for a right one and a left one."""
    body: dict[str, Part] = {}
    for row in (row for row in rows if "name" in row):
        name = place_name(row["name"])
        kind = row.get("kind") or kind_by_name(name)
        place = Part(name, kind, row.get("penalty", USUAL_PENALTY[kind]), _totals(row.get("roll", "")))
        pair = [f"{side}_{_PAIRED[name]}" for side in ("right", "left")] if name in _PAIRED else []
        for each in pair or ["eye" if name == "eyes" else name]:
            first = body.get(each, place)
            body[each] = replace(first, name=each, rolls=tuple(sorted({*first.rolls, *place.rolls})))
    return tuple(body.values())


def place_raw(place: Part) -> Raw:
    raw: Raw = {"name": spoken(place.name), "roll": totals_text(place.rolls), "penalty": place.penalty}
    return raw if place.kind == kind_by_name(place.name) else {**raw, "kind": place.kind}


def _damage_type(word: str) -> str:
    return ALL if word.lower() == ALL else TYPES.get(word.lower(), "")


def _dr_in_words(text: str) -> dict[str, dict[str, object]]:
    table: dict[str, dict[str, object]] = {}
    for entry in values.entries(text):
        *words, figure = str(entry).replace(":", " ").replace("=", " ").split() or [""]
        damage_type = _damage_type(words.pop()) if words and _damage_type(words[-1]) else ALL
        table.setdefault(" ".join(words) or ALL, {})[damage_type] = figure
    return table


def read_dr(value: object) -> Armor:
    """`2`, `{ all = 3, torso = { all = 5, cr = 2 } }`, or in one line `3, torso 5, torso cr 2`."""
    table = _dr_in_words(value) if isinstance(value, str) else value if isinstance(value, dict) else {ALL: value}
    if len(table) > schema.MOST_ENTRIES:
        raise Refusal(f"has more than the limit of {schema.MOST_ENTRIES} places")
    armor: Armor = {}
    for written, entry in table.items():
        everywhere = "" if isinstance(entry, dict) else _damage_type(written)
        for word, figure in entry.items() if isinstance(entry, dict) else [(everywhere or ALL, entry)]:
            if not _damage_type(word):
                raise Refusal(f"{quoted(word)} is not a type of damage{suggestion(word, [ALL, *TYPES])}")
            try:
                points = values.whole(figure, 0, limits.POINTS)
            except Refusal as refusal:
                raise Refusal(f"{quoted(written)} {refusal}; write it like 2, or torso 4, arms 2") from None
            armor.setdefault(ALL if everywhere else place_name(written), {})[_damage_type(word)] = points
    return armor


def name_on(places: dict[str, Part], written: str, groups: tuple[str, ...] = ()) -> str:
    """The body's own name for a place, or for one of those groups."""
    names = {fold(name): name for name in (*groups, *places)}
    for spelling in (written, SHORT_PARTS.get(written, ""), _OTHER_NAMES.get(written, "")):
        if fold(spelling) in names:
            return names[fold(spelling)]
    choices = suggestion(written, map(spoken, (*places, *groups)))
    raise Refusal(f"{quoted(spoken(written))} is not a place on this body{choices}")


def fitted_dr(armor: Armor, places: dict[str, Part]) -> Armor:
    fitted = {name_on(places, written, GROUPS): by_type for written, by_type in armor.items()}
    return {} if fitted == {ALL: {ALL: 0}} else fitted


def dr_text(armor: Armor) -> str | int:
    if list(armor) == [ALL] and list(armor[ALL]) == [ALL]:
        return armor[ALL][ALL]
    return ", ".join(
        # A place whose name ends like a type of damage needs the `all` that others go without.
        f"{spoken(place)} {kind} {points}"
        if kind != ALL or (place != ALL and _damage_type(place.rpartition("_")[2]))
        else f"{spoken(place)} {points}"
        for place, by_type in armor.items()
        for kind, points in by_type.items()
    )
