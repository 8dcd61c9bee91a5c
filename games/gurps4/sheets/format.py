"""The fourth edition's sheets, to and from what a GM writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path as FilePath

import msgspec
from msgspec.structs import asdict, replace

from campaigns.sheets import one_liners, values
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.schema import Path, Problem, Raw
from campaigns.sheets.sheet_format import SheetFormat
from engine import limits
from engine.refusal import Refusal
from engine.text import fold, nearest, quoted, suggestion
from games.gurps4.rules.body import spoken
from games.gurps4.rules.sheet import ATTRIBUTES, Attack, House, Sheet, Shield
from games.gurps4.rules.state import Character, FourthWorld
from games.gurps4.rules.traits import COUNTED, counted_trait
from games.gurps4.rules.weapons import weapons_of
from games.gurps4.sheets import anatomy, attacks, keys

UNTRAINED = "DX-4"
_BUILT_APART = ("traits", "attacks", "shield", "dr", "body")


@contextmanager
def _reporting(problems: list[Problem], *path: str | int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        problems.append(Problem(path, str(refusal)))


class FourthFormat(SheetFormat[Character, House]):
    game = "gurps4"
    data = FilePath(__file__).parents[1] / "data"
    unit = "yd"
    keys_of_harm = ("wounds", "fatigue", "crippled", "conditions")
    new_options = {"locations": "random", "extras": "drop"}
    world_type = FourthWorld
    sheet_type = Sheet
    usual_hero = "Guard"
    usual_foe = "Bandit"
    one_line_example = "add Orc ST 12 HT 12 dr 2 axe 12"
    character = keys.CHARACTER
    options = keys.OPTIONS

    @cached_property
    def stock_attacks(self) -> dict[str, Raw]:
        return {fold(raw["name"]): attacks.ATTACK.read(raw, (), []) for raw in self.stock["attacks"]}

    def build_house(self, data: Raw, problems: list[Problem]) -> House:
        return House(**data.get("options", {}))

    def house_raw(self, house: House) -> Raw:
        return {"options": asdict(house)}

    def build(self, shared: Raw, data: Raw, house: House, problems: list[Problem]) -> Character:
        plain = {key: data[key] for key in Sheet.__struct_fields__ if key in data and key not in _BUILT_APART}
        sheet = Sheet(**plain, traits=tuple(data.get("traits", ())), body=anatomy.build_body(data.get("body", [])))
        sheet = _with_sound_skills(sheet, problems)
        made: list[Attack] = []
        for index, entry in enumerate(data.get("attacks", [])):
            with _reporting(problems, "attacks", index):
                made += [self._attack(sheet, entry)] if "name" in entry else []
        with _reporting(problems, "shield", "skill"):
            sheet = replace(sheet, shield=_shield(sheet, data.get("shield", {})))
        with _reporting(problems, "dr"):
            sheet = replace(sheet, dr=anatomy.fitted_dr(data.get("dr", {}), sheet.parts))
        crippled: list[str] = []
        with _reporting(problems, "crippled"):
            crippled = sorted({anatomy.name_on(sheet.parts, name) for name in data.get("crippled", ())})
        for trait in sheet.traits:
            if not counted_trait(trait)[0] and (near := nearest(trait, COUNTED, cutoff=0.88)):
                problems.append(Problem(("traits",), f"{quoted(trait)} changes nothing; did you mean {near}?", False))
        harm = {"wounds": data.get("wounds", 0), "fatigue": min(data.get("fatigue", 0), 2 * sheet.full_fp)}
        return Character(**shared, **harm, sheet=replace(sheet, attacks=tuple(made)), crippled=tuple(crippled))

    def _attack(self, sheet: Sheet, entry: Raw) -> Attack:
        """Without damage of its own, it starts from the stock attack of that name."""
        if "damage" not in entry and (stock := self.stock_attacks.get(fold(entry["name"]))):
            skill = sheet.skill_named(stock["skill"]) or sheet.skill_named(stock["name"]) or UNTRAINED
            entry = {**stock, "skill": skill, **entry}
        elif "damage" not in entry and (near := nearest(entry["name"], self.stock_attacks, cutoff=0.8)):
            raise Refusal(f"{quoted(entry['name'])} has no damage and is not stock{suggestion(near, [near])}")
        attack = attacks.build_attack(entry, sheet.scores["ST"])
        sheet.level(attack.skill)
        return attack

    def sheet_raw(self, person: Character, house: House) -> Raw:
        sheet = person.sheet
        raw: Raw = msgspec.to_builtins(sheet)
        written = {
            "traits": list(sheet.traits),
            "attacks": [attacks.attack_raw(attack) for attack in sheet.attacks],
            "dr": anatomy.dr_text(sheet.dr),
            "body": [anatomy.place_raw(place) for place in sheet.body],
            "wounds": person.wounds,
            "fatigue": person.fatigue,
            "crippled": [spoken(name) for name in person.crippled],
        }
        raw = {key: value for key, value in (raw | written).items() if value or key not in written}
        return {key: raw[key] for key in self.character.fields if key in raw}

    def outline(self, person: Character) -> str:
        sheet = person.sheet
        main = [f"{name} {sheet.scores[name]}" for name in ATTRIBUTES]
        derived = [f"HP {sheet.full_hp}", f"Speed {sheet.basic_speed:g}", f"Dodge {sheet.full_dodge}"]
        armor = [f"DR {sheet.dr_at(sheet.torso)}"] if sheet.dr_at(sheet.torso) else []
        own = [f"{w.name} {w.skill.value} ({w.plain_damage})" for w in weapons_of(sheet).values() if w.on_the_sheet]
        return ", ".join([*main, *derived, *armor, *own, *(trait for trait in sheet.traits if counted_trait(trait)[0])])

    def with_state_of(self, person: Character, edited: Character) -> Character:
        healed = person.wounds and not edited.wounds and edited.crippled == person.crippled
        person = replace(
            person,
            wounds=edited.wounds,
            fatigue=edited.fatigue,
            crippled=() if healed else edited.crippled,
            wounds_by_part=person.wounds_by_part if edited.wounds else {},
            treated=person.treated and 0 < edited.wounds <= person.wounds,
        )
        return self.keeping_state(person, edited)

    def keeping_state(self, person: Character, edited: Character) -> Character:
        body = person.sheet.parts
        places = {name: points for name, points in person.wounds_by_part.items() if name in body}
        crippled = tuple(name for name in person.crippled if name in body)
        return replace(
            person, wounds_by_part=places, crippled=crippled, fatigue=min(person.fatigue, 2 * person.sheet.full_fp)
        )

    def setting(self, person: Character, label: str, path: Path, value: str) -> tuple[Path, object]:
        """At the table, hit points and fatigue points are those that are left."""
        if path not in (("hp",), ("fp",)) or label.startswith("max"):
            return path, value
        key, full = ("wounds", person.sheet.full_hp) if path == ("hp",) else ("fatigue", person.sheet.full_fp)
        try:
            return (key,), full - values.whole(value, -limits.POINTS if key == "wounds" else -full, full)
        except Refusal as refusal:
            raise Refusal(f"{path[0]} {refusal}; set max {path[0]} changes the full figure") from None

    def read_figures(self, text: str, house: House) -> Imported:
        return one_liners.read_figures(self, house, text, self._read_gear)

    def _read_gear(self, words: list[str], found: Imported) -> int:
        """A trait that counts, a stock attack with or without its level, or `bite 12 1d-3 cut`."""
        for length in range(min(len(words), 6), 0, -1):
            text = " ".join(words[:length])
            attack = attacks.attack_in_words(text)
            if any(char in ",0123456789" for char in attack["name"]):
                continue
            # A skill with its level and then some other figure would read as an attack with flat damage.
            is_attack = (
                not attack["damage"].isdigit() if "damage" in attack else fold(attack["name"]) in self.stock_attacks
            )
            if is_attack:
                found.raw.setdefault("attacks", []).append(attack)
                return length
            trait = counted_trait(text)[0]
            if trait and (fold(trait) == fold(attack["name"]) or text.endswith(")") or length == 1):
                found.raw.setdefault("traits", []).append(text)
                return length
        return 0

    def read_foreign(self, text: str, name: str, house: House, keep_dodge: bool) -> list[Imported]:
        from games.gurps4.sheets.importing import read_foreign  # Only an import pays for loading the readers.

        return read_foreign(text, name)

    def read_columns(self, cells: list[Cell], keep_dodge: bool) -> tuple[Imported, list[Cell]]:
        from games.gurps4.sheets.importing import read_columns

        return read_columns(cells)


def _with_sound_skills(sheet: Sheet, problems: list[Problem]) -> Sheet:
    """Without those whose level cannot be worked out."""
    sound: dict[str, int | str] = {}
    for name, level in sheet.skills.items():
        with _reporting(problems, "skills", name):
            if home := next((score for score in sheet.scores if fold(score) == fold(name)), None):
                raise Refusal(f"is no skill; it belongs under {'attributes' if home in ATTRIBUTES else home.lower()}")
            sheet.level(name)
            sound[name] = level
    return replace(sheet, skills=sound)


def _shield(sheet: Sheet, data: Raw) -> Shield | None:
    if "skill" not in data and not data.get("db"):
        return None
    shield = Shield(**{"skill": sheet.skill_named("Shield"), **data})
    if shield.skill is not None:
        sheet.level(shield.skill)
    return shield
