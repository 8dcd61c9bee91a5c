"""A body and its DR, as a file gives them."""

import re
from collections.abc import Mapping
from typing import get_args

from msgspec.structs import replace

from campaigns.sheets import schema, values
from campaigns.sheets.schema import Leaf, Raw, Table
from engine import limits
from engine.refusal import Refusal
from engine.text import fold, quoted, with_suggestion
from games.gurps4.rules.body import ALL, GROUPS, SIDES, USUAL_PENALTY, Armor, Part, PartKind, kind_by_name, spoken
from games.gurps_common.damage import TYPES

SHORT_PARTS = {"rl": "right_leg", "ll": "left_leg", "ra": "right_arm", "la": "left_arm", "hd": "skull", "to": "torso"}
_PAIRED = {"hand": "hand", "hands": "hand", "foot": "foot", "feet": "foot"}
_OTHER_NAMES = {"eyes": "eye", "body": "torso", "arm": "arms", "leg": "legs", "hand": "hands", "foot": "feet"}


def part_name(value: object) -> str:
    """Reads a name like `Right Arm` as `right_arm`."""
    words = re.sub("[,;:_]", " ", values.name(value)).lower().split()
    return "_".join(words) or "place"


def _totals(text: str) -> tuple[int, ...]:
    """Reads totals of 3d like `6-7, 9`."""
    totals: set[int] = set()
    spans = re.split("[,;]", text.replace("–", "-").replace(" ", "").strip("-"))
    for span in filter(None, spans):
        match = re.fullmatch(r"(\d\d?)(?:-(\d\d?))?", span, re.ASCII)
        rolled = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not rolled or rolled[0] < 3 or rolled[-1] > 18:
            raise Refusal(
                f"needs totals of 3d like 9 or 6-7, or - for a place that is never rolled, not {quoted(text)}"
            )
        totals.update(rolled)
    return tuple(sorted(totals))


def totals_text(totals: tuple[int, ...]) -> str:
    starts = [total for total in totals if total - 1 not in totals]
    ends = [total for total in totals if total + 1 not in totals]
    spans = [str(start) if start == end else f"{start}-{end}" for start, end in zip(starts, ends, strict=True)]
    return ", ".join(spans) or "-"


PART = Table(
    "A place on the body",
    {
        "name": Leaf("Like torso, left wing or tail. Rows of one name are one place", lambda v: spoken(part_name(v))),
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


def _names_meant(name: str) -> list[str]:
    """A row called hand or foot stands for a right one and a left one."""
    if name in _PAIRED:
        return [f"{side}_{_PAIRED[name]}" for side in SIDES]
    return ["eye" if name == "eyes" else name]


def build_body(rows: list[Raw]) -> tuple[Part, ...]:
    """Makes a body of rows. Rows of one name are one part, which has the totals of them all."""
    body: dict[str, Part] = {}
    for row in rows:
        if "name" not in row:
            continue
        written = part_name(row["name"])
        kind = row.get("kind") or kind_by_name(written)
        rolls = _totals(row.get("roll", ""))
        for name in _names_meant(written):
            part = body.get(name, Part(name, kind, row.get("penalty", USUAL_PENALTY[kind])))
            body[name] = replace(part, rolls=tuple(sorted({*part.rolls, *rolls})))
    return tuple(body.values())


def part_raw(part: Part) -> Raw:
    raw: Raw = {"name": spoken(part.name), "roll": totals_text(part.rolls), "penalty": part.penalty}
    if part.kind != kind_by_name(part.name):
        raw["kind"] = part.kind
    return raw


def _damage_type(word: str) -> str:
    """Returns the short name of a type of damage, ALL, or nothing for any other word."""
    return ALL if word.lower() == ALL else TYPES.get(word.lower(), "")


def _dr_in_words(text: str) -> dict[str, dict[str, object]]:
    table: dict[str, dict[str, object]] = {}
    for entry in values.entries(text):
        *words, figure = str(entry).replace(":", " ").replace("=", " ").split() or [""]
        damage_type = ALL
        if words and _damage_type(words[-1]):
            damage_type = _damage_type(words.pop())
        table.setdefault(" ".join(words) or ALL, {})[damage_type] = figure
    return table


def _dr_as_a_table(value: object) -> Mapping[str, object]:
    if isinstance(value, str):
        return _dr_in_words(value)
    return value if isinstance(value, dict) else {ALL: value}


def _dr_points(written: str, figure: object) -> int:
    try:
        return values.whole(figure, 0, limits.POINTS)
    except Refusal as refusal:
        raise Refusal(f"{quoted(written)} {refusal}; write it like 2, or torso 4, arms 2") from None


def read_dr(value: object) -> Armor:
    """Reads `2`, `{ all = 3, torso = { all = 5, cr = 2 } }`, or in one line `3, torso 5, torso cr 2`."""
    table = _dr_as_a_table(value)
    if len(table) > schema.MOST_ENTRIES:
        raise Refusal(f"has more than the limit of {schema.MOST_ENTRIES} places")
    armor: Armor = {}
    for written, entry in table.items():
        if isinstance(entry, dict):
            where = written
            by_type = entry
        elif _damage_type(written):
            where = ALL
            by_type = {written: entry}
        else:
            where = written
            by_type = {ALL: entry}
        for word, figure in by_type.items():
            if not _damage_type(word):
                raise Refusal(with_suggestion(f"{quoted(word)} is not a type of damage", word, [ALL, *TYPES]))
            points = _dr_points(written, figure)
            armor.setdefault(part_name(where), {})[_damage_type(word)] = points
    return armor


def name_on(parts: dict[str, Part], written: str, groups: tuple[str, ...] = ()) -> str:
    """Returns the body's own name for a part, or for one of those groups."""
    names = {fold(name): name for name in (*groups, *parts)}
    for spelling in (written, SHORT_PARTS.get(written, ""), _OTHER_NAMES.get(written, "")):
        if fold(spelling) in names:
            return names[fold(spelling)]
    choices = map(spoken, (*parts, *groups))
    raise Refusal(with_suggestion(f"{quoted(spoken(written))} is not a place on this body", written, choices))


def fitted_dr(armor: Armor, parts: dict[str, Part]) -> Armor:
    """Returns the armor under the body's own names."""
    fitted = {name_on(parts, written, GROUPS): by_type for written, by_type in armor.items()}
    return {} if fitted == {ALL: {ALL: 0}} else fitted


def _dr_entry(part: str, damage_type: str, points: int) -> str:
    # A part whose name ends like a type of damage needs the `all` that others go without.
    ends_like_a_type = part != ALL and _damage_type(part.rpartition("_")[2])
    if damage_type != ALL or ends_like_a_type:
        return f"{spoken(part)} {damage_type} {points}"
    return f"{spoken(part)} {points}"


def dr_text(armor: Armor) -> str | int:
    """Writes armor as one figure if it can be, and otherwise in one line."""
    if list(armor) == [ALL] and list(armor[ALL]) == [ALL]:
        return armor[ALL][ALL]
    entries = []
    for part, by_type in armor.items():
        entries += [_dr_entry(part, damage_type, points) for damage_type, points in by_type.items()]
    return ", ".join(entries)
