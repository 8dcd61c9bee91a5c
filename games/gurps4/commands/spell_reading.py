"""Reading the commands `cast`, `maintain`, `cancel` and `spells`."""

import re

from msgspec.structs import replace

from engine import limits
from engine.refusal import Refusal
from engine.speech import say
from engine.world import Person
from games.gurps4.commands.pieces import FourthCall
from games.gurps4.commands.spell_actions import CancelSpell, CastAtLeisure, MaintainSpell
from games.gurps4.commands.turns import order_for
from games.gurps4.magic_words import previews
from games.gurps4.rules.magic import figures, legality
from games.gurps4.rules.spells import Cast, Spell
from games.gurps4.rules.state import BYSTANDER, Character, Maneuver
from games.gurps_common.checks import read_modifiers
from referee import requests
from referee.language.amounts import read_spot_or_person
from referee.language.command import Order
from referee.language.reader import Incomplete
from referee.language.vocabulary import Vocabulary, later_words

_OPTIONS = ("on", "at", "energy", "radius", "also")
_DICE = re.compile(r"[0-9]{1,3}d")
"""The size of a missile, as in `cast Fireball 3d`."""


def _caster(call: FourthCall) -> Character:
    caster = call.actor
    if not call.sender.seat.knows_figures_of(caster):
        raise Refusal(say("Only the GM knows the sheet of {who}", who=caster.name))
    if not caster.sheet.spells:
        raise Refusal(say("{who} knows no spells", who=caster.name))
    return caster


def _spell_among(call: FourthCall, names: list[str], what: str) -> str:
    """Reads a spell by its name, or where that fits none by a later word of it."""
    words = call.words
    by_name = Vocabulary((name, name) for name in names)
    if words.look(by_name) is None:
        by_a_later_word = Vocabulary([], [(word, name) for name in names for word in later_words(name)])
        if match := words.look(by_a_later_word):
            return words.accept(replace(match, candidates={name: name for name in match.candidates}), name=True)
    return words.need(by_name, what, name=True)


def _with_subject(call: FourthCall, spell: Spell, cast: Cast) -> Cast:
    """Reads whom or where a spell is cast on."""
    if spell.is_held:
        reason = say(
            "{spell} has no subject: type cast {spell}, and once it is held, {spell} and a target", spell=spell.name
        )
        raise Refusal(reason)
    if spell.sort != "area":
        return replace(cast, subjects=(call.names.one(call.words, say("the subject")).id,))
    target = read_spot_or_person(call.words, call.names)
    if isinstance(target, Person):
        return replace(cast, subjects=(target.id, *cast.subjects[1:]), spot=None)
    return replace(cast, subjects=(), spot=target)


def _with_option(call: FourthCall, option: str, spell: Spell, cast: Cast) -> Cast:
    words = call.words
    if option in ("on", "at"):
        return _with_subject(call, spell, cast)
    if option == "energy":
        return replace(cast, energy=words.number(say("the energy"), 0, limits.POINTS))
    if spell.sort != "area":
        raise Refusal(say("{option} is for area spells, and {spell} is none", option=option, spell=spell.name))
    if option == "radius":
        return replace(cast, radius=words.number(say("the radius in yards"), 1, legality.WIDEST_RADIUS))
    others, _ = call.names.people(words, say("who else is caught"))
    return replace(cast, subjects=tuple(dict.fromkeys((*cast.subjects, *(person.id for person in others)))))


def _terms(call: FourthCall, caster: Character, spell: Spell) -> Cast:
    """Reads what follows the spell's name. A bare name there is its subject, and a bare number its energy."""
    words = call.words
    unnamed = -1
    cast = Cast(spell.name, unnamed, subjects=() if spell.is_held else (caster.id,))
    while True:
        modifier, _ = read_modifiers(call)
        cast = replace(cast, modifier=cast.modifier + modifier)
        name = call.names.look(words)
        if not (name and name.exact) and (option := words.option(*_OPTIONS)):
            cast = _with_option(call, option, spell, cast)
        elif name:
            cast = _with_subject(call, spell, cast)
        elif words.word.isdecimal() and cast.energy == unnamed and spell.sort != "area":
            cast = _with_option(call, "energy", spell, cast)
        elif spell.is_held and spell.damage.startswith("1d") and _DICE.fullmatch(words.word):
            cast = replace(cast, energy=spell.per * int(words.advance()[:-1]))
        else:
            break
    if cast.energy != unnamed:
        return cast
    if spell.least_cost is None and words.done:
        raise Incomplete(say("Add what {spell} costs this time, like energy 2", spell=spell.name))
    return replace(cast, energy=spell.least_cost or 0)


