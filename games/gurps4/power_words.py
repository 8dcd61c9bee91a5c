"""Powers in words: what an attack does besides its damage, and what must be kept in mind of a fighter."""

from engine.speech import say, say_count, term
from engine.text import listed
from games.gurps4.rules import figures, hands
from games.gurps4.rules.power_traits import needs_the_full_book, power_in
from games.gurps4.rules.powers import afflictions
from games.gurps4.rules.sheet import Dose
from games.gurps4.rules.state import BYSTANDER, Character, FourthWorld
from games.gurps4.rules.weapons import Weapon, magazines_of, weapons_of
from referee.wording.lines import Line, sentence
from referee.wording.times import duration


def dose_in_words(dose: Dose) -> str:
    what = listed(filter(None, (dose.damage, term(dose.gives)))) or term("stunned")
    if dose.cycles > 1:
        what = say("{what} ×{times}, every {time}", what=what, times=dose.cycles, time=duration(dose.every))
    return say("{score} or {what}", score=dose.resist, what=what) if dose.resist else what


def extras_in_words(weapon: Weapon) -> list[str]:
    """Returns a clause for each thing that an attack does to its victim besides its own damage."""
    attack = weapon.attack
    clauses = []
    if attack.affliction:
        clauses.append(dose_in_words(attack.affliction))
    if weapon.linked:
        clauses.append(say("with {damage}", damage=attack.linked))
    if weapon.follow_up:
        clauses.append(say("then {dose}", dose=dose_in_words(weapon.follow_up)))
    return clauses


def shape_in_words(weapon: Weapon) -> list[str]:
    """Returns a clause each for an attack's area, its cost and what it counts as."""
    attack = weapon.attack
    clauses = []
    if attack.area:
        clauses.append(say("area {yards:g} yd", yards=attack.area))
    if attack.cone:
        clauses.append(say("cone {yards:g} yd", yards=attack.cone))
    if attack.cost:
        clauses.append(say("{points} FP", points=attack.cost))
    return [*clauses, *attack.counts_as]


def _gear_lines(world: FourthWorld, person: Character) -> list[Line]:
    lines = []
    held = hands.kit_of(world, person).held
    if held:
        lines.append(sentence("in hand: {things}", things=", ".join(map(term, held))))
    elif held is not None and hands.holdable(person.sheet):
        lines.append(sentence("nothing in hand", "warn"))
    fighter = world.combatants.get(person.id, BYSTANDER)
    for item, magazine in magazines_of(person.sheet).items():
        left = figures.shots_left(person.sheet, fighter, item) or 0
        tone = "" if left else "warn"
        lines.append(
            sentence("{weapon}: {left} of {full} shots", tone, weapon=term(item), left=left, full=magazine.shots)
        )
    return lines


def _cycle_lines(world: FourthWorld, person: Character) -> list[Line]:
    lines: list[Line] = []
    for exposure in person.exposures:
        text = say_count(
            "{name}: {count} more time, in {time}",
            "{name}: {count} more times, the next in {time}",
            exposure.dose.cycles,
            name=term(afflictions.name_of(exposure)),
            time=duration(max(1, afflictions.seconds_until(world, exposure))),
        )
        lines.append([(text, "bad")])
    return lines


def status_lines(world: FourthWorld, person: Character) -> list[Line]:
    """Returns what is working on someone, what they hold, and reminders of their powers."""
    if person.dead:
        return []
    lines = [*_cycle_lines(world, person), *_gear_lines(world, person)]
    if world.fight and world.fight.darkness:
        lines.append(sentence("darkness −{level}", "warn", level=world.fight.darkness))
    has_been_lucky = world.combatants.get(person.id, BYSTANDER).has_been_lucky
    for trait in filter(needs_the_full_book, person.sheet.traits if world.house.is_full else ()):
        is_spent = has_been_lucky and power_in(trait).lucky
        lines.append(sentence("Luck is spent", "dim") if is_spent else [(term(trait), "dim")])
    for weapon in weapons_of(person.sheet).values():
        if weapon.attack.notes:
            lines.append([(f"{term(weapon.name)}: {weapon.attack.notes}", "dim")])
    return lines
