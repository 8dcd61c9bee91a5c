"""Keeping a casting going through attacks, and losing it or the spell that is held (U37, U40)."""

from msgspec.structs import replace

from engine.events import aside
from engine.modifiers import Modifier
from games.gurps4.rules import modifiers
from games.gurps4.rules.spell_events import SpellChanged
from games.gurps4.rules.state import BYSTANDER, FourthScene
from games.gurps_common.success import success_roll

_DISTRACTION = Modifier("distraction", -3)


def distract(scene: FourthScene, who: int) -> None:
    """Notes that someone has had to defend, or has been hurt. If they are casting, they must soon roll."""
    fighter = scene.combatants.get(who)
    if fighter and fighter.casting and who not in scene.fight.distracted:
        scene.change_fight(distracted=(*scene.fight.distracted, who))


def roll_for_the_distracted(scene: FourthScene) -> None:
    """Makes the one roll that each caster owes for the attack that has just ended."""
    distracted = scene.fight.distracted
    if distracted:
        scene.change_fight(distracted=())
        scene.together(distracted, lambda who: _keep_going(scene, who))


def _keep_going(scene: FourthScene, who: int) -> None:
    fighter = scene.combatants.get(who)
    if fighter is None or fighter.casting is None or scene.people[who].down:
        return
    terms = [*modifiers.will_terms(scene.people[who].sheet), _DISTRACTION]
    with scene.deed("concentration", who):
        if not success_roll(scene, who, "concentrate", terms).succeeded:
            break_off(scene, who)


def break_off(scene: FourthScene, who: int) -> None:
    """Ends a casting that is under way, unpaid."""
    if casting := scene.combatants.get(who, BYSTANDER).casting:
        scene.change_combatant(who, casting=None)
        scene.tell(SpellChanged(who, casting.cast.spell, "broken off"))


def drop_planned(scene: FourthScene, who: int) -> None:
    """Tells the GM of a casting that was planned and not begun, if a new plan is about to take its place."""
    planned = scene.combatants[who].next_only
    if planned and planned.cast:
        name = scene.people[who].name
        scene.tell(aside("{who} will not cast {spell} after all", who=name, spell=planned.cast.spell))


def let_go(scene: FourthScene, who: int) -> None:
    """Spends the spell that someone holds, and drops any plan to attack with it again."""
    magic = scene.people[who].magic
    if magic.held is None:
        return
    scene.change(who, magic=replace(magic, held=None))
    if scene.combatants.get(who, BYSTANDER).usual_weapon == magic.held.spell:
        scene.change_combatant(who, last_attack=None)
