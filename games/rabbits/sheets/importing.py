"""Characters from GCS, stat blocks and foreign rosters, as sheets of the rabbits' game."""

import re

from campaigns.lexicon.lexicon import meanings
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.schema import Raw
from engine import limits
from engine.text import fold, listed, loose_words, quoted
from games.gurps_common.damage import BY_STRENGTH, parse_damage
from games.gurps_common.readers.columns import read_row
from games.gurps_common.readers.draft import Draft, attack_as_text
from games.gurps_common.readers.files import read_foreign_sheets
from games.gurps_common.readers.foreign_sheet import ALL, FOURTH_EDITION_DODGE, ForeignSheet, is_combat_reflexes
from games.gurps_common.readers.written_damage import read_damage

_VERBS = ("will", "seize", "break", "treat")
"""The game's own commands, which no attack may be called."""
_SHAPES = {"humanoid": "person", "avian": "bird", "quadruped": "", "": ""}
"""Our shape for the last word of a body's name. A quadruped is the default, and needs no key."""
_LEAST_WHOLE_WILL = 7
_LEAST_SKILL = 7
_ADVANTAGE = re.compile(r"(?P<name>[^\W\d][^\d:(+-]{0,30}?)(?:[ (+-]+(?P<levels>[0-9])\)?)?")
_SKILL_AND_LEVEL = re.compile(r"(?P<name>[^\W\d][^\d:]{0,30}?)[ -]+(?P<level>[12]?[0-9])")


def read_foreign(text: str, name: str, keep_dodge: bool) -> list[Imported]:
    return [to_sheet(foreign, keep_dodge) for foreign in read_foreign_sheets(text, name)]


def read_columns(cells: list[Cell], keep_dodge: bool) -> tuple[Imported, list[Cell]]:
    """Reads the cells of a roster's row that are a stat block's, and returns them with the others."""
    # Our own `will` is added to IQ. Spelled otherwise and as high as a score, it is the fourth edition's.
    wills = [cell.text for cell in cells if fold(cell.heading) == "will" and cell.heading != "will"]
    is_whole_will = any(text.isdecimal() and int(text[:9]) >= _LEAST_WHOLE_WILL for text in wills)
    return read_row(cells, lambda foreign: to_sheet(foreign, keep_dodge), is_whole_will)


def to_sheet(foreign: ForeignSheet, keep_dodge: bool) -> Imported:
    foreign.skills += [(spell.name, spell.level) for spell in foreign.spells]
    advantages = _take_advantages(foreign)
    _find_unheaded_skills(foreign)
    draft = Draft(foreign, _VERBS)
    draft.raw |= advantages
    draft.copy("hp", "speed", "move", "pd")
    if foreign.edition == 4 and "hp" not in draft.raw and "ST" in foreign.figures:
        draft.raw["hp"] = draft.fitted("hp", foreign.figures["ST"])
        draft.tell("no hit points are given, so they equal ST, as in the fourth edition")
    _add_will(draft)
    _add_dodge(draft, keep_dodge)
    _add_torso_dr(draft)
    _add_traits(draft)
    _add_attacks(draft)
    _note_spells(draft)
    _estimate_great_strength(draft)
    if shape := _SHAPES.get(foreign.body_name.lower().rpartition(" ")[2], "other"):
        draft.raw["shape"] = shape
    return draft.finish()


def _loose_texts(foreign: ForeignSheet) -> list[str]:
    """Returns the traits, the notes and whatever else has not been read into a figure."""
    return list(dict.fromkeys([*foreign.traits, *foreign.notes, *(piece.text for piece in foreign.unread)]))


def _mark_as_read(foreign: ForeignSheet, texts: list[str]) -> None:
    foreign.traits = [text for text in foreign.traits if text not in texts]
    foreign.notes = [text for text in foreign.notes if text not in texts]
    foreign.unread = [piece for piece in foreign.unread if piece.text not in texts]


def _take_advantages(foreign: ForeignSheet) -> Raw:
    """Takes out the advantages that this game has a key for, like `Composure 2` or `Svak vilje 1`."""
    found: Raw = {}
    for text in _loose_texts(foreign):
        match = _ADVANTAGE.fullmatch(text)
        if not (match and (named := meanings("advantage", match["name"]))):
            continue
        levels = int(match["levels"] or 1)
        if named[0] == "combat reflexes":
            found["combat_reflexes"] = True
        elif named[0] == "composure":
            found["composure"] = levels
        else:
            found["will"] = levels if named[0] == "strong will" else -levels
        _mark_as_read(foreign, [text])
    return found


def _is_skill(text: str) -> bool:
    match = _SKILL_AND_LEVEL.fullmatch(text)
    return match is not None and int(match["level"]) >= _LEAST_SKILL


def _find_unheaded_skills(foreign: ForeignSheet) -> None:
    """Takes `Brawling 14` out of the traits and notes of a sheet with no skills, if one such is a known skill."""
    matches = [_SKILL_AND_LEVEL.fullmatch(text) for text in _loose_texts(foreign) if _is_skill(text)]
    skills = [(match["name"], int(match["level"])) for match in matches if match]
    if foreign.skills or not any(meanings("trait", name) for name, _ in skills):
        return
    foreign.skills += skills
    _mark_as_read(foreign, [match[0] for match in matches if match])


