"""Casting a spell: its seconds, its roll, its price, and who resists it (U37, U38)."""

from datetime import timedelta

from msgspec.structs import replace

from engine.modifiers import total_of
from engine.odds import Odds, dice_total
from games.gurps4.rules.magic import figures, results
from games.gurps4.rules.magic.paying import pay, price_of
from games.gurps4.rules.sheet import House
from games.gurps4.rules.spell_events import Concentrated, SpellCast, SpellResisted
from games.gurps4.rules.spells import Cast, Casting, Healing, Spell
from games.gurps4.rules.state import FourthScene, FourthWorld
from games.gurps4.rules.weapons import public_name
from games.gurps_common.chances import roll_odds
from games.gurps_common.success import SUCCESSES, SuccessRolled, success_roll

SPELL = "spell"
"""The kind of cause that a casting is."""


def seconds_so_far(world: FourthWorld, who: int, cast: Cast) -> int:
    """Returns the turns that someone has spent on that very cast."""
    fighter = world.combatants.get(who)
    return fighter.casting.seconds if fighter and fighter.casting and fighter.casting.cast == cast else 0


def concentrate(scene: FourthScene, who: int, cast: Cast) -> None:
    """Spends a turn on a cast, and rolls for it if that was its last."""
    needed = figures.seconds_of(figures.spell_named(scene.people[who], cast.spell), cast.energy)
    second = seconds_so_far(scene.world, who, cast) + 1
    if second < needed:
        scene.change_combatant(who, casting=Casting(cast, second))
        scene.tell(Concentrated(who, cast.spell, second, needed))
    else:
        scene.change_combatant(who, casting=None)
        release(scene, who, cast)


def release(scene: FourthScene, who: int, cast: Cast) -> None:
    """Rolls for a cast whose time is up, pays for it, and lets it do its work."""
    world = scene.world
    spell = figures.spell_named(world.people[who], cast.spell)
    cost = figures.cost_of(world, spell, cast)
    with scene.deed(SPELL, who, cast.subject):
        roll = success_roll(scene, who, "cast", figures.cast_terms(world, who, cast), spell.name, cast.subject)
        if spell.heals:
            _note_healing(scene, who, cast)
        paid = price_of(roll.outcome, cost)
        left = figures.energy_left(scene.people[who]) - paid
        scene.tell(SpellCast(who, spell.name, roll.succeeded, paid, left, spell.has_rules, other=cast.subject))
        if roll.succeeded:
            caught = figures.caught_by(scene.world, spell, cast)
            escapes = scene.together(caught, lambda subject: _resists(scene, subject, spell, roll))
            subjects = [subject for subject, escaped in zip(caught, escapes, strict=True) if not escaped]
            results.take_effect(scene, who, spell, cast, subjects)
        pay(scene, who, paid)


def _note_healing(scene: FourthScene, who: int, cast: Cast) -> None:
    magic = scene.people[who].magic
    now = scene.world.clock
    today = [each for each in magic.healings if each.at > now - timedelta(days=1)]
    scene.change(who, magic=replace(magic, healings=(*today, Healing(cast.spell, cast.subject, now))))


def escapes(house: House, cast_margin: int, total: int, target: int) -> bool:
    """Whether a roll to resist succeeds by as much as the casting did, or more."""
    return house.judge(total, target) in SUCCESSES and max(0, target - total) >= cast_margin


def _resists(scene: FourthScene, subject: int, spell: Spell, cast_roll: SuccessRolled) -> bool:
    caster = scene.people[cast_roll.who]
    if not spell.resist or cast_roll.critical or subject == caster.id:
        return False
    label = public_name(caster, spell.name)
    terms = figures.resist_terms(scene.people[subject], spell)
    roll = success_roll(scene, subject, "resist", terms, label, caster.id)
    if not escapes(scene.world.house, cast_roll.decided_by, roll.dice.total, roll.target):
        return False
    scene.tell(SpellResisted(subject))
    return True


def cast_odds(world: FourthWorld, who: int, cast: Cast, blind: bool) -> Odds:
    """Returns the odds that a spell works on its subject. If `blind`, they leave out the roll to resist."""
    house = world.house
    spell = figures.spell_named(world.people[who], cast.spell)
    target = total_of(figures.cast_terms(world, who, cast))
    odds = roll_odds(house, target)
    if blind or not spell.resist or cast.subject in (0, who):
        return odds
    resisted_at = total_of(figures.resist_terms(world.people[cast.subject], spell))

    def works(total: int, resisting_total: int) -> bool:
        outcome = house.judge(total, target)
        if outcome != "success":
            return outcome == "critical success"
        return not escapes(house, max(0, target - total), resisting_total, resisted_at)

    return odds._replace(success=dice_total(3).combine(dice_total(3), works).chance(bool))
