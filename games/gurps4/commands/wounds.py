"""The commands that take hit points and fatigue, and give them back."""

import re

from msgspec import field
from msgspec.structs import replace

from engine.amounts import Amount
from engine.modifiers import Modifier
from engine.refusal import Refusal
from engine.speech import say, say_count, sayable, term
from engine.table.loose_dice import roll_points
from engine.text import PLAIN_SIGNS, listed
from engine.world import NOBODY
from games.gurps4.commands.pieces import FourthAction, FourthCall, offer_parts, read_kind, read_part
from games.gurps4.rules import recovery
from games.gurps4.rules.body import Part, spoken
from games.gurps4.rules.injury import aftermath, hits, suffering, wounding
from games.gurps4.rules.injury.wounding import Blow, Delivery
from games.gurps4.rules.power_traits import kinds_in
from games.gurps4.rules.powers import afflictions
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, Fighter, FourthFight, FourthScene, FourthWorld
from games.gurps_common.damage import TYPES, parse_damage
from games.gurps_common.first_aid import FirstAid, read_first_aid, treat_command
from referee.commands import narrating
from referee.language.amounts import read_amount
from referee.language.command import Command, Order, ids, own, section
from referee.language.vocabulary import keywords
from referee.wording.people import names_of

_SHORT_TYPES = tuple(dict.fromkeys(TYPES.values()))
_LIFT = next(command for command in narrating.COMMANDS if command.verb == "not")


class DealInjury(FourthAction, frozen=True):
    """A blow by the GM's hand."""

    people: tuple[int, ...]
    amount: Amount
    part: str = field(default="", name="place")
    damage: str = ""
    """The type and any armor divisor, like `(2) pi+`. Empty for injury that is past DR and multipliers."""
    counts_as: str = ""

    def play(self, scene: FourthScene) -> None:
        def deal(who: int) -> None:
            person = scene.people[who]
            points = roll_points(scene, self.amount)
            with scene.deed("blow", other=who):
                part = hits.choose_part(scene, NOBODY, who, self.parts_on(scene.world.house, person))
                suffering.suffer(scene, who, self.blow(scene.world.house, person, part, points))

        scene.together(self.people, deal)

    def parts_on(self, house: House, person: Character) -> tuple[Part, ...]:
        return hits.parts_meant(house, person, self.part or person.sheet.torso.name)

    def blow(self, house: House, person: Character, part: Part, points: int) -> Blow:
        if not self.damage:
            return wounding.plain_blow(person.sheet, part, points)
        hit = hits.Hit((part,), parse_damage(f"{points}{self.damage}"), delivery=Delivery(kinds_in(self.counts_as)))
        return hit.blow(house, person, part, total=0)


def _the_living(call: FourthCall) -> list[Character]:
    return call.those(lambda person: not person.dead, sayable("{} is dead; undo, or not dead, brings them back"))


def _type_of(word: str) -> str:
    return TYPES.get(word.lower().translate(PLAIN_SIGNS), "")


def _read_damage_type(call: FourthCall) -> str:
    words = call.words
    divisor = words.advance() if re.fullmatch(r"\([\d.,]+\)", words.word, re.ASCII) else ""
    words.look(keywords(*_SHORT_TYPES))
    if not _type_of(words.word):
        raise words.missing(sayable("a type of damage"), _SHORT_TYPES)
    written = f"{divisor} {_type_of(words.advance())}"
    parse_damage(f"1{written}")
    return written


