"""The rabbits' sheets, to and from what a GM writes."""

from pathlib import Path as FilePath

import msgspec
from msgspec.structs import asdict, replace

from campaigns.sheets import one_liners, values
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.schema import Path, Problem, Raw
from campaigns.sheets.sheet_format import SheetFormat
from engine import limits
from engine.refusal import Refusal
from engine.text import counted, fold, loose_words
from games.gurps_common.skills import level_of
from games.rabbits.rules.body import trimmed
from games.rabbits.rules.sheet import ATTRIBUTES, EVERY_RABBITS, Attack, House, Sheet, damage_of
from games.rabbits.rules.state import Creature, RabbitWorld
from games.rabbits.sheets import keys

_USUAL = {attack.name: attack for attack in EVERY_RABBITS}
_FORMAT_1_FIGHT_KEYS = ("round_damage", "shock", "rolled_for_feet", "initiative_die", "last_turn_in", "holding", "plan")


def _attack(data: Raw) -> Attack:
    usual = _USUAL.get(fold(data["name"]), Attack("", kick="kick" in loose_words(data["name"])))
    return replace(usual, **data)


def _attack_raw(attack: Attack) -> Raw:
    raw = asdict(attack)
    if not attack.kick and "kick" not in loose_words(attack.name):
        del raw["kick"]
    return raw


def _read_attack(words: list[str], found: Imported) -> int:
    """`bite 12 1d-3 cut`, but not a skill and its level followed by some other figure."""
    for length in range(min(len(words), 6), 2, -1):
        attack = keys.attack_in_words(" ".join(words[:length]))
        if (
            "damage" in attack
            and not attack["damage"].isdigit()
            and not any(c in ",0123456789" for c in attack["name"])
        ):
            found.raw.setdefault("attacks", []).append(attack)
            return length
    return 0


class RabbitFormat(SheetFormat[Creature, House]):
    game = "gurps"
    data = FilePath(__file__).parents[1] / "data"
    unit = "yd"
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
        fields = {key: value for key, value in data.items() if key in Sheet.__struct_fields__}
        attacks = {index: _attack(entry) for index, entry in enumerate(data.get("attacks", [])) if "name" in entry}
        sheet = Sheet(**{**fields, "attacks": tuple(attacks.values()), "handles": tuple(data.get("handles", ()))})

        def problem(path: Path, message: object) -> None:
            problems.append(Problem(path, str(message)))

        for skill in sheet.skills:
            if skill.upper() in ATTRIBUTES:
                problem(("skills", skill), "is an attribute; it belongs under attributes")
            try:
                level_of(sheet.levels, skill)
            except Refusal as refusal:
                problem(("skills", skill), refusal)
        for index, attack in attacks.items():
            key = "skill"
            try:
                level_of(sheet.levels, attack.skill)
                key = "damage"
                damage_of(sheet, attack.damage)
            except Refusal as refusal:
                problem(("attacks", index, key), refusal)
        wounds, crippled = data.get("wounds", 0), tuple(data.get("crippled", ()))
        if crippled and not wounds:
            problems.append(
                Problem(("crippled",), "is left out, since legs mend at full hit points; give wounds too", False)
            )
        return Creature(**shared, sheet=sheet, wounds=wounds, crippled=crippled if wounds else ())

    def sheet_raw(self, person: Creature, house: House) -> Raw:
        sheet = person.sheet
        raw: Raw = msgspec.to_builtins(replace(sheet, attacks=(), handles=()))
        lists = {"attacks": [_attack_raw(attack) for attack in sheet.attacks], "handles": list(sheet.handles)}
        raw |= {**lists, **({"wounds": person.wounds, "crippled": list(person.crippled)} if person.wounds else {})}
        return {key: raw[key] for key in self.character.fields if key in raw}

    def outline(self, person: Creature) -> str:
        sheet = person.sheet
        main = [f"{name} {sheet.attribute(name)}" for name in ATTRIBUTES]
        derived = [f"hp {sheet.full_hp}", f"Speed {sheet.basic_speed:g}", f"Dodge {sheet.full_dodge}"]
        armor = [f"{name} {value}" for name, value in (("PD", sheet.pd), ("DR", sheet.dr)) if value]
        attacks = [f"{attack.name} {attack.skill} ({attack.damage})" for attack in sheet.attacks]
        more = ["Combat Reflexes"] * sheet.combat_reflexes + [counted(len(sheet.skills), "skill")] * bool(sheet.skills)
        return ", ".join([*main, *derived, *armor, *attacks, *more])

    def with_state_of(self, person: Creature, edited: Creature) -> Creature:
        return replace(
            person,
            wounds=edited.wounds,
            places=trimmed(person.places, edited.wounds),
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

    def setting(self, person: Creature, label: str, path: Path, value: str) -> tuple[Path, object]:
        """At the table, hit points are those that are left."""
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
