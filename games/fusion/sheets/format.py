"""Fusion's sheets, to and from what a GM writes."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from campaigns.lexicon.lexicon import SCANDINAVIAN, our_word
from campaigns.sheets import one_liners, values
from campaigns.sheets.effect_text import Anatomy
from campaigns.sheets.imported import Imported
from campaigns.sheets.schema import KeyPath, Problem, Raw
from campaigns.sheets.sheet_format import SheetFormat
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import fold, quoted, with_suggestion
from engine.world import DYING, UNCONSCIOUS
from games.fusion.rules.body import PARTS, UNHURT, Level, Part, Wound, capacity, level_of
from games.fusion.rules.rulebook import FusionRules
from games.fusion.rules.sheet import (
    ATTRIBUTES,
    FATE_KINDS,
    SKILLS,
    SPECIALTIES,
    Armor,
    Fate,
    FateKind,
    House,
    Protection,
    Sheet,
    Weapon,
)
from games.fusion.rules.state import Character, FusionWorld
from games.fusion.rules.wounds import TIME_TO_TREAT
from games.fusion.sheets import gear, keys
from games.fusion.sheets.gear import Item
from games.fusion.sheets.words import GEAR_KEYS, PART_WORDS, TRAITS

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
"""The rules' own traits, by the key of the table that they belong in."""
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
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
    """Builds the weapons or the armor under that key, and notes a problem for each that is refused."""
    items = []
    for index, entry in enumerate(data.get(key, [])):
        if "name" not in entry:
            continue
        try:
            items.append(build(entry, known()))
        except Refusal as refusal:
            problems.append(Problem((key, index), str(refusal)))
    return items


def _sorted_traits(data: Raw) -> dict[str, dict[str, int]]:
    """Returns the traits by table. The rules' own go where they belong, wherever the GM has put them."""
    traits: dict[str, dict[str, int]] = {key: {} for key in _HOMES}
    for key in _HOMES:
        for written, value in data.get(key, {}).items():
            name = _KNOWN.get(fold(written), written)
            traits[_HOME_OF.get(name, key)][name] = value
    return traits


def _with_fate_spelled_out(text: str) -> str:
    """Rewrites `fate 4/1` as `fate good 4, fate bad 1`, and a bare `good 2` as `fate good 2`."""
    text = re.sub(r"(?i)\b(?:fate|skæbne)\b:? ?(\d+) ?/ ?(\d+)", r"fate good \1, fate bad \2", text)
    return re.sub(r"(?i)(?:\b(?:fate|skæbne)\b:? ?)?\b(good|bad|god|dårlig)(?=:? ?\d)", r" fate \1", text)


def _fate_raw(fate: Fate) -> Raw:
    raw = {
        "good": fate.good,
        "bad": fate.bad,
        "good_traits": list(fate.good_traits),
        "bad_traits": list(fate.bad_traits),
    }
    return {key: value for key, value in raw.items() if value}


def _edited_wound(part: Part, old: Wound, points: int) -> Wound:
    """Returns the wound after a form has given it that many points. A form shows no more than the part holds."""
    if points == min(old.points, capacity(part)):
        return old
    fatal_at = old.fatal_at if level_of(points) is Level.DYING else None
    return Wound(points, old.treated, fatal_at=fatal_at)


