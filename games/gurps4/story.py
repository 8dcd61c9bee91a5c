"""The story of the fourth edition's turns: a line for an attack with all that follows, and one more for a fall."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from engine.events import ConditionEnded, Event, Happened
from engine.text import counted
from games.gurps4.rules import events
from games.gurps4.rules.body import spoken
from games.gurps4.rules.state import AFRAID
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import GurpsStory, beside, minus
from referee.wording.lines import Line, Span
from referee.wording.story import HEALTH_TONES, StoryLine

E = TypeVar("E", bound=Event)

_OF_A_BLOW = ("death", "knockdown", "knockback", "aim", "balance")
_CONTESTS = ("feint", "resist", "break", "takedown")
_STATES = {
    "recover": ("is still stunned", "Still stunned"),
    "consciousness": ("stays conscious", "Stay conscious"),
    "fatigue": ("keeps going", "Keep going"),
}
_DEFENDS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}
_DULL_MANEUVERS = {"wait": "Wait", "stand": "Stand up", "kneel": "Kneel", "run": "Move", "ready": "Ready", "aim": "Aim"}
_MOST_PLACES = 2


def _all(told: Sequence[Event], kind: type[E]) -> list[E]:
    return [event for event in told if isinstance(event, kind)]


def _befell(told: Sequence[Event], who: int, what: str) -> bool:
    return any(event.who == who and event.what == what for event in _all(told, events.Befell))


class FourthStory(GurpsStory):
    """The thread `("attack", who)` is someone's latest attack, and `("hurt", who)` the latest blow at them."""

    def take(self, event: Event) -> bool:
        match event:
            case events.AttackBegun():
                line = self.threads["hurt", event.other] = self.add(event, [], key=("attack", event.who))
                self._last_words.append(lambda: self._word_attack(line))
            case SuccessRolled(purpose="attack" | "balance") | events.HitsScored() | events.DamageRolled():
                self.extend(("attack", event.who), event)
            case Happened(what="holds") | events.Located():
                self.extend(("attack", event.who), event)
            case SuccessRolled(purpose="defense") | events.Undefended():
                self.extend(("attack", event.other), event)
            case events.Wounded() | events.Stopped():
                self._blow(event)
            case SuccessRolled() if event.purpose in _OF_A_BLOW and ("hurt", event.who) in self.threads:
                self.extend(("hurt", event.who), event)
            case events.KnockedBack() | events.Befell(what="stunned" | "falls" | "drops" | "loses aim"):
                kicked = self.threads.get(("attack", event.who))
                fell_kicking = (
                    kicked and isinstance(last := kicked.events[-1], SuccessRolled) and last.purpose == "balance"
                )
                return bool(self.extend(("attack" if fell_kicking else "hurt", event.who), event))
            case events.Collapsed():
                self._collapse(event)
            case _:
                return self._take_contest_of_a_turn(event) or self._take_health(event) or self._take_other(event)
        return True

    def _blow(self, blow: events.Wounded | events.Stopped) -> None:
        attack = self.threads.get(("hurt", blow.who))
        if attack and isinstance(attack.events[-1], events.DamageRolled | events.Tired):
            self.extend(("hurt", blow.who), blow)
        else:  # By the GM's hand, or by someone whom this reader does not see.
            line = self.add(blow, [], key=("hurt", blow.who))
            lead = [self.view.span(blow.who), (" is hit", "")]
            self._last_words.append(lambda: line.spans.extend([*lead, *self._harm(blow.who, line.events)]))

    def _harm(self, who: int, told: list[Event]) -> Line:
        """Where and how much, and then the gravest of what followed."""
        wounds, shows = _all(told, events.Wounded), self.view.shows(who)
        after = {
            "crippled": any(wound.crippled for wound in wounds),
            "stunned": _befell(told, who, "stunned"),
            "falls": _befell(told, who, "falls"),
        }
        following = [word for word, happened in after.items() if happened]
        yards = sum(each.yards for each in _all(told, events.KnockedBack))
        if not wounds:
            stopped, tired = _all(told, events.Stopped), sum(each.points for each in _all(told, events.Tired))
            harm = f"{tired} FP" if tired and shows else "tiring" if tired else "no harm"
            place = f"{spoken(stopped[0].part)}, " if len(stopped) == 1 else ""
            rest = following or [f"back {yards} yd"] * bool(yards)
            return [(f": {place}{harm}", "dim"), *[(f", {word}", "warn") for word in rest]]
        by_place: Counter[str] = Counter()
        for wound in wounds:
            by_place[spoken(wound.place)] += wound.points
        if len(by_place) > _MOST_PLACES:
            where = f"{by_place.total()} in " * shows + f"{len(by_place)} places"
        else:
            where = ", ".join(place + f" {points}" * shows for place, points in by_place.items())
        health = wounds[-1].health
        if _all(told, events.Collapsed):
            return [(f": {where}" + ", crippled" * after["crippled"], "bad")]
        words = following or [f"back {yards} yd" if yards > 1 else health]
        return [(f": {where}, ", ""), (", ".join(words[:2]), "bad" if following else HEALTH_TONES[health])]

    def _word_attack(self, line: StoryLine) -> None:
        view, told = self.view, line.events
        begun, rolls = _all(told, events.AttackBegun)[0], _all(told, SuccessRolled)
        if not rolls:
            return  # The roll is still being asked for.
        attack, defenses = rolls[0], [roll for roll in rolls if roll.purpose == "defense"]
        who, target, landed = view.span(begun.who), view.span(begun.other), len(_all(told, events.DamageRolled))
        if not (attack.succeeded or _all(told, events.HitsScored)):
            fell = _befell(told, begun.who, "falls")
            spans = [
                who,
                (" misses ", ""),
                target,
                (", critically" * attack.critical, "warn"),
                (" and falls" * fell, "warn"),
            ]
            dull = not (attack.critical or fell)
        elif _all(told, Happened):
            spans, dull = [who, (" grapples ", "warn"), target], False
        elif landed:
            verb: Span = (" crits ", "loud") if attack.critical else (" hits ", "strong")
            spans, dull = [who, verb, target, (f" ×{landed}" * (landed > 1), ""), *self._harm(begun.other, told)], False
        elif defenses and defenses[-1].succeeded:
            kind, _, step = defenses[-1].label.partition(" ")
            spans = [
                target,
                (f" {_DEFENDS[kind]} ", ""),
                who,
                (f"'s {begun.weapon}", ""),
                (" and drops" * (step == "drop"), "warn"),
            ]
            dull = step != "drop"
        else:
            spans, dull = [who, (" is on target against ", ""), target], False
        line.spans = [span for span in spans if span[0]]
        line.dice = " : ".join(beside(roll) for roll in (attack, *defenses[-1:]) if view.shows(roll.who))
        if dull:
            line.group, line.brief = "No hit", f"{who[0]} → {target[0]}"

    def _collapse(self, fell: events.Collapsed) -> None:
        """Someone who goes down twice over, as when a burst goes on, gets one line with the last of it."""
        cause = self.threads.pop(("state", fell.who), None) or self.threads.get(("fell", fell.who))
        line = self.threads["fell", fell.who] = self.headline(fell)
        if cause:
            line.dice, line.events, cause.spans = cause.dice, [*cause.events, fell], []
        elif blow := self.extend(("hurt", fell.who), fell):
            rolls = [roll for roll in _all(blow.events, SuccessRolled) if roll.purpose in ("death", "knockdown")]
            line.dice = beside(rolls[-1]) if rolls and self.view.shows(fell.who) else ""

    def _take_contest_of_a_turn(self, event: Event) -> bool:
        match event:
            case SuccessRolled() if event.purpose in _CONTESTS:
                self.take_check(event)
            case events.Feinted() | events.TakenDown() | Happened(what="breaks free" | "stays held"):
                self.absorb_checks(self.headline(event), event.who, event.other)
            case _:
                return False
        return True

    def _take_health(self, event: Event) -> bool:
        """The rolls of a turn's start, first aid, and passing time."""
        who = self.view.span(event.who)
        match event:
            case SuccessRolled() if event.purpose in _STATES:
                words, group = _STATES[event.purpose]
                self.add(event, [who, (f" {words}", "dim")], beside(event), ("state", event.who), group)
            case events.Befell(what="recovers") if line := self.threads.pop(("state", event.who), None):
                line.spans, line.group = [who, (" shakes off the stun", "good")], "Shake off the stun"
                line.events.append(event)
            case SuccessRolled(purpose="treatment"):
                spans = [
                    who,
                    (" treats ", ""),
                    self.view.span(event.other),
                    (" poorly" * (not event.succeeded), "warn"),
                ]
                self.add(event, [span for span in spans if span[0]], beside(event), ("treated", event.other))
            case events.HealingRolled():
                self.extend(("treated", event.other), event)
            case events.Healed() if ("treated", event.who) in self.threads:
                figures = [(f": +{event.points}, {minus(event.hp)} of {event.full_hp} HP", "good")]
                self.extend(("treated", event.who), event, *figures * self.view.shows(event.who))
            case SuccessRolled(purpose="rest" | "wake" | "death"):
                self.gather((event.purpose, event.who), event, self._time)
            case events.Healed():
                return bool(self.extend(("rest", event.who), event))
            case events.Tired() if event.points >= 0 and ("attack", event.other) in self.threads:
                self.extend(("attack", event.other), event)
            case _:
                return False
        return True

    def _time(self, told: list[Event]) -> Line:
        rolls, healed, who = _all(told, SuccessRolled), _all(told, events.Healed), self.view.span(told[0].who)
        if not self.view.shows(told[0].who):
            return []
        if rolls[0].purpose == "rest":
            gain = (
                f"+{sum(each.points for each in healed)}, {minus(healed[-1].hp)} of {healed[-1].full_hp} HP"
                if healed
                else "no better"
            )
            return [who, (f" rests {counted(len(rolls), 'day')}: ", ""), (gain, "good" if healed else "dim")]
        if rolls[0].purpose == "death":
            return (
                [who, (f" clings to life: {counted(len(rolls), 'roll')} made", "warn")] if rolls[-1].succeeded else []
            )
        return [] if rolls[-1].succeeded else [who, (" is still unconscious", "dim")]

    def _take_other(self, event: Event) -> bool:
        match event:
            case SuccessRolled(purpose="fear"):
                margin = f", by {event.decided_by}" * self.view.shows(event.who)
                words = (" keeps their nerve", "") if event.succeeded else (f" is afraid{margin}", "warn")
                line = self.add_check(event, [self.view.span(event.who), words], beside(event))
                line.group = line.group if event.succeeded else ""  # The GM needs each margin for the fright table.
            case events.Befell(what="afraid"):
                self.extend(("check", event.who), event)
            case ConditionEnded() if event.condition == AFRAID and self.extend(("check", event.who), event):
                pass
            case events.Maneuvered(kind=kind):
                self.headline(event, _DULL_MANEUVERS.get(kind, ""))
            case _:
                return super().take(event)
        return True
