"""The story of the rabbits' turns: one line for an attack with all that follows from it, and one more for a death."""

from engine.events import ConditionEnded, Event, Fell, Happened
from engine.text import counted
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import GurpsStory, beside
from games.rabbits.rules import events
from games.rabbits.rules.state import AFRAID, STUNNED
from referee.wording.lines import Line, Span
from referee.wording.story import HEALTH_TONES, StoryLine

_FIRST_NAMED = 3
_PART_OF_A_BLOW = ("death", "knockdown")
_STATES = {"recover": ("is still stunned", "Still stunned"), "consciousness": ("stays conscious", "Stay conscious")}


class RabbitStory(GurpsStory):
    def take(self, event: Event) -> bool:
        match event:
            case events.InitiativeRolled() if not self.view.for_players:
                self.gather("initiative", event, self._initiative)
            case events.InitiativeRolled():
                pass
            case SuccessRolled(purpose="attack"):
                line = self.add(event, [], key=("attack", event.who))
                self._last_words.append(lambda: self._word_attack(line))
            case SuccessRolled(purpose="defense") | events.Noted(what="no defense: critical" | "no defense: helpless"):
                if attack := self.extend(("attack", event.other), event):
                    self.threads["hurt", event.who] = attack
            case events.DamageRolled() | Happened(what="holds"):
                self.extend(("attack", event.who), event)
            case SuccessRolled(purpose="balance"):
                if line_of_the_kick := self.extend(("attack", event.who), event):
                    self.threads["hurt", event.who] = line_of_the_kick
            case events.Hurt():
                self._hurt(event)
            case events.Slowed() | events.Stunned() | events.Noted(what="falls" | "no damage"):
                return bool(self.extend(("hurt", event.who), event))
            case SuccessRolled() if event.purpose in _PART_OF_A_BLOW:
                return bool(self.extend(("hurt", event.who), event))
            case _:
                return self._take_health(event) or self._take_getting_away(event) or self._take_other(event)
        return True

    def _initiative(self, told: list[Event]) -> Line:
        rolls = [each for each in told if isinstance(each, events.InitiativeRolled)]
        rolls.sort(key=lambda roll: (-roll.speed - roll.die, -roll.speed, -roll.dexterity))
        named = ", ".join(f"{self.view(roll.who)} {roll.speed + roll.die:g}" for roll in rolls[:_FIRST_NAMED])
        return [("Initiative: ", "dim"), (named + ", …" * (len(rolls) > _FIRST_NAMED), "")]

    def _hurt(self, wound: events.Hurt) -> None:
        line = self.extend(("attack", wound.by), wound)
        if line is None:  # By the GM's hand, or by someone whom this reader does not see.
            own = line = self.add(wound, [])
            lead = [self.view.span(wound.who), (" is hurt", "")]
            self._last_words.append(lambda: own.spans.extend([*lead, *self._harm(wound, own.events)]))
        self.threads["hurt", wound.who] = line

    def _harm(self, wound: events.Hurt, told: list[Event]) -> Line:
        """Where and how much, and then the gravest of what followed."""
        points = f" {wound.points}" * self.view.shows(wound.who)
        crippled = any(isinstance(each, events.Slowed) and each.leg for each in told)
        place = wound.place.split()[-1] if crippled else wound.place  # The line is long enough without the side.
        figure, joint = (f": {place}{points}", ", ") if wound.place else (f" for{points}" * bool(points), ": ")
        rolls = [each for each in told if isinstance(each, SuccessRolled) and each.purpose == "death"]
        if rolls and not rolls[-1].succeeded:
            return [(figure, "bad")]
        following = {
            "crippled": crippled,
            "survives": bool(rolls),
            "stunned": any(isinstance(each, events.Stunned) for each in told),
            "falls": any(isinstance(each, events.Noted) and each.what == "falls" for each in told),
        }
        words = [word for word, happened in following.items() if happened]
        state = ", ".join(words if len(words) > 1 or crippled else [wound.health, *words])
        return [(figure + joint, ""), (state, "bad" if words else HEALTH_TONES[wound.health])]

    def _word_attack(self, line: StoryLine) -> None:
        view, told = self.view, line.events
        attack, *others = rolls = [each for each in told if isinstance(each, SuccessRolled)]
        who, target = view.span(attack.who), view.span(attack.other)
        seizing = attack.label == "seize" and not any(isinstance(each, events.DamageRolled) for each in told)
        weapon: Span = ("'s grab" if seizing else f"'s {attack.label}", "")
        defended = any(roll.purpose == "defense" and roll.succeeded for roll in others)
        fell = any(roll.purpose == "balance" and not roll.succeeded for roll in others)
        if not attack.succeeded:
            spans = [who, weapon, (" misses ", ""), target, (", badly" * attack.critical, "warn")]
            spans.append((f"; {who[0]} falls" * fell, "warn"))
        elif defended:
            dodged = any("dodge" in term.source for term in others[0].terms)
            spans = [target, (" dodges " if dodged else " shrugs off ", ""), who, weapon]
        elif any(isinstance(each, Happened) for each in told):
            spans = [who, (" seizes ", "warn"), target]
        elif len(told) == 1:  # The defense is still to be rolled.
            spans = [who, weapon, (" is on target, and ", ""), target, (" must defend", "")]
        else:
            wound = next((each for each in told if isinstance(each, events.Hurt)), None)
            harmless = any(isinstance(each, events.DamageRolled) for each in told)
            verb: Span = (" crits ", "loud") if attack.critical else (" hits ", "strong")
            outcome = self._harm(wound, told) if wound else [(": no harm" * harmless, "dim")]
            spans = [who, weapon, verb, target, *outcome]
        line.spans = [span for span in spans if span[0]]
        line.dice = " : ".join(beside(roll) for roll in rolls[:2] if view.shows(roll.who))
        if defended or not (attack.succeeded or attack.critical or fell):
            line.group, line.brief = "No hit", f"{who[0]} → {target[0]}"

    def _take_health(self, event: Event) -> bool:
        """The rolls at a round's start, a death, first aid and rest."""
        who = self.view.span(event.who)
        match event:
            case SuccessRolled() if event.purpose in _STATES:
                words, group = _STATES[event.purpose]
                self.add(event, [who, (f" {words}", "dim")], beside(event), ("state", event.who), group)
            case ConditionEnded() if event.condition == STUNNED and ("state", event.who) in self.threads:
                self._reword(("state", event.who), event, [who, (" shakes off the stun", "good")], "Shake off the stun")
            case Fell(dead=False) if ("state", event.who) in self.threads:
                self._reword(("state", event.who), event, [who, (" passes out", "loud")])
            case SuccessRolled(purpose="treatment"):
                line = self.add(event, [], beside(event), ("treated", event.other))
                spans = [who, (" treats ", ""), self.view.span(event.other)]
                line.spans = spans if event.succeeded else [*spans, (" in vain", "warn")]
            case events.FirstAidRolled():
                self.extend(("treated", event.other), event)
            case SuccessRolled(purpose="healing"):
                if not self.extend(("rested", event.who), event):
                    self.add(event, [], key=("rested", event.who))
            case events.Healed() if self.view.shows(event.who):
                return self._healed(event)
            case _:
                return False
        return True

    def _healed(self, event: events.Healed) -> bool:
        gain = f"+{event.points}" if event.points else "no better"
        figures: Span = (f": {gain}, {event.hp} of {event.full} hit points", "good" if event.points else "dim")
        if rest := self.threads.get(("rested", event.who)):
            rest.spans = [self.view.span(event.who), (f" rests {counted(len(rest.events), 'day')}", "")]
        return bool(self.extend(("rested" if rest else "treated", event.who), event, figures))

    def _reword(self, key: tuple[str, int], event: Event, spans: Line, group: str = "") -> None:
        line = self.threads.pop(key)
        line.spans, line.group = spans, group
        line.events.append(event)

    def _take_getting_away(self, event: Event) -> bool:
        match event:
            case Happened(what="breaks free" | "stays held") | events.Noted(what="caught" | "outruns"):
                contest, line = self.lines[-1], self.headline(event)
                line.events, contest.spans = [*contest.events, event], []
                rolls = [each for each in line.events if isinstance(each, SuccessRolled) and self.view.shows(each.who)]
                rolls.sort(key=lambda roll: (roll.who == event.who) == (event.what == "caught"))  # As they are named.
                line.dice = " : ".join(map(beside, rolls))
                if isinstance(event, events.Noted):
                    self.threads["outran", event.who] = line
            case Happened(what="flees"):
                return bool(self.extend(("outran", event.who), event, (" and is gone", "good")))
            case _:
                return False
        return True

    def _take_other(self, event: Event) -> bool:
        match event:
            case SuccessRolled(purpose="fear"):
                who, cause = self.view.span(event.who), f" {self.view(event.other)}" * bool(event.other)
                brave = f" faces{cause} unafraid" if cause else " is not afraid"
                margin = f", by {event.decided_by}" * self.view.shows(event.who)
                words = (brave, "") if event.succeeded else (f" is afraid{f' of{cause}' * bool(cause)}{margin}", "warn")
                line = self.add_check(event, [who, words], beside(event))
                line.group, line.brief = line.group or ("Unafraid" if event.succeeded else "Afraid"), who[0]
            case events.Frightened():
                self.extend(("check", event.who), event)
            case ConditionEnded() if event.condition == AFRAID and self.extend(("check", event.who), event):
                pass
            case events.Noted(what="waits" | "waits stunned" | "waits prone"):
                self.headline(event, "Wait")
            case events.Healed(points=0):
                self.headline(event, "Heal nothing")
            case events.Noted(what="stands"):
                self.headline(event, "Stand up")
            case _:
                return super().take(event)
        return True
