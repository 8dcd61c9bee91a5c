"""The rabbits' sheets, to and from what a GM writes."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from campaigns.sheets import one_liners, values
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.schema import KeyPath, Problem, Raw
from campaigns.sheets.sheet_format import SheetFormat
from engine import limits
from engine.refusal import Refusal
from engine.speech import say_count, term
from engine.text import fold, loose_words
from games.gurps_common.skills import level_of
from games.rabbits.rules.body import trimmed
from games.rabbits.rules.rulebook import RabbitRules
from games.rabbits.rules.sheet import ATTRIBUTES, EVERY_RABBITS, Attack, House, Sheet, damage_of
from games.rabbits.rules.state import Creature, RabbitWorld
from games.rabbits.sheets import keys

_USUAL = {attack.name: attack for attack in EVERY_RABBITS}
_FORMAT_1_FIGHT_KEYS = ("round_damage", "shock", "rolled_for_feet", "initiative_die", "last_turn_in", "holding", "plan")


def _attack(data: Raw) -> Attack:
    """Builds an attack. What is not stated comes from the usual attack of that name, if there is one."""
    blank = Attack("", kick="kick" in loose_words(data["name"]))
    return replace(_USUAL.get(fold(data["name"]), blank), **data)


def _attack_raw(attack: Attack) -> Raw:
    """Returns an attack's keys. `kick = false` is only written where the name suggests otherwise."""
    raw = asdict(attack)
    if not attack.kick and "kick" not in loose_words(attack.name):
        del raw["kick"]
    return raw


def _read_attack(words: list[str], found: Imported) -> int:
    """Reads an attack like `bite 12 1d-3 cut` from the start of the words, and returns how many it took."""
    for length in range(min(len(words), 6), 2, -1):
        attack = keys.attack_in_words(" ".join(words[:length]))
        # A skill and its level, followed by some other figure, is no attack.
        has_dice = "damage" in attack and not attack["damage"].isdigit()
        if has_dice and not any(character in ",0123456789" for character in attack["name"]):
            found.raw.setdefault("attacks", []).append(attack)
            return length
    return 0


def _problems_of_skills(sheet: Sheet) -> Iterator[Problem]:
    for skill in sheet.skills:
        if skill.upper() in ATTRIBUTES:
            yield Problem(("skills", skill), "is an attribute; it belongs under attributes")
        try:
            level_of(sheet.levels, skill)
        except Refusal as refusal:
            yield Problem(("skills", skill), str(refusal))


def _problem_of_attack(sheet: Sheet, attack: Attack, position: int) -> Problem | None:
    try:
        level_of(sheet.levels, attack.skill)
    except Refusal as refusal:
        return Problem(("attacks", position, "skill"), str(refusal))
    try:
        damage_of(sheet, attack.damage)
    except Refusal as refusal:
        return Problem(("attacks", position, "damage"), str(refusal))
    return None