class FusionFormat(SheetFormat[Character, House]):
    """Reads and writes Fusion's sheets and house rules. `SheetFormat` says what each method is for."""

    game = "fusion"
    data = Path(__file__).parents[1] / "data"
    has_cover = True
    conditions = FusionRules.conditions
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
        entries = self.gear["weapons"].read(self.stock["weapons"], (), [])
        return _by_name(gear.build_weapon(entry, {}) for entry in entries)

    @cached_property
    def stock_armor(self) -> dict[str, Armor]:
        entries = self.gear["armor"].read(self.stock["armor"], (), [])
        return _by_name(gear.build_armor(entry, {}) for entry in entries)

    def weapons(self, house: House) -> dict[str, Weapon]:
        """Returns the weapons that a sheet can name: the stock, as the campaign has added to it."""
        return self.stock_weapons | _by_name(house.weapons)

    def armor(self, house: House) -> dict[str, Armor]:
        """Returns the armor that a sheet can name."""
        return self.stock_armor | _by_name(house.armor)

    def build_house(self, data: Raw, problems: list[Problem]) -> House:
        unarmed = _by_name(weapon for weapon in self.stock_weapons.values() if weapon.unarmed)
        weapons = dict(unarmed)
        for weapon in _build_all(data, "weapons", gear.build_weapon, lambda: self.stock_weapons, problems):
            key = fold(weapon.name)
            weapons[key] = replace(weapon, unarmed=True) if key in unarmed else weapon
        armor = _build_all(data, "armor", gear.build_armor, lambda: self.stock_armor, problems)
        return House(**data.get("options", {}), weapons=tuple(weapons.values()), armor=tuple(armor))

    def house_raw(self, house: House) -> Raw:
        own_weapons = [weapon for weapon in house.weapons if self.stock_weapons.get(fold(weapon.name)) != weapon]
        return {
            "options": {key: value for key, value in asdict(house).items() if key in self.options.fields},
            "weapons": [gear.weapon_raw(weapon, {}) for weapon in own_weapons],
            "armor": [gear.armor_raw(armor) for armor in house.armor],
        }

    def build(self, shared: Raw, data: Raw, house: House, problems: list[Problem]) -> Character:
        traits = _sorted_traits(data)
        weapons = tuple(_build_all(data, "weapons", gear.build_weapon, lambda: self.weapons(house), problems))
        sheet = Sheet(
            attributes=traits["attributes"],
            skills=traits["skills"],
            specialties=self._under_their_weapons(traits["specialties"], [*weapons, *house.weapons]),
            martial_arts=data.get("martial_arts", {}),
            status=data.get("status", 0),
            left_handed=data.get("left_handed", False),
            weapons=weapons,
            armor=self._protection(data, house, problems),
        )
        wounds = {part: Wound(points, treated=True) for part, points in data.get("wounds", {}).items() if points}
        for part, wound in wounds.items():
            if wound.points > capacity(part):
                problems.append(
                    Problem(("wounds", part), say("holds at most {most} points; more would kill", most=capacity(part)))
                )
        fate = msgspec.convert(data.get("fate", {}), Fate)
        return Character(**shared, sheet=sheet, wounds=wounds, fate=fate)

    def _under_their_weapons(self, specialties: dict[str, int], own: list[Weapon]) -> dict[str, int]:
        """Returns the specialties with `næve` as fist, where only so would it add to an attack."""
        in_use = {fold(weapon.specialty or weapon.name) for weapon in (*own, *self.stock_weapons.values())}
        unclaimed = in_use - set(map(fold, specialties))
        renamed = {}
        for name, value in specialties.items():
            is_settled = name in SPECIALTIES or fold(name) in in_use
            ours = None if is_settled else our_word("weapon", name, unclaimed, SCANDINAVIAN)
            renamed[ours or name] = value
        return renamed

    def _protection(self, data: Raw, house: House, problems: list[Problem]) -> dict[Part, Protection]:
        """Returns the armor on each part: what is given by part, with the pieces that are worn on top of it."""
        pieces = self._pieces(data, "wears", house, problems)
        parts: dict[Part, Protection] = {}
        if isinstance(data.get("armor"), list):
            pieces += self._pieces(data, "armor", house, problems)
        else:
            parts.update(data.get("armor", {}))
        for piece in pieces:
            for part in piece.covers:
                under = parts.get(part, Protection())
                parts[part] = Protection(min(gear.MOST, under.dice + piece.dice), max(under.easier, piece.easier))
        return {part: parts[part] for part in PARTS if part in parts and parts[part] != Protection()}

    def _pieces(self, data: Raw, key: str, house: House, problems: list[Problem]) -> list[Armor]:
        """Returns the pieces of armor that are named under that key."""
        pieces = []
        for name in data.get(key, []):
            known = self.armor(house)
            if piece := gear.called(name, known, "armor"):
                pieces.append(piece)
            else:
                choices = [armor.name for armor in known.values()]
                problems.append(Problem((key,), with_suggestion(f"{quoted(name)} is not stock armor", name, choices)))
        return pieces

    def sheet_raw(self, person: Character, house: House) -> Raw:
        sheet = person.sheet
        weapons = [gear.weapon_raw(weapon, self.weapons(house)) for weapon in sheet.weapons]
        raw = {
            **{key: dict(getattr(sheet, key)) for key in (*_HOMES, "martial_arts")},
            "weapons": [weapon["name"] if len(weapon) == 1 else weapon for weapon in weapons],
            "left_handed": sheet.left_handed,
            "status": sheet.status,
            "fate": _fate_raw(person.fate),
            "wounds": {part: min(wound.points, capacity(part)) for part, wound in person.wounds.items()},
            "armor": {part: gear.protection_text(protection) for part, protection in sheet.armor.items()},
        }
        return {key: value for key, value in raw.items() if value}

    def anatomy(self, person: Character | None = None) -> Anatomy:
        return Anatomy(lambda words: values.choice(words, {**{part: part for part in PARTS}, **PART_WORDS}))

    def outline(self, person: Character) -> str:
        sheet = person.sheet
        ratings = sheet.attributes | sheet.skills | sheet.specialties
        traits = [f"{term(name)} {value}" for name, value in ratings.items() if value]
        return ", ".join([*traits, *(term(weapon.name) for weapon in sheet.weapons)])

    def with_state_of(self, person: Character, edited: Character) -> Character:
        wounds = {
            part: _edited_wound(part, person.wounds.get(part, UNHURT), wound.points)
            for part, wound in edited.wounds.items()
        }
        settled = [kind for kind in FATE_KINDS if person.fate.traits(kind) != edited.fate.traits(kind)]
        unsettled = tuple(kind for kind in person.fate.unsettled if kind not in settled)
        person = replace(person, wounds=wounds, fate=replace(edited.fate, unsettled=unsettled))
        return person if person.in_danger else replace(person, awaits_treatment=False)

    def keeping_state(self, person: Character, edited: Character) -> Character:
        def traits_of_both(kind: FateKind) -> tuple[str, ...]:
            return tuple(dict.fromkeys((*person.fate.traits(kind), *edited.fate.traits(kind))))

        fate = replace(person.fate, good_traits=traits_of_both("good"), bad_traits=traits_of_both("bad"))
        return replace(person, fate=fate)

    def lasting_conditions(self, person: Character) -> list[str]:
        conditions = super().lasting_conditions(person)
        return [*conditions, DYING] if person.in_danger and not person.dead else conditions

    def put_into_play(self, person: Character, clock: datetime) -> Character:
        is_dying = DYING in person.conditions and not person.dead
        wounds = {}
        for part, wound in person.wounds.items():
            if is_dying and level_of(wound.points) is Level.DYING:
                wounds[part] = replace(wound, fatal_at=wound.fatal_at or clock + TIME_TO_TREAT, treated=False)
            else:
                wounds[part] = replace(wound, fatal_at=None)
        conditions = {name: rounds for name, rounds in person.conditions.items() if name != DYING}
        person = replace(person, wounds=wounds, conditions=conditions)
        has_fainted = conditions.get(UNCONSCIOUS) == 0  # With a number of rounds, it is the GM's doing.
        return replace(person, fainted=has_fainted, awaits_treatment=has_fainted and person.in_danger)

    def combatant_from_format_1(self, person: Raw, left: Raw) -> Raw:
        if "fainted_in" in person:
            person["fainted"] = True
        return {key: person.pop(key) for key in _FORMAT_1_FIGHT_KEYS if key in person}

    def correct_old_sheet(self, sheet: Raw, house: Raw) -> None:
        if specialties := sheet.get("specialties"):
            weapons = msgspec.convert([*sheet.get("weapons", ()), *house.get("weapons", ())], list[Weapon])
            sheet["specialties"] = self._under_their_weapons(specialties, weapons)

    def update_stock_from_format_1(self, table: Raw) -> None:
        for weapon in table.get("weapons", ()):
            stock = self.stock_weapons.get(fold(weapon["name"]))
            if stock and stock.magazine and weapon.get("kind") == stock.kind:
                weapon["magazine"] = stock.magazine

    def stock_as_in_format_1(self, table: Raw) -> None:
        for weapon in table.get("weapons", ()):
            stock = self.stock_weapons.get(fold(weapon["name"]))
            if stock and weapon.get("magazine") == stock.magazine:
                del weapon["magazine"]

    def guess_label(self, label: str, house: House) -> KeyPath:
        if gear.called(label, self.weapons(house), "weapon"):
            return "specialties", label
        if label.isupper():
            return "attributes", label
        return "skills", label

    def read_figures(self, text: str, house: House) -> Imported:
        return one_liners.read_figures(self, house, _with_fate_spelled_out(text), partial(self._read_gear, house))

    def _read_gear(self, house: House, words: list[str], found: Imported) -> int:
        """Takes armor, or a weapon with any rating, from the start of the words. Returns how many it took."""
        for length in range(min(one_liners.LONGEST_LABEL, len(words)), 0, -1):
            name = " ".join(words[:length])
            if armor := gear.called(name, self.armor(house), "armor"):
                found.raw.setdefault("wears", []).append(armor.name)
                return length
            if weapon := gear.called(name, self.weapons(house), "weapon"):
                found.raw.setdefault("weapons", []).append(weapon.name)
                if length == len(words) or not one_liners.NUMBER.fullmatch(words[length]):
                    return length
                found.raw.setdefault("specialties", {})[weapon.specialty or weapon.name] = words[length]
                return length + 1
        return 0

    def read_foreign(self, text: str, name: str, house: House, keep_dodge: bool) -> list[Imported]:
        if text.lstrip()[:1] in "{<":
            raise Refusal("it looks like a GCS sheet, which is for GURPS, and this campaign is Fusion")
        return one_liners.read_one_liners(self, house, text)
