"""Getting hit points back: by the GM's hand, by first aid and by rest (T19)."""

from engine.clock import DAY, move_clock
from engine.dice import Question
from engine.effects import Tick
from engine.refusal import Refusal
from engine.speech import say
from engine.table.lasting import Flesh
from engine.world import UNCONSCIOUS
from games.gurps_common.success import question_for, roll_for, roll_total, success_roll
from games.rabbits.rules import body, modifiers
from games.rabbits.rules.events import FIRST_AID, REST, FirstAidRolled, Healed, Noted, TimeHealsNobody
from games.rabbits.rules.injury import hurt_by_hand
from games.rabbits.rules.state import Creature, RabbitScene

FIRST_AID_ADDS = -4


def _tally_after_healing(person: Creature, part: str, points: int) -> dict[str, int]:
    """Takes the points off the part that is named. A leg without its side is the worse of its pair."""
    tally = dict(person.parts)
    if part not in tally:
        part = max(body.PAIRS.get(part, (part,)), key=lambda leg: tally.get(leg, 0))
    if part in tally:
        tally[part] = max(0, tally[part] - points)
    return tally


def heal(scene: RabbitScene, who: int, points: int, part: str = "") -> None:
    before = scene.people[who]
    wounds = max(0, before.wounds - points)
    tally = _tally_after_healing(before, part, points)
    person = scene.change(who, wounds=wounds, parts=body.trimmed(tally, wounds))
    scene.tell(Healed(who, before.wounds - wounds, person.hp, person.sheet.full_hp))
    if not wounds:
        scene.change(who, crippled=(), treated=False, rested=0)
        if before.crippled:
            scene.tell(Noted(who, "legs mend"))
    if UNCONSCIOUS in person.conditions and person.hp > 0:
        scene.tell(Noted(who, "may wake", audience="gm"))


def why_not_treat(patient: Creature) -> str:
    """Says why someone cannot have first aid, or nothing if they can."""
    if patient.dead:
        return say("{who} is dead", who=patient.name)
    if not patient.wounds:
        return say("{who} is not hurt", who=patient.name)
    if patient.treated:
        return say("{who} has had first aid since the last wound; heal gives hit points by hand", who=patient.name)
    return ""


def treat(scene: RabbitScene, medic: int, patient: int, modifier: int) -> None:
    if reason := why_not_treat(scene.people[patient]):
        raise Refusal(reason)
    with scene.deed(FIRST_AID, medic, patient):
        terms = modifiers.first_aid_terms(scene.people[medic], modifier)
        roll = success_roll(scene, medic, "treatment", terms, other=patient)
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
            with scene.deed(REST, person.id):
                _rest(scene, person, seconds)


def _rest(scene: RabbitScene, person: Creature, seconds: int) -> None:
    """Rolls HT for each full day, until the wounds are gone. Each success heals 1."""
    days, spare = divmod(person.rested + seconds, DAY)
    scene.change(person.id, rested=spare)
    if not days:
        return
    question = question_for(person.id, "healing", modifiers.health_terms(person))
    healed = 0
    for _ in range(days):
        if roll_for(scene, question, unasked=True).succeeded:
            healed += 1
        if healed == person.wounds:
            break
    heal(scene, person.id, healed)


def _hurt_by_tick(scene: RabbitScene, who: int, points: int, tick: Tick) -> None:
    hurt_by_hand(scene, who, points, tick.part)


def _heal_by_tick(scene: RabbitScene, who: int, points: int, tick: Tick) -> None:
    heal(scene, who, points, tick.part)


def _has_wound(person: Creature, part: str) -> bool:
    return person.wounds > 0


FLESH = Flesh(_hurt_by_tick, _heal_by_tick, _has_wound)
