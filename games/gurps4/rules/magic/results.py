"""What a spell does to those who have not resisted it (U39, U40, U43)."""

from datetime import timedelta

from msgspec.structs import replace

from engine.effects import Lasting
from engine.table import lasting
from engine.world import PARTY
from games.gurps4.rules import recovery
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.injury.wounding import Delivery
from games.gurps4.rules.magic import figures, running
from games.gurps4.rules.power_traits import kinds_in
from games.gurps4.rules.powers import afflictions, blasts
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.spell_events import SpellChanged
from games.gurps4.rules.spells import Cast, Held, Running, Spell
from games.gurps4.rules.state import FourthScene
from games.gurps4.rules.weapons import as_plain_dice, public_name


def hit_of(sheet: Sheet, spell: Spell, energy: int) -> Hit:
    return Hit((), figures.damage_of(sheet, spell, energy), delivery=Delivery(kinds_in(spell.name)))


def held_as(sheet: Sheet, spell: Spell, energy: int) -> Held:
    return Held(spell.name, as_plain_dice(figures.damage_of(sheet, spell, energy)) if spell.damage else "")


def take_effect(scene: FourthScene, who: int, spell: Spell, cast: Cast, subjects: list[int]) -> None:
    caster = scene.people[who]
    if spell.is_held:
        held = held_as(caster.sheet, spell, cast.energy)
        scene.change(who, magic=replace(caster.magic, held=held))
        scene.tell(SpellChanged(who, spell.name, "held", held.damage))
        return
    if spell.damage:
        hit = hit_of(caster.sheet, spell, cast.energy)
        blasts.engulf(scene, who, hit, dict.fromkeys(subjects, 0), public_name(caster, spell.name))
    living = [subject for subject in subjects if not scene.people[subject].dead]
    for subject in living:
        if spell.heals:
            recovery.heal(scene, subject, figures.healing_of(spell, cast.energy, scene.people[subject]))
        _enchant(scene, who, spell, cast, subject)
    if spell.lasts and (living or spell.sort == "area"):
        ends_at = scene.world.clock + timedelta(seconds=spell.lasts)
        running.start(
            scene, who, Running(spell.name, tuple(living), ends_at, figures.upkeep_of(scene.world, spell, cast))
        )


def _enchant(scene: FourthScene, who: int, spell: Spell, cast: Cast, subject: int) -> None:
    """Gives a subject the effect of the spell's own name, and the one that it `gives`."""
    span = Lasting(seconds=spell.lasts)
    if spell.lasts or spell.does:
        is_secret = scene.people[who].side != PARTY
        effect = replace(figures.effect_of(spell, cast.energy), source=who, is_spell=True, is_secret=is_secret)
        lasting.give(scene, subject, spell.name.lower(), effect, span)
    if spell.gives:
        afflictions.give(scene, subject, spell.gives, span)
        effects = scene.people[subject].effects
        if given := effects.get(spell.gives):
            scene.change(subject, effects={**effects, spell.gives: replace(given, source=who)})
