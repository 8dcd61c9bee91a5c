"""Checks (U1) and fright checks (U3)."""

from engine import conditions
from engine.modifiers import Modifier, total_of
from engine.refusal import Refusal
from engine.speech import say, term
from games.gurps4.rules import modifiers
from games.gurps4.rules.events import Befell
from games.gurps4.rules.state import AFRAID, Character, FourthScene, FourthWorld
from games.gurps_common.contests import Roller
from games.gurps_common.skills import trait_named

LEAST_TARGET = 3


def attempted_terms(world: FourthWorld, person: Character, skill: str, modifier: int) -> list[Modifier]:
    """Returns what a check is rolled against, or refuses if it cannot be tried."""
    name = trait_named(person.sheet.levels, skill)
    if name is None:
        raise Refusal(say("{who} has no {skill}; check its default, like IQ -5", who=person.name, skill=term(skill)))
    if person.down and name != "HT":
        raise Refusal(say("{who} is unconscious, and can roll only HT", who=person.name))
    terms = modifiers.check_terms(world, person, name, modifier)
    target = total_of(terms)
    if target < LEAST_TARGET:
        raise Refusal(
            say(
                "{who} would roll against {target}, and a check needs at least {least}",
                who=person.name,
                target=target,
                least=LEAST_TARGET,
            )
        )
    return terms


def face_fright(scene: FourthScene, roller: Roller) -> bool:
    """Makes a fright check, and returns whether they keep their nerve."""
    who = roller.who
    if scene.people[who].sheet.has.unfazeable:
        scene.tell(Befell(who, "unfazed"))
        return True
    with scene.deed("fear", who):
        roll = roller.roll(scene)
        if roll.succeeded:
            conditions.end(scene, who, AFRAID)
        else:
            conditions.impose(scene, who, AFRAID)
            scene.tell(Befell(who, "afraid"))
    return roll.succeeded
