"""A GCA5 character, with the figures that GCA stored."""

import re
from xml.etree.ElementTree import Element

from engine.refusal import Refusal
from engine.text import listed
from games.gurps_common.readers.foreign_sheet import ATTRIBUTES, ForeignSheet, ForeignSpell, tech_level_in
from games.gurps_common.readers.gca.attacks import add_attacks, attack_of, real_modes
from games.gurps_common.readers.gca.body import add_body
from games.gurps_common.readers.gca.rows import full_name, loadout_of, number_of, rows_of, text_of, trait_of
from games.gurps_common.readers.traits import add_traits
from games.gurps_common.readers.xml_text import parse_xml

_OPENING = re.compile(r"[\s\ufeff]*+(?:<[?!][^<]*+)*+<gca5\b")
"""The root's tag, after any declarations and comments."""
_ATTRIBUTE_NAMES = {
    **{name: name for name in ATTRIBUTES},
    "hp": "Hit Points",
    "fp": "Fatigue Points",
    "will": "Will",
    "per": "Perception",
    "speed": "Basic Speed",
    "sm": "Size Modifier",
}
_LOADS = ("No", "Light", "Medium", "Heavy", "X-Heavy")
_COST_AND_UPKEEP = re.compile(r"(.+)/(\d{1,3}|[HS])(#?)", re.IGNORECASE | re.ASCII)
"""`12/4` or `2/H`. Any other slash means "per"."""
_UPKEEPS = {"h": "half", "s": "same"}


def looks_like_gca(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_gca(text: str) -> ForeignSheet:
    character = _open_character(text)
    rows = reversed(rows_of(character, "attributes"))
    stored = {text_of(row, "name"): number_of(row, "score") for row in rows}
    scores = {name: score for name, score in stored.items() if score is not None}
    if scores.keys().isdisjoint(ATTRIBUTES):
        raise Refusal("it is a GCA5 file without stored scores for ST, DX, IQ and HT; open and save it in GCA")
    foreign = ForeignSheet(text_of(character, "name"), edition=4)
    foreign.figures = {key: scores[name] for key, name in _ATTRIBUTE_NAMES.items() if name in scores}
    foreign.tech_level = tech_level_in(str(scores.get("Tech Level", text_of(character, "campaign/basetl"))))
    _add_move_and_dodge(foreign, scores)
    _add_basic_damage(foreign, character, scores.get("Striking ST", scores.get("ST", 0)))
    _add_traits(foreign, character)
    add_body(foreign, character)
    _add_skills_and_spells(foreign, character)
    add_attacks(foreign, character)
    _add_gear(foreign, character)
    return foreign


def _open_character(text: str) -> Element:
    root = parse_xml(text)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    characters = root.findall("character")
    if len(characters) != 1:
        raise Refusal(f"it is a GCA5 file with {len(characters)} characters; save each in a file of its own")
    return characters[0]


def _add_move_and_dodge(foreign: ForeignSheet, scores: dict[str, float]) -> None:
    """Takes Move at the load carried, and the load off Dodge, which GCA stores without it."""
    level = min(len(_LOADS) - 1, int(abs(scores.get("Encumbrance Penalty", 0))))
    move = scores.get(f"{_LOADS[level]} Encumbrance Move", scores.get("Basic Move"))
    if move is not None:
        foreign.figures["move"] = move
        if move > scores.get("Basic Move", move):
            foreign.tell(f"Move {move:g} includes Enhanced Move; its Basic Move is {scores['Basic Move']:g}")
    if "Dodge" in scores:
        foreign.figures["dodge"] = max(1, scores["Dodge"] - level)
    if level:
        foreign.figures["encumbrance"] = level
        foreign.tell(f"it has {_LOADS[level].lower()} encumbrance, which counts in Move and Dodge")


def _add_basic_damage(foreign: ForeignSheet, character: Element, strength: float) -> None:
    """Looks up thrust and swing. Above ST 40 the table has only every fifth row, and the one below counts."""
    table = {number_of(row, "st") or 0: row for row in character.iterfind("basicdamages/*")}
    below = [listed_st for listed_st in table if 0 < listed_st <= strength]
    if below and strength <= max(table):
        row = table[max(below)]
        for key, tag in (("thrust", "th"), ("swing", "sw")):
            if dice := number_of(row, f"{tag}base"):
                foreign.basic_damage[key] = f"{dice:g}d{number_of(row, f'{tag}add') or 0:+g}"
    if not foreign.basic_damage:
        foreign.tell("its table of damage has no row for its ST, so thrust and swing follow from ST")


def _add_traits(foreign: ForeignSheet, character: Element) -> None:
    traits = list(map(trait_of, rows_of(character, "advantages", "perks", "disadvantages", "quirks", "features")))
    if any(trait.name == "Magery" for trait in traits):
        traits = [trait for trait in traits if trait.name != "Magery 0"]
    add_traits(foreign, (trait for trait in traits if trait.name))
    for trait in foreign.traits:
        if "carnivor" in trait.lower():
            foreign.carnivore_because = f"it has the trait {trait}"


def _add_skills_and_spells(foreign: ForeignSheet, character: Element) -> None:
    without_level = []
    for section in ("skills", "spells"):
        for row in rows_of(character, section):
            level = number_of(row, "level") or 0
            if level <= 0:
                without_level.append(full_name(row))
            elif section == "skills":
                foreign.skills.append((full_name(row), level))
            else:
                foreign.spells.append(_spell(row, level))
    if without_level:
        foreign.note(f"With no level: {'; '.join(without_level)}")
        foreign.tell(f"skipped for lack of a stored level: {listed(without_level)}")


def _spell(row: Element, level: float) -> ForeignSpell:
    kind, _, resist = text_of(row, "ref/class").partition("/R-")
    spell = ForeignSpell(
        full_name(row),
        level,
        kind=kind,
        cost=text_of(row, "ref/castingcost"),
        time=text_of(row, "ref/time"),
        lasts=text_of(row, "ref/duration"),
        resist=resist,
    )
    if split := _COST_AND_UPKEEP.fullmatch(spell.cost):
        spell.cost = split[1] + split[3]
        spell.upkeep = _UPKEEPS.get(split[2].lower(), split[2])
    if modes := real_modes(row):
        attack = spell.attack = attack_of(row, modes[0], "spells", has_other_modes=False)
        if attack.damage.startswith("~"):  # The dice are those of the least energy that it takes.
            least = re.match(r"\d{1,3}(?= to |-)", spell.cost)
            step = f"{least[0]} points" if least and int(least[0]) > 1 else "point"
            attack.damage = f"{attack.damage[1:]}/{step}"
    return spell


def _add_gear(foreign: ForeignSheet, character: Element) -> None:
    if gear := list(map(full_name, rows_of(character, "equipment"))):
        foreign.note(f"Equipment: {'; '.join(gear)}")
        foreign.tell("the notes list its equipment; only what the figures already hold has an effect")
    loadout = loadout_of(character)
    dressed = character if loadout is None else loadout
    of_armor = [number_of(item, "db") for item in dressed.iterfind("body/bodyitem") if text_of(item, "name") == "Torso"]
    of_shields = [number_of(row, "armordata/chardb") for row in rows_of(character, "equipment") if real_modes(row)]
    bonuses = {"armor": of_armor, "shield": of_shields if foreign.has_shield else []}
    for source, figures in bonuses.items():
        if db := max(filter(None, figures), default=0):
            foreign.note(f"DB {db:g} from its {source}")
            foreign.tell(f"GCA leaves the DB {db:g} of its {source} out of Dodge and Parry; it is in the notes")
