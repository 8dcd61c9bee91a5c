"""The slam (U32): what speed does to each of the two, and who is left standing."""

from fractions import Fraction

from engine import limits
from engine.modifiers import trait
from games.gurps4.rules.injury import falls, hits, suffering
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.state import PRONE, FourthScene
from games.gurps4.rules.weapons import SLAM
from games.gurps_common.damage import Damage
from games.gurps_common.success import success_roll

_LESS_THAN_A_DIE = ((Fraction(1, 4), -3), (Fraction(1, 2), -2))
"""Up to so many dice, it is one die with that added."""


def damage_at(sheet: Sheet, speed: float) -> Damage:
    """Returns what a body does in a collision at that many yards a second."""
    dice = sheet.full_hp * Fraction(str(speed)) / 100
    if dice >= 1:
        return Damage(dice=min(limits.DICE, int(dice + Fraction(1, 2))), type="cr", knockback=0)
    adds = next((adds for most, adds in _LESS_THAN_A_DIE if dice <= most), -1)
    return Damage(dice=1, adds=adds, type="cr", knockback=0)


def _fells(own: int, others: int) -> bool:
    return own >= max(1, 2 * others)


def collide(scene: FourthScene, who: int, target: int, hit: Hit, speed: float) -> None:
    """Plays a slam that has got past the defense."""
    foe = scene.people[target]
    dealt = hits.roll_blow(scene, who, target, hit, SLAM)
    with scene.deed("blow", target, who):
        back = Hit((scene.people[who].sheet.torso,), damage_at(foe.sheet, speed))
        taken = hits.roll_blow(scene, target, who, back, SLAM)
        suffering.suffer(scene, who, taken, by=target)
        if _fells(taken.rolled, dealt.rolled) and not scene.people[who].down:
            falls.fall(scene, who)
    suffering.suffer(scene, target, dealt, by=who)
    if _fells(dealt.rolled, taken.rolled) and not scene.people[target].down:
        falls.fall(scene, target)
    elif dealt.rolled >= taken.rolled:
        keep_balance(scene, target, SLAM)


def keep_balance(scene: FourthScene, who: int, after: str = "") -> None:
    """Has someone who is still up roll DX or fall: after a slam, or after their own missed kick (U10)."""
    person = scene.people[who]
    if person.down or PRONE in person.conditions:
        return
    if not success_roll(scene, who, "balance", [trait("DX", person.sheet.scores["DX"])], after).succeeded:
        falls.fall(scene, who)
