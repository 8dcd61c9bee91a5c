"""Breaking free and the takedown (U25). The grapple itself is an attack."""

from engine.events import Modifier, total_of, trait
from engine.fight import holds
from engine.refusal import Refusal
from games.gurps4.rules import figures
from games.gurps4.rules.events import TakenDown
from games.gurps4.rules.injury import suffering
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.state import GRAPPLED, STUNNED, FourthScene, FourthWorld
from games.gurps4.rules.weapons import GRAPPLING, best_of, training_bonus
from games.gurps_common.contests import Roller, contest
from games.gurps_common.success import stated


def _strength(sheet: Sheet) -> list[Modifier]:
    skills = sheet.known("Wrestling", "Sumo Wrestling")
    bonuses = [trait(name, training_bonus(sheet, name, level)) for name, level in skills.items()]
    return stated(trait("ST", sheet.scores["ST"]), *sorted(bonuses, key=lambda bonus: bonus.value)[-1:])


def break_rollers(world: FourthWorld, who: int) -> tuple[Roller, Roller]:
    person = world.people[who]
    if GRAPPLED in person.conditions and not holds.holder_of(world, who):
        raise Refusal(f"No fighter holds {person.name}, so there is nobody to roll against; not grappled lifts it")
    holds.check_held(world, who)
    holder = world.people[holds.holder_of(world, who)]
    grip = Modifier("grip", 1 if STUNNED in holder.conditions else 5)
    return (
        Roller(who, tuple(_strength(person.sheet)), "break", other=holder.id),
        Roller(holder.id, (*_strength(holder.sheet), grip), "resist", "break", who),
    )


def break_free(scene: FourthScene, who: int) -> None:
    own, holders = break_rollers(scene.world, who)
    holds.struggle(scene, who, holders.who, contest(scene, own, holders) == who)


def takedown_rollers(world: FourthWorld, who: int, target: int) -> tuple[Roller, Roller]:
    person, foe = world.people[who], world.people[target]
    if target not in holds.held_by(world, who):
        raise Refusal(f"{person.name} does not hold {foe.name}; grapple {foe.name} comes first")
    if figures.posture(foe):
        raise Refusal(f"{foe.name} is {figures.posture(foe)} already; a takedown is for a foe who stands")
    own = max(_strength(person.sheet), [best_of(person.sheet, *GRAPPLING)], key=total_of)
    foes = max(_strength(foe.sheet), [best_of(foe.sheet, *GRAPPLING), Modifier("grappled", -4)], key=total_of)
    return (
        Roller(who, tuple(stated(*own, figures.melee_posture(person))), "takedown", other=target),
        Roller(target, tuple(foes), "resist", "takedown", who),
    )


def take_down(scene: FourthScene, who: int, target: int) -> None:
    winner = contest(scene, *takedown_rollers(scene.world, who, target))
    scene.tell(TakenDown(who, target, "neither" if winner is None else "holder" if winner == who else "held"))
    if winner is not None:
        suffering.lay_down(scene, target if winner == who else who)
    if winner == target:
        holds.end_hold(scene, who, target)
