"""A trait as GCS and GCA keep it, with modifiers: how a sheet words it, and what it says of its attacks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from engine.text import listed
from games.gurps_common.readers.foreign_sheet import ForeignAttack, ForeignSheet, one_line
from games.gurps_common.readers.powers import add_powers

_LONGEST_DETAIL = 60
_BOOKKEEPING = re.compile(
    r"(?:(?:increased?|decreased?|extra|fewer|reduced|racial) (?:basic )?"
    r"(?:st|strength|dx|dexterity|iq|intelligence|ht|health|will|per|perception|"
    r"speed|move|hit points?|hp|fatigue(?: points?)?|fp|size(?: modifier)?|sm)|"
    r"(?:striking|lifting) (?:st|strength)|enhanced (?:dodge|parry|block)|natural attacks)\b",
    re.IGNORECASE,
)
"""A trait that only buys a figure, which the sheet has stored with it."""
_ONLY_AN_ATTACK = re.compile(
    r"\b(?:teeth|fangs|beak|claws?|talons|hooves|striker|innate attack|natural weapon)\b", re.I
)
_ONLY_SETS_THE_PRICE = re.compile(
    r"size$|no fine manipulators|rarity|scope|frequency(?: of|: roll)|(?:very )?common$|rare$|occasional$|"
    r"you resist on|affects displ|alternative|gadget|biological|_",
    re.IGNORECASE,
)
_IN_THE_FIGURES = re.compile(
    r"(?:reduced|increased|decreased) (?:range|damage|1/2d)|armor divisor|(?:in)?accurate|rapid fire|"
    r"melee attack|ranged$|long\b|reach|cannot parry|clumsy|weak$|based on",
    re.IGNORECASE,
)
"""A modifier of an attack that its stored figures already hold."""
_MARKS = {"explosi": "ex", "double knockback": "dkb", "no knockback": "nkb"}
"""How a modifier's name begins, and what it adds to the damage."""
_NOTES_REPEAT_THE_RULE = re.compile(r"combat reflexes|\w+ pain threshold|(?:very )?fit$|hard to|heroic archer", re.I)
_WOUNDING = re.compile(r"(?:wounding|injury)[a-z :]{0,15}?[x×] ?(\d)", re.IGNORECASE)


class TraitModifier(NamedTuple):
    """An enhancement, a limitation or a choice that a trait has."""

    name: str
    notes: str = ""
    level: float = 0

    def __str__(self) -> str:
        return f"{self.name}: {self.notes}" if self.notes else self.name


class ForeignTrait(NamedTuple):
    """An advantage or a disadvantage. One that has no levels is at level 0."""

    name: str
    level: float
    modifiers: list[TraitModifier]
    notes: str = ""
    has_attacks: bool = False

    @property
    def details(self) -> list[TraitModifier]:
        """The modifiers that say something of what it does."""
        return [modifier for modifier in self.modifiers if not _ONLY_SETS_THE_PRICE.match(modifier.name)]


def add_traits(foreign: ForeignSheet, traits: Iterable[ForeignTrait]) -> None:
    """Adds the traits in words, less those that the stored figures and attacks hold in full."""
    counted = []
    for trait in traits:
        if _is_bookkeeping(trait):
            counted.append(trait.name)
        else:
            foreign.traits.append(_in_words(foreign, trait))
    if counted:
        foreign.tell(f"left off, as the figures and attacks already hold them: {listed(dict.fromkeys(counted))}")


def _is_bookkeeping(trait: ForeignTrait) -> bool:
    if trait.name.lower() == "damage resistance":
        return not trait.details and not trait.notes
    is_an_attack = trait.has_attacks and _ONLY_AN_ATTACK.search(trait.name)
    return bool(_BOOKKEEPING.match(trait.name) or (is_an_attack and not trait.notes))


def _in_words(foreign: ForeignSheet, trait: ForeignTrait) -> str:
    """Writes a trait like `Regeneration (Fast; Not vs. fire)`. A long detail goes to the notes."""
    name = re.sub(r"(?i)^injury reduction", "Damage Reduction", trait.name)
    if name.lower().startswith("vulnerab"):
        return _vulnerability(trait)
    details = [] if trait.has_attacks else list(map(_detail, trait.details))  # An attack's are in its remarks.
    if not _NOTES_REPEAT_THE_RULE.match(name):
        details.append(trait.notes)
    if long := [detail for detail in details if len(detail) > _LONGEST_DETAIL]:
        foreign.note(f"{name}: {'; '.join(long)}")
    shown = [detail.partition(": ")[0] if len(detail) > _LONGEST_DETAIL else detail for detail in details]
    shown = [detail for detail in shown if 0 < len(detail) <= _LONGEST_DETAIL]
    if trait.level:
        name += f" {trait.level:g}"
    if shown and name.endswith(")"):
        return one_line(f"{name[:-1]}; {'; '.join(shown)})")
    return one_line(f"{name} ({'; '.join(shown)})" if shown else name)


def _detail(modifier: TraitModifier) -> str:
    if modifier.name.lower() == "bane" and modifier.notes:
        return f"not vs. {modifier.notes}"
    return str(modifier)


def _vulnerability(trait: ForeignTrait) -> str:
    """Writes `Vulnerability (Silver x2)`, wherever the trait has its bane and its multiplier."""
    in_the_name = re.sub(r"(?i)^vulnerab\w*(?: to)?", "", trait.name).strip(" (),:")
    parts = [in_the_name, *map(str, trait.details)]
    wounding = _WOUNDING.search("; ".join(parts))
    banes = [part for part in parts if part and not _WOUNDING.match(part)] or [trait.notes]
    times = f" x{wounding[1]}" if wounding else ""
    return one_line(f"Vulnerability ({', '.join(banes)}{times})")


def add_powers_of(attack: ForeignAttack, trait: ForeignTrait | None, usage_notes: str) -> None:
    """Reads what an attack does from its notes, and from the modifiers of any trait that it belongs to."""
    words = [usage_notes]
    for modifier in trait.details if trait else []:
        name = modifier.name.lower().removeprefix("damage modifier: ")
        marks = [mark for start, mark in _MARKS.items() if name.startswith(start)]
        if marks and attack.damage and marks[0] not in attack.damage:
            attack.damage += f" {marks[0]}"
        elif not marks and not _IN_THE_FIGURES.match(name) and str(modifier).lower() != "follow-up":
            words.append(_with_its_figure(modifier))
    if trait and trait.name.lower().startswith("affliction"):
        words.append(_roll_against(trait, stated="; ".join(words)))
    add_powers(attack, "; ".join(filter(None, words)))


def _with_its_figure(modifier: TraitModifier) -> str:
    """Writes a modifier with the figure that its level stands for, unless it states one."""
    text = str(modifier)
    level = min(9, int(modifier.level))
    if any(map(str.isdigit, text)) or not level:
        return text
    if text.lower().startswith("area effect"):
        return f"{text} {2**level} yards"
    return f"{text} {level}" if text.lower().startswith("costs fatigue") else text


def _roll_against(affliction: ForeignTrait, stated: str) -> str:
    """Returns the words for an Affliction's roll, which is 1 harder for each level after the first."""
    if re.search(r"(?:HT|Will) ?[+-] ?\d", stated):
        return "affliction"
    on_will = any("based on will" in str(modifier).lower().replace(":", "") for modifier in affliction.modifiers)
    score = "Will" if on_will else "HT"
    return f"affliction, resist with {score}{1 - max(1, int(affliction.level)):+}".removesuffix("+0")
