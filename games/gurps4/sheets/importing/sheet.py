"""A foreign sheet as one of the fourth edition."""

from msgspec.structs import replace

from campaigns.sheets import schema
from campaigns.sheets.imported import Cell, Imported
from campaigns.sheets.schema import Raw
from engine.text import listed, loose_words
from games.gurps4.rules.power_traits import needs_the_full_book
from games.gurps4.rules.sheet import House
from games.gurps4.rules.traits import counts
from games.gurps4.sheets.importing.armor import add_armor
from games.gurps4.sheets.importing.attacks import add_attacks
from games.gurps4.sheets.importing.spells import MAGICAL_TRAIT, add_spells
from games.gurps_common.readers.columns import read_row
from games.gurps_common.readers.draft import Draft
from games.gurps_common.readers.files import read_foreign_sheets
from games.gurps_common.readers.foreign_sheet import ATTRIBUTES, ForeignSheet

_VERBS = frozenset(
    {"feint", "evaluate", "aim", "defend", "kneel", "lie", "ready", "reload", "run", "concentrate", "grapple", "break"}
    | {"takedown", "release", "prefers", "hit", "tire", "treat", "best"}
)
_CANNOT_PARRY = "Cannot Parry"


def read_foreign(text: str, name: str, house: House) -> list[Imported]:
    return [to_sheet(foreign, house) for foreign in read_foreign_sheets(text, name, takes_old_gcs=True)]


def read_columns(cells: list[Cell]) -> tuple[Imported, list[Cell]]:
    return read_row(cells, to_sheet)


def to_sheet(foreign: ForeignSheet, house: House | None = None) -> Imported:
    """Returns the sheet's keys. With the campaign's house rules, the report also says where they do not suit it."""
    draft = Draft(foreign, _VERBS, (*ATTRIBUTES, "Will", "Per"))
    draft.copy("hp", "fp", "will", "per", "sm", "speed", "move", "dodge", "block", "encumbrance")
    if foreign.edition == 3 and "dodge" in draft.raw:
        draft.tell(f"Dodge {draft.raw['dodge']} is kept as stated, though the third edition's is 3 below the fourth's")
    _add_traits(draft)
    _add_shield(draft)
    add_armor(draft)
    add_attacks(draft)
    add_spells(draft)
    if house is None:
        return draft.finish()
    _tell_of_waiting_traits(draft, house)
    return replace(draft.finish(), advice=_advice_on_tech_level(foreign.tech_level, house))


def _tell_of_waiting_traits(draft: Draft, house: House) -> None:
    waiting = [trait for trait in draft.raw["traits"] if needs_the_full_book(trait)]
    if waiting and house.book != "full":
        draft.tell(f"these traits do nothing until the option book is full: {listed(waiting)}")


def _advice_on_tech_level(level: int | None, house: House) -> list[str]:
    if not level or level == house.tech_level:
        return []
    return [f"First aid is of tech level {house.tech_level}; for these sheets, set tech level to {level} in options"]


def _add_traits(draft: Draft) -> None:
    stated = list(draft.foreign.traits)
    if _never_parries(draft.foreign) and _CANNOT_PARRY not in stated:
        stated.append(_CANNOT_PARRY)
        draft.tell(f"it has no Parry, so it gets the trait {_CANNOT_PARRY}")
    traits = stated[: schema.MOST_ENTRIES]
    draft.raw["traits"] = traits
    if len(traits) < len(stated):
        draft.tell(f"skipped the traits after the first {len(traits)}")
    if idle := [trait for trait in traits if not _has_a_rule(trait)]:
        draft.tell(f"these traits have no rule here, and are only shown on the sheet: {listed(idle)}")


def _never_parries(foreign: ForeignSheet) -> bool:
    """Says whether the source denies it a Parry. A weapon's own line may still give it one."""
    return foreign.lacks_parry and not any(attack.parry for attack in foreign.attacks)


def _has_a_rule(trait: str) -> bool:
    return counts(trait) or needs_the_full_book(trait) or bool(MAGICAL_TRAIT.match(trait))


def _is_a_shield_skill(name: str) -> bool:
    return loose_words(name)[:1] in (("shield",), ("buckler",))


def _add_shield(draft: Draft) -> None:
    shield: Raw = {}
    skills = list(filter(_is_a_shield_skill, draft.raw["skills"]))
    if skills and (draft.foreign.has_shield or "block" in draft.raw):
        shield["skill"] = skills[0]
    if db := draft.take("db"):
        shield["db"] = db
    draft.raw["shield"] = shield
