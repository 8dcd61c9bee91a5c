"""What attacks and defenses cost in fatigue (U33), and Luck (U34)."""

from msgspec.structs import replace

from engine.dice import Dice, Question
from engine.refusal import Refusal
from engine.speech import say
from games.gurps4.rules.events import LuckUsed
from games.gurps4.rules.injury import suffering
from games.gurps4.rules.state import BYSTANDER, Character, FourthScene, FourthWorld, Strike
from games.gurps4.rules.weapons import Weapon

FEVERISH = "feverish"
FEVERISH_BONUS = 2
_FURTHER_ROLLS = 2


def cost_of(weapon: Weapon, strike: Strike) -> int:
    """Returns the fatigue points that one attack roll takes."""
    if strike.is_paid_for:
        return 0
    return weapon.attack.cost + strike.mighty + strike.flurry


def why_no_effort(person: Character) -> str:
    return "" if person.sheet.full_fp else say("{who} has no fatigue points to spend", who=person.name)


def pay(scene: FourthScene, who: int, points: int) -> None:
    """Takes fatigue points, though not from those who never tire."""
    person = scene.people[who]
    if points and person.sheet.full_fp and not person.dead:
        with scene.deed("effort", who):
            suffering.tire(scene, who, points)


def check_luck(world: FourthWorld, person: Character) -> None:
    if not person.sheet.powers(replace(world.house, book="full")).lucky:
        raise Refusal(say("{who} does not have Luck", who=person.name))
    if not world.house.is_full:
        raise Refusal(say("Luck counts only with the option book = full"))
    if world.combatants.get(person.id, BYSTANDER).has_been_lucky:
        raise Refusal(say("{who} has used Luck in this fight already", who=person.name))


def roll_with_luck(scene: FourthScene, question: Question, first: Dice) -> Dice:
    """Has a roll made twice more, and returns the best: the lowest against a target, and otherwise the highest."""
    again = replace(question, adjustable=False, choices=())
    throws = [first, *(scene.dice.roll(again) for _ in range(_FURTHER_ROLLS))]
    best_of = max if question.target is None else min
    best = best_of(throws, key=lambda dice: dice.total)
    if question.who in scene.combatants:
        scene.change_combatant(question.who, has_been_lucky=True)
    scene.tell(LuckUsed(question.who, tuple(dice.total for dice in throws), best.total))
    return best
