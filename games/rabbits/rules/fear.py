"""Fear and Will checks (G5, G6)."""

from engine import conditions
from engine.events import Modifier
from engine.text import fold
from engine.world import PARTY
from games.gurps_common.contests import Roller
from games.gurps_common.success import by_the_gm, stated
from games.rabbits.rules.events import Frightened
from games.rabbits.rules.rolls import attribute
from games.rabbits.rules.state import AFRAID, Creature, RabbitScene, RabbitWorld

REFLEXES_BONUS = 2
ATTACKERS_BONUS = 5


def fear_terms(world: RabbitWorld, person: Creature, modifier: int = 0, attacking: bool = False) -> list[Modifier]:
    sheet, fight = person.sheet, world.fight
    attacking = attacking or bool(fight and fight.attacking and person.id in fight.combatants and person.side == PARTY)
    return stated(
        attribute(person, "IQ"),
        Modifier("composure", sheet.composure),
        Modifier("reflexes", REFLEXES_BONUS * sheet.combat_reflexes),
        Modifier("attacking", ATTACKERS_BONUS * attacking),
        by_the_gm(modifier),
    )


def will_terms(person: Creature, modifier: int) -> list[Modifier]:
    return stated(attribute(person, "IQ"), Modifier("will", person.sheet.will), by_the_gm(modifier))


def check_fear(scene: RabbitScene, roller: Roller) -> bool:
    """Whether they keep their nerve."""
    roll = roller.roll(scene)
    if roll.succeeded:
        conditions.end(scene, roller.who, AFRAID)
    else:
        conditions.impose(scene, roller.who, AFRAID)
        scene.tell(Frightened(roller.who, roll.decided_by, other=roller.other))
    return roll.succeeded


def _kind_of(person: Creature) -> str:
    return fold(person.kind or person.name)


def _menace(person: Creature) -> tuple[bool, bool, int, int]:
    """The log names the greatest. One in view comes first, since players are told nothing of the others."""
    return not person.hidden, not person.down, person.sheet.attribute("ST"), person.sheet.full_hp


def meet_carnivores(scene: RabbitScene, newcomers: list[int]) -> None:
    """Newcomers face every carnivore in the fight; the others, only new kinds. One that lies hidden is not met yet."""
    fighters, met, arriving = scene.world.fighters(), scene.fight.carnivores_met, set(newcomers)
    hunters = [person for person in fighters if person.sheet.carnivore and not person.dead]
    hunters = [person for person in hunters if not person.hidden or _kind_of(person) in met]
    if not newcomers and all(_kind_of(person) in met for person in hunters):
        return
    carnivores: dict[tuple[str, str], Creature] = {}
    for hunter in sorted(hunters, key=_menace, reverse=True):
        carnivores.setdefault((_kind_of(hunter), hunter.side), hunter)
    scene.change_fight(carnivores_met=tuple(dict.fromkeys((*met, *(kind for kind, _ in carnivores)))))
    rollers = []
    for person in fighters:
        if person.down or person.sheet.carnivore:
            continue
        familiar = {fold(kind) for kind in person.sheet.handles} | (set() if person.id in arriving else set(met))
        threats = [foe for (kind, side), foe in carnivores.items() if side != person.side and kind not in familiar]
        if threats:
            rollers.append(Roller(person.id, tuple(fear_terms(scene.world, person)), "fear", other=threats[0].id))
    scene.together(rollers, lambda roller: check_fear(scene, roller))