def _warnings(house: House, person: Character, action: DealInjury) -> list[str]:
    """Returns what the GM should know before Enter, where no dice are needed to tell."""
    among = action.parts_on(house, person)
    if action.amount.dice or not among:
        return []
    blow = action.blow(house, person, among[0], action.amount.adds)
    if blow.type == "fat":
        return [say("{points} fatigue", points=blow.injury)]
    warnings = []
    if blow.type and blow.dr:
        warnings.append(say("{points} injury through DR {dr}", points=blow.injury, dr=blow.dr))
    elif blow.type:
        warnings.append(say("{points} injury", points=blow.injury))
    elif blow.injury < blow.rolled:
        warnings.append(say("only {points} there", points=blow.injury))
    if blow.cripples and suffering.can_be_crippled(house, person):
        warnings.append(say("cripples"))
    before = aftermath.band_of(house, person.sheet, person.hp)
    after = aftermath.band_of(house, person.sheet, person.hp - blow.injury)
    gravity = aftermath.gravity_of(house, person.sheet, blow)
    downfalls = [trial.downfall for trial in aftermath.trials_of_a_wound(house, person, before, after, gravity)]
    if "destroyed" in downfalls or "unmade" in downfalls:
        warnings.append(say("WILL DIE"))
    elif rolls := downfalls.count("death roll"):
        warnings.append(say_count("{count} roll against death", "{count} rolls against death", rolls))
    return warnings


def _refuse_a_type(call: FourthCall, amount: Amount) -> None:
    kind = _type_of(call.words.word)
    if kind == "fat":
        raise Refusal(say("hurt takes plain injury, with no type; tire {amount} takes fatigue", amount=amount))
    if kind:
        raise Refusal(
            say(
                "hurt takes plain injury, with no type; hit {amount} {type} applies DR and multipliers",
                amount=amount,
                type=kind,
            )
        )


def _read_counts_as(call: FourthCall) -> str:
    if not call.words.keyword("as", since=3):
        return ""
    if call.verb == "hurt":
        raise Refusal(say("hurt is past all multipliers; hit N TYPE as silver counts a Vulnerability"))
    return read_kind(call)


def _injury_in_words(people: list[Character], action: DealInjury) -> str:
    amount = action.amount
    part = term(spoken(action.part or people[0].sheet.torso.name))
    if action.damage:
        return f"{names_of(people)}: {amount}{action.damage}, {part}"
    return say_count(
        "{who}: {amount} hit point lost, past DR, {part}",
        "{who}: {amount} hit points lost, past DR, {part}",
        amount.count,
        who=names_of(people),
        amount=amount.written,
        part=part,
    )


def _hit_or_hurt(call: FourthCall) -> Order:
    words = call.words
    living = _the_living(call)
    first = living[0]
    words.split_on(r"\([\d.,]+\)")
    if call.verb == "hit":
        amount = read_amount(words, sayable("the damage rolled"))
        damage = _read_damage_type(call)
    else:
        amount = read_amount(words, sayable("the hit points"))
        damage = ""
        _refuse_a_type(call, amount)
    counts_as = _read_counts_as(call)
    offer_parts(call, first)
    part = read_part(call, first) if words.keyword("at") or not words.done else ""
    action = DealInjury(ids(living), amount, part, damage, counts_as or _read_counts_as(call))
    preview = _injury_in_words(living, action)
    warnings = _warnings(call.world.house, first, action) if len(living) == 1 else []
    if warnings:
        preview += ": " + ", ".join(warnings)
    return Order(action, preview)


class ChangePoints(FourthAction, frozen=True):
    """Gives hit points back, or takes fatigue points."""

    people: tuple[int, ...]
    amount: Amount
    tiring: bool = False

    def play(self, scene: FourthScene) -> None:
        def change(who: int) -> None:
            points = roll_points(scene, self.amount)
            if self.tiring:
                with scene.deed("blow", other=who):
                    suffering.tire(scene, who, points)
            else:
                recovery.heal(scene, who, points)

        scene.together(self.people, change)


def _heal(call: FourthCall) -> Order:
    living = _the_living(call)
    if call.words.keyword("all"):
        amount = Amount(max(person.wounds for person in living))
    else:
        amount = read_amount(call.words, sayable("the hit points"))
    if _type_of(call.words.word) == "fat":
        raise Refusal(say("heal gives hit points; pass 10min gives a fatigue point back, and set fp N sets them"))
    preview = say_count(
        "{who}: {amount} hit point back, up to full",
        "{who}: {amount} hit points back, up to full",
        amount.count,
        who=names_of(living),
        amount=amount.written,
    )
    return Order(ChangePoints(ids(living), amount), preview)


