"""The commands that take hit points and fatigue, and give them back."""

import re

from engine.events import Modifier
from engine.refusal import Refusal
from engine.text import counted, listed
from engine.world import NOBODY
from games.gurps4.commands.pieces import FourthAction, FourthCall, offer_places, read_body_place
from games.gurps4.rules import recovery
from games.gurps4.rules.body import spoken
from games.gurps4.rules.injury import aftermath, hits, suffering, wounding
from games.gurps4.rules.injury.wounding import Blow
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, Fighter, FourthFight, FourthScene, FourthWorld
from games.gurps_common.damage import TYPES, parse_damage
from games.gurps_common.first_aid import FirstAid, read_first_aid, treat_command
from referee.commands import people
from referee.language.amounts import Amount, read_amount
from referee.language.command import Command, Order, ids, own, section
from referee.language.names import names_of
from referee.language.reader import PLAIN_SIGNS
from referee.language.vocabulary import keywords

_SHORT_TYPES = tuple(dict.fromkeys(TYPES.values()))
_LIFT = next(command for command in people.COMMANDS if command.verb == "not")


class DealInjury(FourthAction, frozen=True):
    people: tuple[int, ...]
    amount: Amount
    place: str = ""
    damage: str = ""
    """The type and any armor divisor, like `(2) pi+`. Empty for injury that is past DR and multipliers."""

    def play(self, scene: FourthScene) -> None:
        def deal(who: int) -> None:
            person, points = scene.people[who], self.amount.points(scene)
            among = hits.parts_meant(scene.world.house, person, self.place or person.sheet.torso.name)
            suffering.suffer(scene, who, self.blow(person, hits.choose_part(scene, NOBODY, who, among).name, points))

        scene.together(self.people, deal)

    def blow(self, person: Character, place: str, points: int) -> Blow:
        sheet = person.sheet
        if not self.damage:
            return wounding.plain_blow(sheet, sheet.parts[place], points)
        damage = parse_damage(f"{points}{self.damage}")
        return wounding.blow_through_armor(person, sheet.parts[place], wounding.rolled_damage(damage, 0), damage)


def _the_living(call: FourthCall) -> list[Character]:
    return call.those(lambda person: not person.dead, "{} is dead; undo, or not dead, brings them back")


def _type_of(word: str) -> str:
    return TYPES.get(word.lower().translate(PLAIN_SIGNS), "")


def _read_damage_type(call: FourthCall) -> str:
    words = call.words
    divisor = words.advance() if re.fullmatch(r"\([\d.,]+\)", words.word, re.ASCII) else ""
    words.look(keywords(*_SHORT_TYPES))
    if not _type_of(words.word):
        raise words.missing("a type of damage", _SHORT_TYPES)
    written = f"{divisor} {_type_of(words.advance())}"
    parse_damage(f"1{written}")
    return written


def _what_follows(call: FourthCall, person: Character, action: DealInjury) -> str:
    """What the GM should know before Enter."""
    sheet, among = person.sheet, hits.parts_meant(call.world.house, person, action.place or person.sheet.torso.name)
    if action.amount.dice or not among:
        return ""
    blow = action.blow(person, among[0].name, action.amount.adds)
    if blow.type == "fat":
        return f": {blow.injury} fatigue"
    hp = person.hp - blow.injury
    multiples = aftermath.multiples_below_zero(sheet, hp)
    rolls = multiples - aftermath.multiples_below_zero(sheet, person.hp)
    rolls *= not aftermath.drops_at_zero(call.world.house, person)
    through = f"{blow.injury} injury" + f" through DR {blow.dr}" * bool(blow.dr)
    warnings = [
        through if blow.type else f"only {blow.injury} there" * (blow.injury < blow.rolled),
        "cripples" * blow.cripples,
        "WILL DIE"
        if multiples >= aftermath.FATAL_MULTIPLE
        else f"{counted(rolls, 'roll')} against death" * bool(rolls),
    ]
    return f": {told}" if (told := ", ".join(filter(None, warnings))) else ""


