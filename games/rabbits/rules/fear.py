"""Fear and Will checks (G5, G6)."""

from engine import conditions
from engine.dice import NOBODY
from engine.events import Modifier
from engine.text import fold
from engine.world import PARTY
from games.rabbits.rules.rolls import stated, success_roll
from games.rabbits.rules.state import AFRAID, Creature, RabbitScene, RabbitWorld


def fear_terms(world: RabbitWorld, person: Creature, modifier: int = 0, attacking: bool = False) -> list[Modifier]:
    sheet = person.sheet
    attacking = attacking or bool(world.fight and world.fight.attacking and person.joined and person.side == PARTY)
    return stated(
        Modifier("IQ", sheet.attribute("IQ")),
        Modifier("composure", sheet.composure),
        Modifier("Combat Reflexes", 2 * sheet.combat_reflexes),
        Modifier("attacking", 5 * attacking),
        Modifier("GM", modifier),
    )


def will_terms(person: Creature, modifier: int) -> list[Modifier]:
    sheet = person.sheet
    return stated(Modifier("IQ", sheet.attribute("IQ")), Modifier("will", sheet.will), Modifier("GM", modifier))


def check_fear(scene: RabbitScene, who: int, terms: list[Modifier], of: int = NOBODY) -> None:
    roll = success_roll(scene, who, "fear", terms, other=of)
    if not roll.succeeded:
        conditions.impose(scene, who, AFRAID)
        scene.note("afraid", who, of, margin=max(0, roll.dice.total - roll.target))
    elif AFRAID in scene.people[who].conditions:
        conditions.lift(scene, who, AFRAID)
        scene.note("condition ends", who, condition=AFRAID)


def _kind_of(person: Creature) -> str:
    return fold(person.kind or person.name)


def meet_carnivores(scene: RabbitScene, newcomers: list[int]) -> None:
    """Newcomers face every carnivore in the fight; the others, only new kinds. One that lies hidden is not met yet."""
    fighters, met, arriving = scene.world.fighters(), scene.fight.carnivores_met, set(newcomers)
    # One of each kind and side is enough, and a visible one if there is any, since the log names it.
    hunters = [person for person in fighters if person.sheet.carnivore and not person.dead]
    hunters = [person for person in hunters if not person.hidden or _kind_of(person) in met]
    if not newcomers and all(_kind_of(person) in met for person in hunters):
        return
    carnivores = {(_kind_of(p), p.side): p for p in sorted(hunters, key=lambda p: (not p.hidden, -p.joined))}
    scene.change_fight(carnivores_met=tuple(dict.fromkeys((*met, *(kind for kind, _ in carnivores)))))
    for person in fighters:
        if person.down or person.sheet.carnivore:
            continue
        familiar = {fold(kind) for kind in person.sheet.handles} | (set() if person.id in arriving else set(met))
        threats = [foe for (kind, side), foe in carnivores.items() if side != person.side and kind not in familiar]
        if threats:
            check_fear(scene, person.id, fear_terms(scene.world, person), min(threats, key=lambda foe: foe.hidden).id)