def _can_tire(person: Character) -> bool:
    return bool(person.sheet.full_fp) and not person.dead


def _tire(call: FourthCall) -> Order:
    _the_living(call)
    able = call.those(_can_tire, sayable("{} has no fatigue points, and never tires"))
    amount = read_amount(call.words, sayable("the fatigue points"))
    preview = say_count(
        "{who}: {amount} fatigue point lost",
        "{who}: {amount} fatigue points lost",
        amount.count,
        who=names_of(able),
        amount=amount.written,
    )
    return Order(ChangePoints(ids(able), amount, tiring=True), preview)


class GiveFirstAid(FirstAid[Character, Fighter, FourthFight, House], frozen=True):
    def terms(self, world: FourthWorld) -> list[Modifier]:
        return recovery.healers_terms(world.people[self.healer], self.modifier)

    def treat(self, scene: FourthScene, patient: int) -> None:
        recovery.give_first_aid(scene, self.healer, patient, self.modifier)


def _treat(call: FourthCall) -> Order:
    return read_first_aid(call, GiveFirstAid, recovery.why_no_first_aid)


class Mend(FourthAction, frozen=True):
    """Ends the crippling of some of each person's parts."""

    parts: dict[int, tuple[str, ...]] = field(name="places")

    def play(self, scene: FourthScene) -> None:
        for who, parts in self.parts.items():
            recovery.mend(scene, who, parts)


class Cure(FourthAction, frozen=True):
    """Ends the cycles of follow-ups that are still to come."""

    people: tuple[int, ...]

    def play(self, scene: FourthScene) -> None:
        for who in self.people:
            afflictions.cure(scene, who)


def _not(call: FourthCall) -> Order:
    """Crippling and a poison's cycles are no conditions, but they are lifted like one."""
    poisoned = [person for person in call.actors if person.exposures and "poisoned" not in person.conditions]
    if poisoned and call.words.keyword("poisoned"):
        return Order(Cure(ids(poisoned)), say("{who}: no more cycles", who=names_of(poisoned)))
    if not (any(person.crippled for person in call.actors) and call.words.keyword("crippled")):
        return _LIFT.parse(call)
    crippled = call.those(lambda person: person.crippled, sayable("{} is not crippled"))
    first = crippled[0]
    offer_parts(call, first)
    parts = {person.id: person.crippled for person in crippled}
    if not call.words.done:
        named = read_part(call, first)
        meant = {part.name for part in first.sheet.parts_by_name.get(named, ())}
        parts = {who: tuple(name for name in names if name in meant) for who, names in parts.items()}
        if not parts[first.id]:
            others = listed(map(spoken, first.crippled), "or")
            raise Refusal(
                say(
                    "{who}'s {part} is not crippled; try {others}",
                    who=first.name,
                    part=term(spoken(named)),
                    others=others,
                )
            )
    mended = listed(term(spoken(name)) for name in parts[first.id])
    return Order(Mend(parts), say("{who}: {parts} no longer crippled", who=names_of(crippled), parts=mended))


COMMANDS = (
    *section(
        "Wounds and checks",
        Command(
            "WHO hit N TYPE [PART] [as KIND]",
            "Damage as rolled, from anything: DR, the multiplier and all that follows; N may be dice",
            "{foe} hit 6 cut right arm",
            own(_hit_or_hurt),
            since=2,
        ),
        Command(
            "WHO hurt N [PART]",
            "Injury past DR and multipliers, and all that follows",
            "{foe} hurt 3",
            own(_hit_or_hurt),
        ),
        Command("WHO heal N", "Give hit points back: a number, dice or all", "{foe} heal 2", own(_heal)),
        Command("WHO tire N", "Take fatigue points", "{hero} tire 2", own(_tire), since=2),
        treat_command(_treat),
    ),
    replace(_LIFT, summary="Lift a condition; not crippled [PART] mends a limb", parse=own(_not)),
)
