"""Breaking free and the takedown (U25). The grapple itself is an attack."""

from engine.fight import holds
from engine.modifiers import Modifier, total_of, trait
from engine.refusal import Refusal
from engine.speech import say, term
from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.events import TakenDown
from games.gurps4.rules.injury import falls
from games.gurps4.rules.state import GRAPPLED, Character, FourthScene, FourthWorld
from games.gurps4.rules.weapons import GRAPPLING, best_of, training_bonus
from games.gurps_common.contests import Roller, contest
from games.gurps_common.success import stated


def _strength(world: FourthWorld, person: Character) -> list[Modifier]:
    """Returns ST with the best bonus that a wrestling skill gives it."""
    sheet = person.sheet
    skills = sheet.known("Wrestling", "Sumo Wrestling")
    bonuses = [trait(name, training_bonus(sheet, name, level)) for name, level in skills.items()]
    bonuses.sort(key=lambda bonus: bonus.value)
    return stated(*modifiers.strength_terms(world.house, person), *bonuses[-1:])


def break_rollers(world: FourthWorld, who: int) -> tuple[Roller, Roller]:
    person = world.people[who]
    if GRAPPLED in person.conditions and not holds.holder_of(world, who):
        raise Refusal(
            say("No fighter holds {who}, so there is nobody to roll against; not grappled lifts it", who=person.name)
        )
    holds.check_held(world, who)
    holder = world.people[holds.holder_of(world, who)]
    grip = Modifier("grip", 1 if figures.stun_of(holder) else 5)
    return (
        Roller(who, tuple(_strength(world, person)), "break", other=holder.id),
        Roller(holder.id, (*_strength(world, holder), grip), "resist", "break", who),
    )


def break_free(scene: FourthScene, who: int) -> None:
    own, holders = break_rollers(scene.world, who)
    with scene.deed("struggle", who, holders.who):
        holds.struggle(scene, who, holders.who, won=contest(scene, own, holders) == who)


def takedown_rollers(world: FourthWorld, who: int, target: int) -> tuple[Roller, Roller]:
    person = world.people[who]
    foe = world.people[target]
    if target not in holds.held_by(world, who):
        raise Refusal(say("{who} does not hold {foe}; grapple {foe} comes first", who=person.name, foe=foe.name))
    if posture := figures.posture(foe):
        raise Refusal(
            say("{who} is {posture} already; a takedown is for a foe who stands", who=foe.name, posture=term(posture))
        )
    own = max(_strength(world, person), [best_of(person.sheet, *GRAPPLING)], key=total_of)
    foes = max(_strength(world, foe), [best_of(foe.sheet, *GRAPPLING), Modifier("grappled", -4)], key=total_of)
    return (
        Roller(who, tuple(stated(*own, modifiers.melee_posture(person))), "takedown", other=target),
        Roller(target, tuple(foes), "resist", "takedown", who),
    )


def take_down(scene: FourthScene, who: int, target: int) -> None:
    """Plays a takedown. The loser falls, and a holder who loses also loses the hold."""
    with scene.deed("struggle", who, target):
        winner = contest(scene, *takedown_rollers(scene.world, who, target))
        if winner == who:
            scene.tell(TakenDown(who, target, "holder"))
            falls.lay_down(scene, target)
        elif winner == target:
            scene.tell(TakenDown(who, target, "held"))
            falls.lay_down(scene, who)
            holds.end_hold(scene, who, target)
        else:
            scene.tell(TakenDown(who, target, "neither"))
