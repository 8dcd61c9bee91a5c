"""Fusion's sheets, to and from what a GM writes."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cached_property
from pathlib import Path as FilePath
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from campaigns.sheets import one_liners
from campaigns.sheets.imported import Imported
from campaigns.sheets.schema import Path, Problem, Raw
from campaigns.sheets.sheet_format import SheetFormat
from engine.refusal import Refusal
from engine.text import fold, quoted, suggestion
from engine.world import DYING, UNCONSCIOUS
from games.fusion.rules.body import PARTS, UNHURT, Level, Part, Wound, capacity, level_of
from games.fusion.rules.sheet import ATTRIBUTES, SKILLS, SPECIALTIES, Armor, Fate, House, Protection, Sheet, Weapon
from games.fusion.rules.state import Character, FusionWorld
from games.fusion.rules.wounds import TIME_TO_TREAT
from games.fusion.sheets import gear, keys
from games.fusion.sheets.words import GEAR_KEYS, TRAITS

Item = TypeVar("Item", Weapon, Armor)
_FORMAT_1_FIGHT_KEYS = (
    "actions",
    "cover",
    "distances",
    "aimed_at",
    "hurt_this_round",
    "initiative",
    "step",
    "acted",
    "fainted_in",
)
_HOMES = {"attributes": ATTRIBUTES, "skills": SKILLS, "specialties": SPECIALTIES}
_KNOWN = {fold(word): TRAITS.get(word, word) for word in (*ATTRIBUTES, *SKILLS, *SPECIALTIES, *TRAITS)}


def _by_name(items: Iterable[Item]) -> dict[str, Item]:
    return {fold(item.name): item for item in items}


def _build_all(
    data: Raw,
    key: str,
    build: Callable[[Raw, dict[str, Item]], Item],
    known: Callable[[], dict[str, Item]],
    problems: list[Problem],
) -> list[Item]:
    items = []
    for index, entry in enumerate(data.get(key, [])):
        try:
            items += [build(entry, known())] if "name" in entry else []
        except Refusal as refusal:
            problems.append(Problem((key, index), str(refusal)))
    return items


def _sorted_traits(data: Raw) -> dict[str, dict[str, int]]:
    """The rules' own traits count wherever the GM has put them."""
    traits: dict[str, dict[str, int]] = {key: {} for key in _HOMES}
    for key in _HOMES:
        for written, value in data.get(key, {}).items():
            name = _KNOWN.get(fold(written), written)
            traits[next((home for home, names in _HOMES.items() if name in names), key)][name] = value
    return traits


def _with_fate_spelled_out(text: str) -> str:
    """`fate 4/1` and a bare `good 2` as `fate good 4, fate bad 1` and `fate good 2`."""
    text = re.sub(r"(?i)\b(?:fate|skæbne)\b:? ?(\d+) ?/ ?(\d+)", r"fate good \1, fate bad \2", text)
    return re.sub(r"(?i)(?:\b(?:fate|skæbne)\b:? ?)?\b(good|bad|god|dårlig)(?=:? ?\d)", r" fate \1", text)


