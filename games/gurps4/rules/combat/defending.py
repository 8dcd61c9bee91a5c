"""The second stage of an attack as it is played: the question of defense, with its choices, and the roll."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Adjustment, Choice, Question
from engine.fight import places
from engine.modifiers import Modifier, total_of
from engine.speech import say, sayable, term
from games.gurps4.rules import concentration
from games.gurps4.rules.combat import defense
from games.gurps4.rules.combat.defense import KINDS, Defender, Defense
from games.gurps4.rules.combat.to_hit import Score
from games.gurps4.rules.events import Befell, Undefended
from games.gurps4.rules.injury import falls
from games.gurps4.rules.modifiers import Threat
from games.gurps4.rules.powers import effort
from games.gurps4.rules.powers.effort import FEVERISH, FEVERISH_BONUS
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, DefenseKind, Footwork, FourthScene, FourthWorld
from games.gurps4.rules.weapons import BARE_HANDS, parries_of, weapons_of
from games.gurps_common.chances import roll_odds
from games.gurps_common.success import by_the_gm, question_for, roll_for

NONE = "none"
_FOOTWORK: tuple[Footwork, ...] = get_args(Footwork)


class _Moment(Struct, frozen=True):
    """The moment at which a defense is chosen."""

    defender: Defender
    threat: Threat
    weapon: str
    tried: str
    """The kind that has just failed, if this is a second try."""

    def question(self, chosen: Defense) -> Question:
        who = self.defender.person.id
        attacker = self.threat.attacker
        return question_for(who, "defense", chosen.terms, chosen.name, attacker, self.weapon, shot=bool(self.tried))

    def open_defenses(self) -> dict[str, Defense]:
        found = {}
        for kind in KINDS:
            for footwork in _FOOTWORK:
                possible = defense.defense_of(self.defender, self.threat, kind, footwork)
                if possible and kind != self.tried:
                    found[possible.name] = possible
        return found

    def named_parries(self) -> dict[str, Defense | str]:
        """Returns each parry with a weapon that is named, as it is typed, or else why it cannot be had."""
        sheet = self.defender.person.sheet
        items = {parry.item: parry.item for parry in parries_of(sheet)} | {"hands": BARE_HANDS}
        by_attack = {name: weapon.item for name, weapon in weapons_of(sheet).items() if weapon.item in items}
        found: dict[str, Defense | str] = {}
        for word, item in (by_attack | items).items():
            for footwork in _FOOTWORK[:2]:
                found[defense.name_of(f"parry {word.lower()}", footwork)] = self._parry_with(item, footwork)
        return found

    def _parry_with(self, item: str, footwork: Footwork) -> Defense | str:
        any_parry = defense.defense_of(self.defender, self.threat, "parry", footwork)
        if self.tried == "parry" or any_parry is None or any_parry.footwork != footwork:
            return self.why_closed("parry", footwork)
        parry = defense.defense_of(self.defender, self.threat, "parry", footwork, item)
        return parry or say("{weapon} is not ready to parry", weapon=term(item))

    def why_closed(self, kind: DefenseKind, footwork: Footwork) -> str:
        if kind == self.tried:
            return say(_JUST_FAILED[kind])
        reason = (
            defense.why_not(self.defender, self.threat, kind)
            or defense.why_no_footwork(self.defender, self.threat, kind, footwork)
            or sayable("No weapon is ready to parry")
        )
        return say(reason, who=self.defender.person.name)


_JUST_FAILED = {
    "dodge": sayable("The dodge has just failed"),
    "parry": sayable("The parry has just failed"),
    "block": sayable("The block has just failed"),
}


def defend(scene: FourthScene, who: int, threat: Threat, weapon: str, score: Score) -> int:
    """Has someone defend, twice if they may, and returns the hits that get past."""
    if score.critical:
        scene.tell(Undefended(who, threat.attacker, "critical"))
        return score.hits
    tried = ""
    while True:
        defender = defense.defender_in(scene.world, who)
        settled = _settle(scene, _Moment(defender, threat, weapon, tried))
        if settled is None:
            if not tried:
                scene.tell(Undefended(who, threat.attacker, defense.why_defenseless(defender, threat) or "declined"))
            return score.hits
        chosen, question = settled
        roll = roll_for(scene, question)
        scene.change_combatant(who, guard=defense.after_defending(defender.guard, threat, chosen))
        falls.lose_aim(scene, who)
        concentration.distract(scene, who)
        if chosen.kind == "cast":
            from games.gurps4.rules.magic import blocking  # Magic is loaded when it is first used.

            blocking.pay_for(scene, defender.person.sheet.spells_by_name[chosen.item], roll)
        is_new_retreat = chosen.footwork == "retreat" and not defender.guard.retreated_from
        if is_new_retreat and (scene.world.house.is_full or places.has_map(scene.world)):
            _give_ground(scene, who, threat.attacker)
        if any(each.source == FEVERISH for each in question.terms):
            effort.pay(scene, who, 1)
        if chosen.footwork == "drop":
            falls.lay_down(scene, who)
            scene.tell(Befell(who, "drops"))
        if roll.succeeded or not defense.has_second_try(defender.guard, tried):
            return defense.hits_left(scene.world.house, chosen.kind, score.hits, roll.dice.total, roll.target)
        tried = chosen.kind


def _give_ground(scene: FourthScene, who: int, attacker: int) -> None:
    end = places.retreat_from(scene.world, who, attacker)
    if end is not None:
        places.put(scene, who, end)


def _settle(scene: FourthScene, moment: _Moment) -> tuple[Defense, Question] | None:
    """Returns the defense to roll, and its question, after whatever was answered in place of the dice."""
    chosen = defense.offered(moment.defender, moment.threat, moment.tried)
    if chosen is None:
        return None
    if not scene.dice.offers_choices(moment.defender.person.id, "defense"):
        return chosen, moment.question(chosen)
    changes: list[Modifier] = []  # The GM's changes (T6) hold for every choice.
    while True:
        question = moment.question(replace(chosen, terms=[*chosen.terms, *changes]))
        spells = _blocking_spells(scene.world, moment.defender.person)
        choices = (*_choices(scene.world.house, moment, changes), *_spell_choices(scene.world.house, spells, changes))
        question = replace(question, choices=choices)
        answer = scene.dice.amendment(question)
        if isinstance(answer, Adjustment):
            changes.append(by_the_gm(answer.by))
        elif not isinstance(answer, Choice):
            return chosen, question
        elif answer.name == NONE:
            return None
        elif isinstance(spell := spells.get(answer.name), Defense):
            chosen = spell
            changes = [each for each in changes if each.source != FEVERISH]
        else:
            name = answer.name.removesuffix(FEVERISH).strip()
            if name != answer.name:
                changes.append(Modifier(FEVERISH, FEVERISH_BONUS))
            picked = (moment.named_parries() | moment.open_defenses()).get(name)
            chosen = picked if isinstance(picked, Defense) else chosen


def _blocking_spells(world: FourthWorld, person: Character) -> dict[str, Defense | str]:
    """Returns each blocking spell as it is typed, or else why it cannot be cast (U42)."""
    if not person.sheet.spells:
        return {}
    from games.gurps4.rules.magic import blocking

    found: dict[str, Defense | str] = {}
    for answer, spell in blocking.blocking_spells(person).items():
        terms = blocking.terms_of(world, person, spell)
        found[answer] = blocking.why_not(world, person, spell) or Defense(
            "cast", "", total_of(terms), terms, spell.name
        )
    return found


def _spell_choices(house: House, spells: dict[str, Defense | str], changes: list[Modifier]) -> Iterator[Choice]:
    change = total_of(each for each in changes if each.source != FEVERISH)
    for answer, spell in spells.items():
        yield (
            Choice(answer, refusal=spell) if isinstance(spell, str) else choice_at(house, answer, spell.target + change)
        )


def choice_at(house: House, name: str, target: int) -> Choice:
    return Choice(name, target, float(roll_odds(house, target).success))


def _choices(house: House, moment: _Moment, changes: list[Modifier]) -> tuple[Choice, ...]:
    """Returns all that may be typed at the question. What cannot be had is there too, with the reason."""
    change = total_of(changes)
    possible = moment.open_defenses()
    best = max(possible.values(), key=lambda each: each.target).name
    choices = []
    for kind in KINDS:
        for footwork in _FOOTWORK:
            name = defense.name_of(kind, footwork)
            if name in possible:
                choices.append(choice_at(house, name, possible[name].target + change))
            else:
                instead = kind if kind in possible else best
                refusal = say("{problem}; try {command}", problem=moment.why_closed(kind, footwork), command=instead)
                choices.append(Choice(name, refusal=refusal))
    for name, parry in moment.named_parries().items():
        choices.append(Choice(name, refusal=parry if isinstance(parry, str) else "", is_listed=False))
    choices += _feverish_choices(moment, choices, changes)
    choices.append(Choice(NONE))
    for footwork in ("retreat", "drop"):
        choices.append(Choice(footwork, refusal=say("Name the defense too, like dodge {footwork}", footwork=footwork)))
    return tuple(choices)


def _feverish_choices(moment: _Moment, plain: list[Choice], changes: list[Modifier]) -> list[Choice]:
    """Returns `feverish` alone, and after each of the defenses (U33)."""
    refusal = effort.why_no_effort(moment.defender.person)
    if any(each.source == FEVERISH for each in changes):
        refusal = say("The defense is feverish already")
    alone = Choice(FEVERISH, refusal=refusal, is_listed=False)
    return [alone, *(replace(alone, name=f"{each.name} {FEVERISH}", refusal=each.refusal or refusal) for each in plain)]
