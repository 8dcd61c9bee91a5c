"""Checks (U1) and fright checks (U3)."""

from engine import conditions
from engine.modifiers import Modifier, total_of
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import loose_words
from games.gurps4.rules import modifiers
from games.gurps4.rules.events import Befell
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.state import AFRAID, Character, FourthScene, FourthWorld
from games.gurps_common.contests import Roller
from games.gurps_common.skills import basis, trait_named

LEAST_TARGET = 3
SENSES = ("Vision", "Hearing", "Smell", "Taste", "Touch")
_USUAL_BASES = {
    "DX": "acrobatics axe bow boxing brawling broadsword climbing crossbow driving escape fast flail guns judo jumping"
    " karate knife pickpocket piloting polearm rapier riding saber shield shortsword spear staff stealth sumo"
    " throwing thrown wrestling",
    "IQ": "acting armoury camouflage diagnosis diplomacy disguise explosives first forensics hidden history holdout"
    " interrogation leadership lockpicking mechanic merchant naturalist navigation occultism physician poisons"
    " research shadowing streetwise surgery tactics thaumatology traps",
    "HT": "carousing hiking lifting running singing swimming",
    "Will": "intimidation meditation",
    "Per": "observation scrounging search survival tracking",
}
"""The first words of common skills, by their attribute."""


def _own_base(sheet: Sheet, skill: str) -> str:
    """Returns a skill's attribute: the one that the sheet writes it from, or else the usual one."""
    name = skill
    while isinstance(level := sheet.levels[name], str):
        name, _ = basis(sheet.levels, level)
    if name in sheet.scores:
        return name
    if any(attack.skill == name for attack in sheet.attacks):
        return "DX"
    for score, skills in _USUAL_BASES.items():
        if set(loose_words(name)[:1]) & set(skills.split()):
            return score
    raise Refusal(say("The sheet does not say what {skill} is based on; write its level like DX+2", skill=term(skill)))


def attempted_terms(world: FourthWorld, person: Character, skill: str, modifier: int, base: str = "") -> list[Modifier]:
    """Returns what a check is rolled against, or refuses if it cannot be tried. `base` replaces a skill's attribute."""
    sheet = person.sheet
    name = trait_named(sheet.levels, skill) or ("Per" if skill in SENSES else None)
    if name is None:
        raise Refusal(say("{who} has no {skill}; check its default, like IQ -5", who=person.name, skill=term(skill)))
    if person.down and name != "HT":
        raise Refusal(say("{who} is unconscious, and can roll only HT", who=person.name))
    terms = modifiers.check_terms(world, person, name, modifier)
    if base:
        terms.append(Modifier("based on", sheet.scores[base] - sheet.scores[_own_base(sheet, name)], base))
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
