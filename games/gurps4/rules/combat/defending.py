"""The second stage of an attack as it is played: the question of defense, with its choices, and the roll."""

from typing import NamedTuple, get_args

from msgspec.structs import replace

from engine.dice import Adjustment, Choice, Question
from engine.modifiers import Modifier, total_of
from engine.speech import say, sayable
from games.gurps4.rules.combat import defense
from games.gurps4.rules.combat.defense import KINDS, Defender, Defense
from games.gurps4.rules.combat.to_hit import Score
from games.gurps4.rules.events import Befell, Undefended
from games.gurps4.rules.injury import falls
from games.gurps4.rules.modifiers import Threat
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import DefenseKind, Footwork, FourthScene
from games.gurps_common.chances import roll_odds
from games.gurps_common.success import by_the_gm, question_for, roll_for

NONE = "none"
_FOOTWORK: tuple[Footwork, ...] = get_args(Footwork)


class _Moment(NamedTuple):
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
        if chosen.footwork == "drop":
            falls.lay_down(scene, who)
            scene.tell(Befell(who, "drops"))
        if roll.succeeded or not defense.has_second_try(defender.guard, tried):
            return defense.hits_left(scene.world.house, chosen.kind, score.hits, roll.dice.total, roll.target)
        tried = chosen.kind


def _settle(scene: FourthScene, moment: _Moment) -> tuple[Defense, Question] | None:
    """Returns the defense to roll, and its question, after whatever was answered in place of the dice."""
    chosen = defense.offered(moment.defender, moment.threat, moment.tried)
    if chosen is None:
        return None
    if not scene.dice.may_ask:
        return chosen, moment.question(chosen)
    changes: list[Modifier] = []  # The GM's changes (T6) hold for every choice.
    while True:
        question = moment.question(chosen._replace(terms=[*chosen.terms, *changes]))
        question = replace(question, choices=_choices(scene.world.house, moment, total_of(changes)))
        answer = scene.dice.amendment(question)
        if isinstance(answer, Adjustment):
            changes.append(by_the_gm(answer.by))
        elif not isinstance(answer, Choice):
            return chosen, question
        elif answer.name == NONE:
            return None
        else:
            chosen = moment.open_defenses()[answer.name]


def choice_at(house: House, name: str, target: int) -> Choice:
    return Choice(name, target, float(roll_odds(house, target).success))


def _choices(house: House, moment: _Moment, change: int) -> tuple[Choice, ...]:
    """Returns all that may be typed at the question. What cannot be had is there too, with the reason."""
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
    choices.append(Choice(NONE))
    for footwork in ("retreat", "drop"):
        choices.append(Choice(footwork, refusal=say("Name the defense too, like dodge {footwork}", footwork=footwork)))
    return tuple(choices)