def _hit_or_hurt(call: FourthCall) -> Order:
    words, living = call.words, _the_living(call)
    words.split_on(r"\([\d.,]+\)")
    amount = read_amount(words, "the damage rolled" if call.verb == "hit" else "the hit points")
    damage = _read_damage_type(call) if call.verb == "hit" else ""
    if not damage and (kind := _type_of(words.word)):
        other = f"tire {amount} takes fatigue" if kind == "fat" else f"hit {amount} {kind} applies DR and multipliers"
        raise Refusal(f"hurt takes plain injury, with no type; {other}")
    offer_places(call, living[0])
    place = read_body_place(call, living[0]) if words.keyword("at") or not words.done else ""
    action = DealInjury(ids(living), amount, place, damage)
    what = f"{amount}{damage}" if damage else f"{amount.counting('hit point')} lost, past DR"
    follows = _what_follows(call, living[0], action) if len(living) == 1 else ""
    return Order(action, f"{names_of(living)}: {what}, {spoken(place or living[0].sheet.torso.name)}{follows}")


class ChangePoints(FourthAction, frozen=True):
    people: tuple[int, ...]
    amount: Amount
    tiring: bool = False

    def play(self, scene: FourthScene) -> None:
        change = suffering.tire if self.tiring else recovery.heal
        scene.together(self.people, lambda who: change(scene, who, self.amount.points(scene)))


def _heal(call: FourthCall) -> Order:
    living = _the_living(call)
    everything = call.words.keyword("all")
    amount = (
        Amount(max(person.wounds for person in living)) if everything else read_amount(call.words, "the hit points")
    )
    if _type_of(call.words.word) == "fat":
        raise Refusal("heal gives hit points; pass 10min gives a fatigue point back, and set fp N sets them")
    return Order(
        ChangePoints(ids(living), amount), f"{names_of(living)}: {amount.counting('hit point')} back, up to full"
    )


def _tire(call: FourthCall) -> Order:
    _the_living(call)
    able = call.those(
        lambda person: person.sheet.full_fp and not person.dead, "{} has no fatigue points, and never tires"
    )
    amount = read_amount(call.words, "the fatigue points")
    return Order(ChangePoints(ids(able), amount, True), f"{names_of(able)}: {amount.counting('fatigue point')} lost")


class GiveFirstAid(FirstAid[Character, Fighter, FourthFight, House], frozen=True):
    def terms(self, world: FourthWorld) -> list[Modifier]:
        return recovery.healers_terms(world.people[self.healer], self.modifier)

    def treat(self, scene: FourthScene, patient: int) -> None:
        recovery.give_first_aid(scene, self.healer, patient, self.modifier)


def _treat(call: FourthCall) -> Order:
    return read_first_aid(call, GiveFirstAid, recovery.why_no_first_aid)


class Mend(FourthAction, frozen=True):
    places: dict[int, tuple[str, ...]]

    def play(self, scene: FourthScene) -> None:
        for who, places in self.places.items():
            recovery.mend(scene, who, places)


def _not(call: FourthCall) -> Order:
    """Crippling is no condition, but it is lifted like one."""
    if not (any(person.crippled for person in call.actors) and call.words.keyword("crippled")):
        return _LIFT.parse(call)
    crippled = call.those(lambda person: person.crippled, "{} is not crippled")
    offer_places(call, crippled[0])
    named = "" if call.words.done else read_body_place(call, crippled[0])
    meant = {place.name for place in crippled[0].sheet.parts_by_name.get(named, ())}
    places = {person.id: tuple(name for name in person.crippled if not named or name in meant) for person in crippled}
    if not (mended := listed(map(spoken, places[crippled[0].id]))):
        others = listed(map(spoken, crippled[0].crippled), "or")
        raise Refusal(f"{crippled[0].name}'s {spoken(named)} is not crippled; try {others}")
    return Order(Mend(places), f"{names_of(crippled)}: {mended} no longer crippled")


COMMANDS = (
    *section(
        "Wounds and checks",
        Command(
            "WHO hit N TYPE [PLACE]",
            "Damage as rolled, from anything: DR, the multiplier and all that follows; N may be dice",
            "{foe} hit 6 cut right arm",
            own(_hit_or_hurt),
            yields=True,
        ),
        Command(
            "WHO hurt N [PLACE]",
            "Injury past DR and multipliers, and all that follows",
            "{foe} hurt 3",
            own(_hit_or_hurt),
        ),
        Command("WHO heal N", "Give hit points back: a number, dice or all", "{foe} heal 2", own(_heal)),
        Command("WHO tire N", "Take fatigue points", "{hero} tire 2", own(_tire), yields=True),
        treat_command(_treat),
    ),
    _LIFT._replace(summary="Lift a condition; not crippled [PLACE] mends a limb", parse=own(_not)),
)
