"""The keys of imported spells. A figure that cannot be read is left to the stock or the caster, and kept in words."""

import re

from campaigns.sheets import schema
from campaigns.sheets.schema import Raw
from engine.text import fold, listed, loose_words
from games.gurps4.sheets.importing.attacks import valid_keys
from games.gurps4.sheets.importing.missiles import range_in_yards
from games.gurps4.sheets.spells import SPELL
from games.gurps_common.readers.draft import Draft, as_name
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSpell
from games.gurps_common.readers.written_damage import read_damage, with_marks

MAGICAL_TRAIT = re.compile(r"magery|power investiture|magic resistance|energy reserve(?!.*\b(?:psi|chi))", re.I)
"""A trait that the rules of magic use."""
_SAYS_NOTHING = re.compile(r"|-|n/a|none|instant\w*|perm\w*\.?", re.IGNORECASE)
_PER_ENERGY = re.compile(r"(?:.* \+)?(?P<damage>.+?) ?/ ?(?P<per>\d{1,3})? ?(?:points?|pts?)", re.IGNORECASE)
"""Damage that grows with energy, like `1d burn ex/2 points`, after any punch that carries it."""
_LABELS = {"maintain": "upkeep", "resist": "resisted by"}


def add_spells(draft: Draft) -> None:
    spells: dict[str, Raw] = {}
    for spell in draft.foreign.spells:
        name = as_name(spell.name)
        if not name or fold(name) in spells or len(spells) >= schema.MOST_ENTRIES:
            draft.note(f"{spell.name} {spell.level:g}")
            draft.tell(f"the spell {spell.name} is only a note, as it has no name of its own or there are too many")
        else:
            level = draft.within(name, spell.level, 0, 99)
            spells[fold(name)] = {"name": name, "level": level, **_spell_keys(draft, spell)}
    draft.raw["spells"] = list(spells.values())
    if unpriced := [raw["name"] for raw in spells.values() if "cost" not in raw]:
        draft.tell(f"the cost is the stock's, or else asked for at casting, for {listed(unpriced)}")
    if noted := [raw["name"] for raw in spells.values() if "notes" in raw]:
        draft.tell(f"figures that have no rule are kept in words with {listed(noted)}")
    _add_reserve(draft)


def _add_reserve(draft: Draft) -> None:
    """Takes the pool that the sheet stores, or else the level of the trait."""
    reserves = [trait for trait in draft.foreign.traits if MAGICAL_TRAIT.match(trait) and "reserve" in trait.lower()]
    levels = [int(level[0]) for trait in reserves if (level := re.search(r"\d{1,4}", trait, re.ASCII))]
    if reserve := draft.take("reserve") or sum(levels):
        draft.raw["reserve"] = draft.fitted("reserve", reserve)


def _spell_keys(draft: Draft, spell: ForeignSpell) -> Raw:
    kind = _class_of(spell)
    written = {"cost": spell.cost, "lasts": spell.lasts, "maintain": spell.upkeep, "resist": spell.resist}
    if kind != "missile":  # The energy sets a missile's time.
        written["time"] = spell.time
    written = {key: text for key, text in written.items() if not _SAYS_NOTHING.fullmatch(text)}
    plain = {key: text.replace("×", "x").strip(" .#") for key, text in written.items()}
    keys = valid_keys(SPELL, {"class": kind, **plain})
    if keys.get("cost") == "varies":
        del keys["cost"]  # The stock may know better.
    notes = [f"{_LABELS.get(key, key)} {text}" for key, text in written.items() if key not in keys]
    if spell.attack:
        keys |= _attack_keys(draft, spell.attack, cost_is_a_range="-" in str(keys.get("cost")))
        if spell.attack.damage and "damage" not in keys:
            notes.append(spell.attack.damage)
        notes.append(spell.attack.remarks)
    return keys | valid_keys(SPELL, {"notes": "; ".join(filter(None, notes))})


def _class_of(spell: ForeignSpell) -> str:
    """Returns how a spell is cast, or nothing for a regular one. Sheets list a jet as regular, with a weapon."""
    words = loose_words(spell.kind)
    for kind in ("missile", "melee", "blocking", "jet"):
        if kind in words:
            return kind
    if "area" in words:
        return "" if {"regular", "reg"} & set(words) else "area"
    if spell.attack and spell.attack.level:
        return "missile" if spell.attack.missile else "jet"
    return ""


def _attack_keys(draft: Draft, attack: ForeignAttack, cost_is_a_range: bool) -> Raw:
    stated: Raw = {"skill": attack.level}
    growing = _PER_ENERGY.fullmatch(attack.damage)
    damage = growing["damage"].replace(" point ", " ") if growing else attack.damage
    reading = with_marks(read_damage(damage))
    if not reading.rider and (growing or not cost_is_a_range):  # A range would multiply damage that does not grow.
        stated["damage"] = reading.damage
    if growing and reading.damage and int(growing["per"] or 1) > 1:
        stated["per"] = growing["per"]
    if attack.missile:
        stated["acc"] = attack.missile.figures.get("acc")
        stated["range"] = range_in_yards(draft, attack.missile.figures.get("range", "").lower())
    return valid_keys(SPELL, stated)
