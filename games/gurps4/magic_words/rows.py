"""What the panes show of a caster, and what the hint offers them."""

from engine.refusal import Refusal
from engine.speech import say, say_count
from games.gurps4.rules import figures as vitals
from games.gurps4.rules.magic import casting, figures, legality
from games.gurps4.rules.spells import Cast, Running, Spell
from games.gurps4.rules.state import BYSTANDER, Character, FourthWorld
from referee.display import Act
from referee.wording.lines import Line, sentence
from referee.wording.times import duration

_SOON = 3
"""The seconds before a spell ends from which the hint offers to keep it up."""


def act_of(world: FourthWorld, who: int, cast: Cast) -> Act:
    spell = world.people[who].sheet.spells_by_name.get(cast.spell)
    needed = figures.seconds_of(spell, cast.energy) if spell else 1
    second = casting.seconds_so_far(world, who, cast) + 1
    details = (say("{second} of {all} s", second=second, all=needed),) if needed > 1 else ()
    is_on_another = cast.subject != who and cast.subject in world.people
    return Act(say("cast {spell}", spell=cast.spell), cast.subject if is_on_another else 0, details)


def costs_of(world: FourthWorld, caster: Character) -> list[str]:
    costs = []
    if held := caster.magic.held:
        costs.append(say("holds {spell}", spell=held.spell))
    if count := len(figures.running_spells(world, caster)):
        costs.append(say_count("{count} spell on", "{count} spells on", count))
    return costs


def _seconds_left(world: FourthWorld, running: Running) -> int:
    return max(0, int((running.ends_at - world.clock).total_seconds()))


def _running_line(world: FourthWorld, running: Running) -> Line:
    names = ", ".join(world.people[who].name for who in running.subjects if who in world.people)
    spell = say("{spell} on {subject}", spell=running.spell, subject=names) if names else running.spell
    if running.maintained:
        return sentence("{spell}: kept up", spell=spell)
    return sentence("{spell}: {time} left", spell=spell, time=duration(_seconds_left(world, running)))


def status_lines(world: FourthWorld, caster: Character) -> list[Line]:
    lines = []
    if held := caster.magic.held:
        with_its_dice = f"{held.spell} {held.damage}".strip()
        lines.append(sentence("holds {spell}", "warn", spell=with_its_dice))
    lines += [_running_line(world, running) for running in figures.running_spells(world, caster)]
    if caster.sheet.reserve:
        lines.append(sentence("reserve {left} of {full}", left=vitals.reserve_left(caster), full=caster.sheet.reserve))
    return lines


def _can_cast(world: FourthWorld, caster: Character, spell: Spell, *subjects: int) -> bool:
    if spell.least_cost is None:
        return False
    try:
        legality.check(world, caster.id, Cast(spell.name, spell.least_cost, subjects))
    except Refusal:
        return False
    return True


def _healing(world: FourthWorld, caster: Character) -> list[str]:
    """Returns the command for the strongest quick healing of the friend who is worst off."""
    around = world.fighters() or world.cast()
    hurt = [person for person in around if person.side == caster.side and person.wounds and not person.dead]
    if not hurt:
        return []
    patient = max(hurt, key=lambda person: person.wounds / person.sheet.full_hp)
    spells = [each for each in caster.sheet.spells if each.heals and each.is_for_auto]
    possible = [spell for spell in spells if _can_cast(world, caster, spell, patient.id)]
    if not possible:
        return []
    return [f"cast {max(possible, key=lambda spell: spell.heals).name} on {patient.name}"]


def suggestions_for(world: FourthWorld, caster: Character, foe: Character | None) -> list[str]:
    if held := caster.magic.held:
        return [f"{held.spell} {foe.name}" if foe else f"cancel {held.spell}"]
    fighter = world.combatants.get(caster.id, BYSTANDER)
    if fighter.casting or fighter.planned_casting:
        return ["concentrate", "spells"]
    commands = []
    for running in figures.running_spells(world, caster):
        is_ending = foe is None or _seconds_left(world, running) <= _SOON
        if running.maintained and foe is None:
            commands.append(f"cancel {running.spell}")
        elif is_ending and running.upkeep is not None and not running.maintained:
            commands.append(f"maintain {running.spell}")
    commands += _healing(world, caster)
    missiles = [spell for spell in caster.sheet.spells if spell.sort == "missile" and _can_cast(world, caster, spell)]
    if foe and missiles:
        commands.append(f"cast {missiles[0].name}")
    return [*commands[:1], "spells", *commands[1:]]