def _under_way(call: FourthCall, caster: Character, name: str) -> Cast | None:
    """Returns the casting to go on with, if the line has nothing but the name of its spell."""
    casting = call.world.combatants.get(caster.id, BYSTANDER).casting
    return casting.cast if casting and casting.cast.spell == name and call.words.done else None


def cast(call: FourthCall) -> Order:
    caster = _caster(call)
    call.standing()
    name = _spell_among(call, list(caster.sheet.spells_by_name), say("a spell of {who}", who=caster.name))
    casting = _under_way(call, caster, name) or _terms(call, caster, caster.sheet.spells_by_name[name])
    call.words.finish("WHO cast SPELL [on WHO|SPOT] [energy N] [radius N] [+N]")
    if call.world.fight and not call.supposing:
        for who in (caster.id, *casting.subjects):
            call.in_the_fight(call.world.people[who])
        return order_for(call, {caster.id: Maneuver("cast", cast=casting)})
    call.check_not_helpless()
    legality.check(call.world, caster.id, casting)
    preview = previews.cast_preview(call.world, caster.id, casting, call.sender.seat)
    return Order(CastAtLeisure(caster.id, casting), f"{caster.name}: {preview}", states_chance=True)


def _one_of(call: FourthCall, names: list[str], what: str) -> str:
    """Reads one of a few spells. If there is only one, it need not be named."""
    names = list(dict.fromkeys(names))
    if call.words.done and len(names) == 1:
        call.words.look(Vocabulary((name, name) for name in names))
        return names[0]
    return _spell_among(call, names, what)


def maintain(call: FourthCall) -> Order:
    caster = _caster(call)
    running = figures.running_spells(call.world, caster)
    if not running:
        raise Refusal(say("{who} has no spell running", who=caster.name))
    name = _one_of(call, [each.spell for each in running], say("a running spell"))
    upkeeps = [each.upkeep for each in running if each.spell == name and each.upkeep is not None]
    if not upkeeps:
        raise Refusal(say("{spell} cannot be kept up; cast it again when it ends", spell=name))
    return Order(MaintainSpell(caster.id, name), previews.upkeep_preview(caster, name, sum(upkeeps)))


def cancel(call: FourthCall) -> Order:
    caster = _caster(call)
    fighter = call.world.combatants.get(caster.id)
    running = figures.running_spells(call.world, caster)
    names = [each.spell for each in running]
    if caster.magic.held:
        names.append(caster.magic.held.spell)
    if fighter and fighter.casting:
        names.append(fighter.casting.cast.spell)
    if not names:
        raise Refusal(say("{who} has no spell to cancel", who=caster.name))
    name = _one_of(call, names, say("a spell that is running, held or being cast"))
    if not call.words.option("on"):
        return Order(CancelSpell(caster.id, name), say("{who}: end {spell} now", who=caster.name, spell=name))
    subject = call.names.one(call.words, say("the subject"))
    slots = {"who": caster.name, "spell": name, "subject": subject.name}
    if not any(each.spell == name and subject.id in each.subjects for each in running):
        raise Refusal(say("{who} has no {spell} running on {subject}", **slots))
    return Order(CancelSpell(caster.id, name, subject.id), say("{who}: end {spell} on {subject} now", **slots))


def spells(call: FourthCall) -> Order:
    caster = _caster(call)
    request = requests.Show(lambda: previews.spell_list(call.world, caster))
    return Order(request, say("List the spells of {who}", who=caster.name))
