"""The fourth edition's sheets, to and from what a GM writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from campaigns.sheets import one_liners, values
from campaigns.sheets.effect_text import Anatomy
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.schema import KeyPath, Problem, Raw
from campaigns.sheets.sheet_format import SheetFormat
from engine import limits
from engine.refusal import Refusal
from engine.text import did_you_mean, fold, nearest, quoted, with_advice
from games.gurps4.rules import hands
from games.gurps4.rules.body import spoken
from games.gurps4.rules.injury.hits import parts_meant
from games.gurps4.rules.sheet import ATTRIBUTES, Attack, House, Sheet, Shield
from games.gurps4.rules.spells import Spell
from games.gurps4.rules.state import Character, FourthWorld
from games.gurps4.rules.traits import COUNTED, counted_trait, counts
from games.gurps4.rules.weapons import weapons_of
from games.gurps4.sheets import anatomy, attacks, keys, spells
from games.gurps_common.damage import TYPES

UNTRAINED = "DX-4"
_MOST_WORDS_OF_GEAR = 6
_BUILT_APART = ("traits", "attacks", "shield", "dr", "body", "in_hand", "spells")


@contextmanager
def _reporting(problems: list[Problem], *path: str | int) -> Iterator[None]:
    """Turns a refusal into a problem with the key at that path."""
    try:
        yield
    except Refusal as refusal:
        problems.append(Problem(path, str(refusal)))


class FourthFormat(SheetFormat[Character, House]):
    game = "gurps4"
    data = Path(__file__).parents[1] / "data"
    unit = "yd"
    keys_of_harm = ("wounds", "fatigue", "crippled", "conditions")
    new_options = {"locations": "random", "extras": "crowds", "book": "full", "hands": True}
    world_type = FourthWorld
    sheet_type = Sheet
    usual_hero = "Guard"
    usual_foe = "Bandit"
    one_line_example = "add Orc ST 12 HT 12 dr 2 axe 12"
    character = keys.CHARACTER
    options = keys.OPTIONS
    gear = {"spells": spells.OF_A_CAMPAIGN}
    keys_since = {**SheetFormat.keys_since, "in_hand": 3, "spells": 3, "reserve": 3}

    @cached_property
    def stock_attacks(self) -> dict[str, Raw]:
        return {fold(raw["name"]): attacks.ATTACK.read(raw, (), []) for raw in self.stock["attacks"]}

    @cached_property
    def stock_spells(self) -> dict[str, Raw]:
        return {fold(raw["name"]): raw for raw in spells.OF_A_CAMPAIGN.read(self.stock["spells"], (), [])}

    def build_house(self, data: Raw, problems: list[Problem]) -> House:
        own_spells = tuple(tuple(entry.items()) for entry in data.get("spells", ()) if "name" in entry)
        return House(**data.get("options", {}), spells=own_spells)

    def house_raw(self, house: House) -> Raw:
        options = asdict(house)
        own_spells = [dict(written) for written in options.pop("spells")]
        return {"options": options, "spells": own_spells}

    def build(self, shared: Raw, data: Raw, house: House, problems: list[Problem]) -> Character:
        plain = {key: data[key] for key in Sheet.__struct_fields__ if key in data and key not in _BUILT_APART}
        sheet = Sheet(**plain, traits=tuple(data.get("traits", ())), body=anatomy.build_body(data.get("body", [])))
        sheet = _with_sound_skills(sheet, problems)
        made: list[Attack] = []
        for position, entry in enumerate(data.get("attacks", [])):
            if "name" in entry:
                with _reporting(problems, "attacks", position):
                    made.append(self._attack(sheet, entry))
        with _reporting(problems, "shield", "skill"):
            sheet = replace(sheet, shield=_shield(sheet, data.get("shield", {})))
        with _reporting(problems, "dr"):
            sheet = replace(sheet, dr=anatomy.fitted_dr(data.get("dr", {}), sheet.parts))
        crippled: set[str] = set()
        with _reporting(problems, "crippled"):
            crippled = {anatomy.name_on(sheet.parts, name) for name in data.get("crippled", ())}
        sheet = replace(sheet, attacks=tuple(made), spells=self._spells(sheet, data.get("spells", []), house, problems))
        problems += _clashing_names(made)
        if "in_hand" in data:
            with _reporting(problems, "in_hand"):
                sheet = replace(sheet, in_hand=hands.as_held(sheet, data["in_hand"]))
        problems += _misspelt_traits(sheet)
        return Character(
            **shared,
            sheet=sheet,
            wounds=data.get("wounds", 0),
            fatigue=min(data.get("fatigue", 0), 2 * sheet.full_fp),
            crippled=tuple(sorted(crippled)),
        )

    def _spells(self, sheet: Sheet, entries: list[Raw], house: House, problems: list[Problem]) -> tuple[Spell, ...]:
        made: list[Spell] = []
        for position, entry in enumerate(entries):
            if "name" in entry:
                with _reporting(problems, "spells", position):
                    made.append(spells.build_spell(entry, sheet, house.spells, self.stock_spells))
        return tuple(made)

    def under_house_rules(self, person: Character, house: House) -> Character:
        written: list[Raw] = [dict(spell.written) for spell in person.sheet.spells]
        problems: list[Problem] = []
        made = self._spells(person.sheet, written, house, problems)
        if problems:
            raise Refusal(f"A spell of {person.name} would not work: {problems[0].message}")
        return replace(person, sheet=replace(person.sheet, spells=made)) if made else person

    def _attack(self, sheet: Sheet, entry: Raw) -> Attack:
        """Builds an attack, and refuses it if its level cannot be worked out."""
        if "damage" not in entry and not attacks.is_affliction(entry):
            entry = self._on_stock(sheet, entry)
        attack = attacks.build_attack(entry, sheet.scores["ST"])
        sheet.level(attack.skill)
        return attack

    def _on_stock(self, sheet: Sheet, entry: Raw) -> Raw:
        """Fills an attack in from the stock attack of its name, if there is one."""
        if stock := self.stock_attacks.get(fold(entry["name"])):
            skill = sheet.skill_named(stock["skill"]) or sheet.skill_named(stock["name"]) or UNTRAINED
            return {**stock, "skill": skill, **entry}
        if near := nearest(entry["name"], self.stock_attacks, cutoff=0.8):
            raise Refusal(with_advice(f"{quoted(entry['name'])} has no damage and is not stock", did_you_mean(near)))
        return entry

    def sheet_raw(self, person: Character, house: House) -> Raw:
        sheet = person.sheet
        raw: Raw = msgspec.to_builtins(sheet)
        written = {
            "traits": list(sheet.traits),
            "attacks": [attacks.attack_raw(attack) for attack in sheet.attacks],
            "spells": [dict(spell.written) for spell in sheet.spells],
            "dr": anatomy.dr_text(sheet.dr),
            "body": [anatomy.part_raw(part) for part in sheet.body],
            "wounds": person.wounds,
            "fatigue": person.fatigue,
            "crippled": [spoken(name) for name in person.crippled],
        }
        raw = {key: value for key, value in raw.items() if key not in written}
        raw |= {key: value for key, value in written.items() if value}
        if sheet.in_hand is not None:
            raw["in_hand"] = list(sheet.in_hand)
        return {key: raw[key] for key in self.character.fields if key in raw}

    def anatomy(self, person: Character | None = None) -> Anatomy:
        def part_named(words: str) -> str:
            name = anatomy.SHORT_PARTS.get(words) or values.name_of("A place", words).replace(" ", "_")
            if person is not None:
                parts_meant(House(), person, name)
            return name

        return Anatomy(part_named, damage_types=set(TYPES.values()))

    def outline(self, person: Character) -> str:
        sheet = person.sheet
        figures = [f"{name} {sheet.scores[name]}" for name in ATTRIBUTES]
        figures += [f"HP {sheet.full_hp}", f"Speed {sheet.basic_speed:g}", f"Dodge {sheet.full_dodge}"]
        if dr := sheet.dr_at(sheet.torso):
            figures.append(f"DR {dr}")
        for weapon in weapons_of(sheet).values():
            if weapon.on_the_sheet:
                effect = weapon.attack.affliction
                does = effect.gives or "stuns" if effect else weapon.plain_damage
                figures.append(f"{weapon.name} {weapon.skill.value} ({does})")
        return ", ".join([*figures, *filter(counts, sheet.traits)])

    def with_state_of(self, person: Character, edited: Character) -> Character:
        healed = person.wounds and not edited.wounds and edited.crippled == person.crippled
        person = replace(
            person,
            wounds=edited.wounds,
            lasting_wounds=min(edited.wounds, person.lasting_wounds),
            fatigue=edited.fatigue,
            crippled=() if healed else edited.crippled,
            wounds_by_part=person.wounds_by_part if edited.wounds else {},
            treated=person.treated and 0 < edited.wounds <= person.wounds,
        )
        return self.keeping_state(person, edited)

    def keeping_state(self, person: Character, edited: Character) -> Character:
        body = person.sheet.parts
        return replace(
            person,
            wounds_by_part={name: points for name, points in person.wounds_by_part.items() if name in body},
            crippled=tuple(name for name in person.crippled if name in body),
            fatigue=min(person.fatigue, 2 * person.sheet.full_fp),
        )

    def setting(self, person: Character, label: str, path: KeyPath, value: str) -> tuple[KeyPath, object]:
        """Returns the key and value that `set` changes. HP and FP are those that are left, unless `max` was typed."""
        if path not in (("hp",), ("fp",)) or label.startswith("max"):
            return path, value
        sheet = person.sheet
        try:
            if path == ("hp",):
                return ("wounds",), sheet.full_hp - values.whole(value, -limits.POINTS, sheet.full_hp)
            return ("fatigue",), sheet.full_fp - values.whole(value, -sheet.full_fp, sheet.full_fp)
        except Refusal as refusal:
            raise Refusal(f"{path[0]} {refusal}; set max {path[0]} changes the full figure") from None

    def read_figures(self, text: str, house: House) -> Imported:
        return one_liners.read_figures(self, house, text, self._read_gear)

    def _is_an_attack(self, attack: Raw) -> bool:
        if "damage" not in attack:
            return fold(attack["name"]) in self.stock_attacks
        # A skill with its level and then some other figure would read as an attack with flat damage.
        return not attack["damage"].isdigit()

    def _read_gear(self, words: list[str], found: Imported) -> int:
        """Reads a trait that counts, a stock attack, or `bite 12 1d-3 cut`, and returns how many words it took."""
        for length in range(min(len(words), _MOST_WORDS_OF_GEAR), 0, -1):
            text = " ".join(words[:length])
            attack = attacks.attack_in_words(text)
            if any(char in ",0123456789" for char in attack["name"]):
                continue
            if self._is_an_attack(attack):
                found.raw.setdefault("attacks", []).append(attack)
                return length
            trait = counted_trait(text).name
            has_no_more_words = fold(trait) == fold(attack["name"]) or text.endswith(")") or length == 1
            if trait and has_no_more_words:
                found.raw.setdefault("traits", []).append(text)
                return length
        return 0

    def read_foreign(self, text: str, name: str, house: House, keep_dodge: bool) -> list[Imported]:
        from games.gurps4.sheets.importing.sheet import read_foreign  # Only an import pays for loading the readers.

        return read_foreign(text, name, house)

    def read_columns(self, cells: list[Cell], keep_dodge: bool) -> tuple[Imported, list[Cell]]:
        from games.gurps4.sheets.importing.sheet import read_columns

        return read_columns(cells)


def _clashing_names(made: list[Attack]) -> Iterator[Problem]:
    for position, attack in enumerate(made):
        others = [fold(name) for other in made if other is not attack for name in (other.name, other.short)]
        if attack.short and fold(attack.short) in others:
            yield Problem(("attacks", position, "short"), "is used twice; each needs a name of its own")


def _misspelt_traits(sheet: Sheet) -> Iterator[Problem]:
    for trait in sheet.traits:
        near = None if counts(trait) else nearest(trait, COUNTED, cutoff=0.88)
        if near:
            yield Problem(("traits",), f"{quoted(trait)} changes nothing; did you mean {near}?", fatal=False)


def _check_skill(sheet: Sheet, name: str) -> None:
    for score in sheet.scores:
        if fold(score) == fold(name):
            home = "attributes" if score in ATTRIBUTES else score.lower()
            raise Refusal(f"is no skill; it belongs under {home}")
    sheet.level(name)


def _with_sound_skills(sheet: Sheet, problems: list[Problem]) -> Sheet:
    """Returns the sheet without the skills whose level cannot be worked out."""
    sound: dict[str, int | str] = {}
    for name, level in sheet.skills.items():
        with _reporting(problems, "skills", name):
            _check_skill(sheet, name)
            sound[name] = level
    return replace(sheet, skills=sound)


def _shield(sheet: Sheet, data: Raw) -> Shield | None:
    if "skill" not in data and not data.get("db"):
        return None
    shield = Shield(**{"skill": sheet.skill_named("Shield"), **data})
    if shield.skill is not None:
        sheet.level(shield.skill)
    return shield
