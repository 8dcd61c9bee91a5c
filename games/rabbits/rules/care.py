"""Getting hit points back: by the GM's hand, by first aid and by rest (T19)."""

from engine.clock import DAY, move_clock
from engine.dice import Question
from engine.events import Modifier, trait
from engine.refusal import Refusal
from engine.text import fold
from engine.world import UNCONSCIOUS
from games.gurps_common.skills import level_of
from games.gurps_common.success import by_the_gm, question_for, roll_for, roll_total, stated, success_roll
from games.rabbits.rules import body
from games.rabbits.rules.events import FirstAidRolled, Healed, Noted, TimeHealsNobody
from games.rabbits.rules.rolls import attribute
from games.rabbits.rules.state import Creature, RabbitScene

FIRST_AID_DEFAULT = -5
FIRST_AID_ADDS = -4


def heal(scene: RabbitScene, who: int, points: int, place: str = "") -> None:
    before = scene.people[who]
    wounds = max(0, before.wounds - points)
    if place not in before.places:
        place = max(body.PAIRS.get(place, (place,)), key=lambda leg: before.places.get(leg, 0))
    tally = {name: max(0, left - points * (name == place)) for name, left in before.places.items()}
    person = scene.change(who, wounds=wounds, places=body.trimmed(tally, wounds))
    scene.tell(Healed(who, before.wounds - wounds, person.hp, person.sheet.full_hp))
    if not wounds:
        scene.change(who, crippled=(), treated=False, rested=0)
        if before.crippled:
            scene.tell(Noted(who, "legs mend"))
    if UNCONSCIOUS in person.conditions and person.hp > 0:
        scene.tell(Noted(who, "may wake", audience="gm"))


def first_aid_terms(medic: Creature, modifier: int) -> list[Modifier]:
    """An imported sheet may call the skill First Aid/TL3."""
    skill = next((name for name in medic.sheet.skills if fold(name).startswith("firstaid")), None)
    if skill is None:
        return stated(attribute(medic, "IQ"), Modifier("untrained", FIRST_AID_DEFAULT), by_the_gm(modifier))
    return stated(trait(skill, level_of(medic.sheet.levels, skill)), by_the_gm(modifier))


def why_not_treat(patient: Creature) -> str:
    if patient.dead or not patient.wounds:
        return f"{patient.name} is {'dead' if patient.dead else 'not hurt'}"
    return f"{patient.name} has had first aid since the last wound; heal gives hit points by hand" * patient.treated


def treat(scene: RabbitScene, medic: int, patient: int, modifier: int) -> None:
    if reason := why_not_treat(scene.people[patient]):
        raise Refusal(reason)
    roll = success_roll(scene, medic, "treatment", first_aid_terms(scene.people[medic], modifier), other=patient)
    scene.change(patient, treated=True)
    if roll.succeeded:
        die = roll_total(scene, Question(medic, "healing", 1, "total", other=patient)).total
        points = max(1, die + FIRST_AID_ADDS)
        scene.tell(FirstAidRolled(medic, patient, die, points))
        heal(scene, patient, points)


def pass_time(scene: RabbitScene, seconds: int, harsh: bool) -> None:
    move_clock(scene, seconds)
    wounded = [person for person in scene.world.cast() if person.wounds and not person.dead]
    if scene.world.house.recovery == "none":
        if wounded:
            scene.tell(TimeHealsNobody(audience="gm"))
    elif not harsh:
        for person in wounded:
            _rest(scene, person, seconds)


def _rest(scene: RabbitScene, person: Creature, seconds: int) -> None:
    days, spare = divmod(person.rested + seconds, DAY)
    scene.change(person.id, rested=spare)
    question, healed, rolled = question_for(person.id, "healing", [attribute(person, "HT")]), 0, 0
    while rolled < days and healed < person.wounds:
        healed += roll_for(scene, question, unasked=True).succeeded
        rolled += 1
    if rolled:
        heal(scene, person.id, healed)