class RabbitFormat(SheetFormat[Creature, House]):
    game = "gurps"
    data = Path(__file__).parents[1] / "data"
    unit = "yd"
    conditions = RabbitRules.conditions
    keys_of_harm = ("wounds", "crippled", "conditions")
    new_options = {"escape": "chase", "locations": "effects", "recovery": "daily"}
    world_type = RabbitWorld
    sheet_type = Sheet
    usual_hero = "Rabbit"
    usual_foe = "Weasel"
    one_line_example = "add Vole ST 6 DX 12 hp 4"
    character = keys.CHARACTER
    options = keys.OPTIONS

    def build_house(self, data: Raw, problems: list[Problem]) -> House:
        return House(**data.get("options", {}))

    def house_raw(self, house: House) -> Raw:
        return {"options": asdict(house)}

    def build(self, shared: Raw, data: Raw, house: House, problems: list[Problem]) -> Creature:
        entries = enumerate(data.get("attacks", []))
        attacks = {position: _attack(entry) for position, entry in entries if "name" in entry}
        fields = {key: value for key, value in data.items() if key in Sheet.__struct_fields__}
        fields["attacks"] = tuple(attacks.values())
        fields["handles"] = tuple(data.get("handles", ()))
        sheet = Sheet(**fields)
        problems.extend(_problems_of_skills(sheet))
        for position, attack in attacks.items():
            if problem := _problem_of_attack(sheet, attack, position):
                problems.append(problem)
        wounds = data.get("wounds", 0)
        crippled = tuple(data.get("crippled", ()))
        if crippled and not wounds:
            crippled = ()
            message = "is left out, since legs mend at full hit points; give wounds too"
            problems.append(Problem(("crippled",), message, fatal=False))
        return Creature(**shared, sheet=sheet, wounds=wounds, crippled=crippled)

    def sheet_raw(self, person: Creature, house: House) -> Raw:
        sheet = person.sheet
        raw: Raw = msgspec.to_builtins(replace(sheet, attacks=(), handles=()))
        raw["attacks"] = [_attack_raw(attack) for attack in sheet.attacks]
        raw["handles"] = list(sheet.handles)
        if person.wounds:
            raw["wounds"] = person.wounds
            raw["crippled"] = list(person.crippled)
        return {key: raw[key] for key in self.character.fields if key in raw}

    def outline(self, person: Creature) -> str:
        sheet = person.sheet
        derived = {"hp": sheet.full_hp, "Speed": sheet.basic_speed, "Dodge": sheet.full_dodge}
        figures = [f"{name} {sheet.attribute(name)}" for name in ATTRIBUTES]
        figures += [f"{term(name)} {value:g}" for name, value in derived.items()]
        figures += [f"{name} {value}" for name, value in (("PD", sheet.pd), ("DR", sheet.dr)) if value]
        figures += [f"{term(attack.name)} {term(str(attack.skill))} ({attack.damage})" for attack in sheet.attacks]
        if sheet.combat_reflexes:
            figures.append(term("Combat Reflexes"))
        if sheet.skills:
            figures.append(say_count("{count} skill", "{count} skills", len(sheet.skills)))
        return ", ".join(figures)

    def with_state_of(self, person: Creature, edited: Creature) -> Creature:
        return replace(
            person,
            wounds=edited.wounds,
            parts=trimmed(person.parts, edited.wounds),
            crippled=edited.crippled,
            treated=person.treated and 0 < edited.wounds <= person.wounds,
            rested=person.rested if edited.wounds else 0,
        )

    def combatant_from_format_1(self, person: Raw, left: Raw) -> Raw:
        combatant = {key: person.pop(key) for key in _FORMAT_1_FIGHT_KEYS if key in person}
        if "maneuver" in person:
            combatant["maneuver"] = {"kind": person.pop("maneuver")}
        if left and "last_turn_in" in combatant:
            left.setdefault("last_turns_of_departed", {})[str(person["id"])] = combatant["last_turn_in"]
        return combatant

    def setting(self, person: Creature, label: str, path: KeyPath, value: str) -> tuple[KeyPath, object]:
        """Makes `set hp` a change to the wounds, since at the table hit points are those that are left."""
        if path != ("hp",) or label == "max hp":
            return path, value
        try:
            return ("wounds",), person.sheet.full_hp - values.whole(value, -limits.POINTS, person.sheet.full_hp)
        except Refusal as refusal:
            raise Refusal(f"hp {refusal}; set max hp changes the full figure") from None

    def read_figures(self, text: str, house: House) -> Imported:
        return one_liners.read_figures(self, house, text, _read_attack)

    def read_foreign(self, text: str, name: str, house: House, keep_dodge: bool) -> list[Imported]:
        from games.rabbits.sheets import importing  # Only an import pays for loading the readers.

        return importing.read_foreign(text, name, keep_dodge)

    def read_columns(self, cells: list[Cell], keep_dodge: bool) -> tuple[Imported, list[Cell]]:
        from games.rabbits.sheets import importing

        return importing.read_columns(cells, keep_dodge)
