"""Blocking spells, which are cast in place of a defense (U42)."""

from engine.modifiers import Modifier
from engine.speech import say
from games.gurps4.rules.magic import figures
from games.gurps4.rules.magic.paying import pay, price_of
from games.gurps4.rules.spells import Spell
from games.gurps4.rules.state import STUNNED, Character, FourthScene, FourthWorld
from games.gurps_common.success import SuccessRolled


def blocking_spells(person: Character) -> dict[str, Spell]:
    """Returns someone's blocking spells, each under the answer that casts it."""
    return {f"cast {spell.name.lower()}": spell for spell in person.sheet.spells if spell.sort == "blocking"}


def _cost(spell: Spell) -> int:
    return spell.least_cost or 0


def why_not(world: FourthWorld, person: Character, spell: Spell) -> str:
    """Returns why a blocking spell cannot be cast now, or nothing if it can."""
    if world.combatants[person.id].guard.cast_to_block:
        return say("{who} has cast a blocking spell this turn already", who=person.name)
    if STUNNED in person.conditions:
        return say("{who} is stunned and cannot cast", who=person.name)
    if held := person.magic.held:
        return say("{who} holds {spell}, and can cast nothing else", who=person.name, spell=held.spell)
    if (left := figures.energy_left(person)) < _cost(spell):
        return say(
            "{spell} would cost {cost}, and {who} has {left}",
            spell=spell.name,
            cost=_cost(spell),
            who=person.name,
            left=left,
        )
    return ""


def terms_of(world: FourthWorld, person: Character, spell: Spell) -> list[Modifier]:
    return figures.own_terms(world, person, spell)


def pay_for(scene: FourthScene, spell: Spell, roll: SuccessRolled) -> None:
    pay(scene, roll.who, price_of(roll.outcome, _cost(spell)))