def _add_will(draft: Draft) -> None:
    will = draft.take("will")
    if will is None:
        return
    if offset := will - draft.raw["attributes"].get("IQ", 10):
        draft.raw["will"] = draft.within("Will above IQ", offset, -limits.MODIFIER, limits.MODIFIER)
        draft.tell(f"Will {will} is kept as IQ{draft.raw['will']:+}")


def _add_dodge(draft: Draft, keep_dodge: bool) -> None:
    dodge = draft.take("dodge")
    if dodge is None:
        return
    draft.raw["dodge"] = dodge
    if draft.foreign.edition is None:
        draft.tell(f"Dodge {dodge} is kept, as nothing shows the edition; if it is the fourth, take 3 off")
    elif draft.foreign.edition == 4 and keep_dodge:
        draft.tell(f"Dodge {dodge} is kept as asked, with the 3 that the fourth edition adds")
    elif draft.foreign.edition == 4:
        draft.raw["dodge"] = max(0, dodge - FOURTH_EDITION_DODGE)
        draft.tell(f"Dodge {dodge} became {draft.raw['dodge']}, as the fourth edition adds 3")


def _add_torso_dr(draft: Draft) -> None:
    """Takes the torso's DR, the only one that this game has, and notes those that differ from it."""
    armor = draft.foreign.dr
    torso = armor.get("torso", armor.get(ALL, {}))
    dr = torso.get(draft.foreign.plainest_damage, torso.get(ALL, 0))
    if ALL in torso:
        draft.raw["dr"] = draft.fitted("dr", dr)
    elif draft.foreign.body:
        draft.tell("its body has no torso, so it gets no DR")
    exceptions = [f"DR {points:g} against {kind}" for kind, points in torso.items() if kind != ALL and points != dr]
    for part, by_type in armor.items():
        points = by_type.get(ALL, 0)
        bone = 2 if part == "skull" and draft.foreign.body else 0
        if points and points - bone != dr:
            where = "elsewhere" if part == ALL else f"on the {part}"
            exceptions.append(f"DR {points:g} {where}")
    if exceptions:
        draft.note("; ".join(exceptions))
        draft.tell(f"the torso's DR {dr:g} counts against every blow here; the notes keep {listed(exceptions, most=4)}")


def _add_traits(draft: Draft) -> None:
    foreign = draft.foreign
    if any(map(is_combat_reflexes, foreign.traits)):
        draft.raw["combat_reflexes"] = True
    if foreign.carnivore_because:
        draft.raw["carnivore"] = True
        draft.tell(f"it counts as a carnivore, as {foreign.carnivore_because}")
    if foreign.traits:
        draft.note(f"Traits: {'; '.join(foreign.traits)}")
        draft.tell("the notes list its traits; only Combat Reflexes and what the figures already hold have an effect")


def _add_attacks(draft: Draft) -> None:
    of_spells = [spell.attack for spell in draft.foreign.spells if spell.attack]
    for attack in [*draft.foreign.attacks, *of_spells]:
        reading = read_damage(attack.damage)
        raw = draft.add_attack(attack, reading)
        if not raw:
            continue
        if words := f"{reading.rider} {attack.remarks}".strip():
            draft.note(attack_as_text(attack))
            draft.tell(f"{raw['name']} rolls {reading.damage}; {quoted(words)} has no rule here and is in the notes")
        if {"kick", "kicks", "kicking"} & set(loose_words(attack.title)):
            raw["kick"] = True
    types = {parse_damage(raw["damage"]).type for raw in draft.attacks.values()}
    if plain := sorted(types - {"", "cr", "cut", "imp"}):
        draft.tell(f"{listed(plain, most=8)} damage counts once here, as crushing does")


def _note_spells(draft: Draft) -> None:
    """Keeps the figures of spells in words. With no rules for magic here, a spell can only be rolled as a skill."""
    for spell in draft.foreign.spells:
        stated = {"cost": spell.cost, "upkeep": spell.upkeep, "time": spell.time, "lasts": spell.lasts}
        stated["resisted by"] = spell.resist
        if figures := [f"{label} {text}" for label, text in stated.items() if text.strip("-")]:
            draft.note(f"{spell.name}: {', '.join(figures)}")
    if draft.foreign.spells:
        draft.tell("its spells are skills here, and the notes keep what they cost")


def _estimate_great_strength(draft: Draft) -> None:
    """Guesses thrust and swing past the table's end, since the attacks that everyone has need them."""
    strength = draft.raw["attributes"].get("ST", 10)
    for key, extra_dice in (("thrust", 1), ("swing", 3)):
        if strength >= len(BY_STRENGTH) and key not in draft.raw:
            draft.raw[key] = f"{strength // 10 + extra_dice}d"
            draft.tell(f"{key} is estimated as {draft.raw[key]}, as ST {strength} is beyond the table")