class FusionFormat(SheetFormat[Character, House]):
    game = "fusion"
    data = FilePath(__file__).parents[1] / "data"
    has_cover = True
    new_options = {"ammunition": True, "treatment": "action"}
    world_type = FusionWorld
    sheet_type = Sheet
    usual_hero = "Detective"
    usual_foe = "Thug"
    one_line_example = "add Guard STY 4 KOO 3 pistol"
    character = keys.CHARACTER
    options = keys.OPTIONS
    gear = keys.GEAR
    gear_aliases = GEAR_KEYS

    @cached_property
    def stock_weapons(self) -> dict[str, Weapon]:
        return _by_name(
            gear.build_weapon(data, {}) for data in self.gear["weapons"].read(self.stock["weapons"], (), [])
        )

    @cached_property
    def stock_armor(self) -> dict[str, Armor]:
        return _by_name(gear.build_armor(data, {}) for data in self.gear["armor"].read(self.stock["armor"], (), []))

    def weapons(self, house: House) -> dict[str, Weapon]:
        return self.stock_weapons | _by_name(house.weapons)

    def armor(self, house: House) -> dict[str, Armor]:
        return self.stock_armor | _by_name(house.armor)

    def build_house(self, data: Raw, problems: list[Problem]) -> House:
        unarmed = _by_name(weapon for weapon in self.stock_weapons.values() if weapon.unarmed)
        own = _by_name(_build_all(data, "weapons", gear.build_weapon, lambda: self.stock_weapons, problems))
        weapons = unarmed | {key: replace(w, unarmed=True) if key in unarmed else w for key, w in own.items()}
        armor = _build_all(data, "armor", gear.build_armor, lambda: self.stock_armor, problems)
        return House(**data.get("options", {}), weapons=tuple(weapons.values()), armor=tuple(armor))

    def house_raw(self, house: House) -> Raw:
        return {
            "options": {key: value for key, value in asdict(house).items() if key in self.options.fields},
            "weapons": [gear.weapon_raw(w, {}) for w in house.weapons if self.stock_weapons.get(fold(w.name)) != w],
            "armor": [gear.armor_raw(armor) for armor in house.armor],
        }

    def build(self, shared: Raw, data: Raw, house: House, problems: list[Problem]) -> Character:
        traits = _sorted_traits(data)
        sheet = Sheet(
            traits["attributes"],
            traits["skills"],
            traits["specialties"],
            data.get("martial_arts", {}),
            data.get("status", 0),
            data.get("left_handed", False),
            tuple(_build_all(data, "weapons", gear.build_weapon, lambda: self.weapons(house), problems)),
            self._protection(data, house, problems),
        )
        wounds = {part: Wound(points, treated=True) for part, points in data.get("wounds", {}).items() if points}
        for part, wound in wounds.items():
            if wound.points > capacity(part):
                problems.append(Problem(("wounds", part), f"holds at most {capacity(part)} points; more would kill"))
        fate = msgspec.convert(data.get("fate", {}), Fate)
        return Character(**shared, sheet=sheet, wounds=wounds, fate=fate)

    def _protection(self, data: Raw, house: House, problems: list[Problem]) -> dict[Part, Protection]:
        given = data.get("armor", {})
        parts: dict[Part, Protection] = {} if isinstance(given, list) else dict(given)
        for key, names in (("wears", data.get("wears", [])), ("armor", given if isinstance(given, list) else [])):
            for name in names:
                piece = self.armor(house).get(fold(name))
                if piece is None:
                    choices = suggestion(name, [armor.name for armor in self.armor(house).values()])
                    problems.append(Problem((key,), f"{quoted(name)} is not stock armor{choices}"))
                    continue
                for part in piece.covers:
                    under = parts.get(part, Protection())
                    parts[part] = Protection(min(gear.MOST, under.dice + piece.dice), max(under.easier, piece.easier))
        return {part: parts[part] for part in PARTS if part in parts and parts[part] != Protection()}

    def sheet_raw(self, person: Character, house: House) -> Raw:
        sheet, fate = person.sheet, asdict(person.fate)
        weapons = [gear.weapon_raw(weapon, self.weapons(house)) for weapon in sheet.weapons]
        raw = {
            **{key: dict(getattr(sheet, key)) for key in (*_HOMES, "martial_arts")},
            "weapons": [weapon["name"] if len(weapon) == 1 else weapon for weapon in weapons],
            "left_handed": sheet.left_handed,
            "status": sheet.status,
            "fate": {
                key: list(v) if isinstance(v, tuple) else v for key, v in fate.items() if v and key != "unsettled"
            },
            "wounds": {part: min(wound.points, capacity(part)) for part, wound in person.wounds.items()},
            "armor": {part: gear.protection_text(protection) for part, protection in sheet.armor.items()},
        }
        return {key: value for key, value in raw.items() if value}

    def outline(self, person: Character) -> str:
        sheet = person.sheet
        traits = [
            f"{name} {value}" for name, value in (sheet.attributes | sheet.skills | sheet.specialties).items() if value
        ]
        return ", ".join([*traits, *(weapon.name for weapon in sheet.weapons)])

    def with_state_of(self, person: Character, edited: Character) -> Character:
        wounds = {}
        for part in edited.wounds:
            old, points = person.wounds.get(part, UNHURT), edited.points(part)
            still_fatal = old.fatal_at if level_of(points) is Level.DYING else None
            wounds[part] = (
                old if points == min(old.points, capacity(part)) else Wound(points, old.treated, 0, still_fatal)
            )
        settled = [
            k for k in ("good", "bad") if getattr(person.fate, f"{k}_traits") != getattr(edited.fate, f"{k}_traits")
        ]
        fate = replace(edited.fate, unsettled=tuple(kind for kind in person.fate.unsettled if kind not in settled))
        person = replace(person, wounds=wounds, fate=fate)
        return person if person.in_danger else replace(person, awaits_treatment=False)

    def keeping_state(self, person: Character, edited: Character) -> Character:
        old, new = person.fate, edited.fate
        good, bad = (*old.good_traits, *new.good_traits), (*old.bad_traits, *new.bad_traits)
        return replace(
            person, fate=replace(old, good_traits=tuple(dict.fromkeys(good)), bad_traits=tuple(dict.fromkeys(bad)))
        )

    def lasting_conditions(self, person: Character) -> list[str]:
        return [*super().lasting_conditions(person), *[DYING] * (person.in_danger and not person.dead)]

    def put_into_play(self, person: Character, clock: datetime) -> Character:
        dying, wounds = DYING in person.conditions and not person.dead, {}
        for part, wound in person.wounds.items():
            fatal = dying and level_of(wound.points) is Level.DYING
            fatal_at = (wound.fatal_at or clock + TIME_TO_TREAT) if fatal else None
            wounds[part] = replace(wound, fatal_at=fatal_at, treated=wound.treated and not fatal)
        out = person.conditions.get(UNCONSCIOUS) == 0
        person = replace(person, wounds=wounds, conditions={n: r for n, r in person.conditions.items() if n != DYING})
        return replace(person, fainted=out, awaits_treatment=out and person.in_danger)

    def combatant_from_format_1(self, person: Raw, left: Raw) -> Raw:
        if "fainted_in" in person:
            person["fainted"] = True
        return {key: person.pop(key) for key in _FORMAT_1_FIGHT_KEYS if key in person}

    def update_stock_from_format_1(self, table: Raw) -> None:
        for weapon in table.get("weapons", ()):
            stock = self.stock_weapons.get(fold(weapon["name"]))
            if stock and stock.magazine and weapon.get("kind") == stock.kind:
                weapon["magazine"] = stock.magazine

    def stock_as_in_format_1(self, table: Raw) -> None:
        for weapon in table.get("weapons", ()):
            if (stock := self.stock_weapons.get(fold(weapon["name"]))) and weapon.get("magazine") == stock.magazine:
                del weapon["magazine"]

    def guess_label(self, label: str, house: House) -> Path:
        return (
            "specialties" if fold(label) in self.weapons(house) else "attributes" if label.isupper() else "skills",
            label,
        )

    def read_figures(self, text: str, house: House) -> Imported:
        def read_gear(words: list[str], found: Imported) -> int:
            for length in range(min(one_liners.LONGEST_LABEL, len(words)), 0, -1):
                key = fold(" ".join(words[:length]))
                if armor := self.armor(house).get(key):
                    found.raw.setdefault("wears", []).append(armor.name)
                    return length
                if weapon := self.weapons(house).get(key):
                    found.raw.setdefault("weapons", []).append(weapon.name)
                    if length == len(words) or not one_liners.NUMBER.fullmatch(words[length]):
                        return length
                    found.raw.setdefault("specialties", {})[weapon.specialty or weapon.name] = words[length]
                    return length + 1
            return 0

        return one_liners.read_figures(self, house, _with_fate_spelled_out(text), read_gear)

    def read_foreign(self, text: str, name: str, house: House, keep_dodge: bool) -> list[Imported]:
        if text.lstrip()[:1] in "{<":
            raise Refusal("it looks like a GCS sheet, which is for GURPS, and this campaign is Fusion")
        return one_liners.read_one_liners(self, house, text)
