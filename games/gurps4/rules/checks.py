"""Checks (U1) and fright checks (U3)."""

from engine import conditions
from engine.events import Modifier, total_of, trait
from engine.refusal import Refusal
from games.gurps4.rules import figures
from games.gurps4.rules.events import Befell
from games.gurps4.rules.state import AFRAID, BYSTANDER, Character, FourthScene, FourthWorld
from games.gurps_common.skills import trait_named
from games.gurps_common.success import SuccessRolled, by_the_gm, stated

LEAST_TARGET = 3
HIGHEST_FRIGHT_TARGET = 13


def check_terms(world: FourthWorld, person: Character, skill: str, modifier: int) -> list[Modifier]:
    sheet = person.sheet
    if (name := trait_named(sheet.levels, skill)) is None:
        raise Refusal(f"{person.name} has no {skill}; check its default, like IQ -5")
    if person.down and name != "HT":
        raise Refusal(f"{person.name} is unconscious, and can roll only HT")
    shock = (
        0 if name in ("ST", "HT", "Will", "Per") else figures.shock(person, world.combatants.get(person.id, BYSTANDER))
    )
    own = figures.ht_terms(sheet) if name == "HT" else [trait(name, sheet.level(name))]
    terms = stated(*own, Modifier("shock", shock), by_the_gm(modifier))
    if (target := total_of(terms)) < LEAST_TARGET:
        raise Refusal(f"{person.name} would roll against {target}, and a check needs at least {LEAST_TARGET}")
    return terms


def fright_terms(person: Character, modifier: int) -> list[Modifier]:
    sheet = person.sheet
    bonuses = trait("Combat Reflexes", 2 * sheet.has.combat_reflexes), trait("Fearlessness", sheet.has.fearlessness)
    terms = stated(trait("Will", sheet.scores["Will"]), *bonuses, by_the_gm(modifier))
    return stated(
        *terms, Modifier("limit", min(0, HIGHEST_FRIGHT_TARGET - total_of(terms)), str(HIGHEST_FRIGHT_TARGET))
    )


def take_fright(scene: FourthScene, roll: SuccessRolled) -> None:
    if roll.succeeded:
        conditions.end(scene, roll.who, AFRAID)
    else:
        conditions.impose(scene, roll.who, AFRAID)
        scene.tell(Befell(roll.who, "afraid"))
