"""The story of a Fusion step: one line for an attack with all that follows from it, and one more if someone falls."""

from collections.abc import Hashable
from itertools import groupby
from typing import TypeGuard

from engine.events import Event, Happened, total_of
from games.fusion.narration import verdict
from games.fusion.rules import events
from games.fusion.rules.body import Level, capacity, level_of, part_name
from games.fusion.rules.events import Judged, Landed, Wounded
from referee.display import SEVERITY_TONES
from referee.wording.lines import Line, joined, signed
from referee.wording.story import HEALTH_TONES, Story, StoryLine

_TIMES = {1: "", 2: " twice"}
_TIERS_NAMED = 2
_GROUPS = {"aims": "Aim", "reloads": "Reload", "target gone": "Lose their target", "keeps cover": "Still in cover"}


def _dice(roll: Judged) -> str:
    """The faces that count, then the grades: `6 6 1 1 −1`."""
    sixes, ones, grades = roll.throw.dice.sixes, roll.throw.dice.ones * roll.fumble, total_of(roll.modifiers)
    faces = [" ".join(face * count) if count < 4 else f"{face}×{count}" for face, count in (("6", sixes), ("1", ones))]
    return " ".join(filter(None, faces if sixes or ones else ["no 6"])) + (f" {signed(grades)}" if grades else "")


def _is_hit(roll: Judged) -> bool:
    return roll.net > (roll.guard or 0)


class FusionStory(Story):
    def take(self, event: Event) -> bool:
        match event:
            case Judged(purpose="attack"):
                self._attack(event)
            case Landed():
                self.extend(("attack", event.who, event.other), event)
            case Judged(purpose="soak"):
                self.extend(("attack", event.other, event.who), event)
            case Wounded():
                line = self.extend(("attack", event.by, event.who), event) or self.headline(event)
                self.threads["hurt", event.who] = line
            case Judged(purpose="consciousness") if event.label != "acting" and ("hurt", event.who) in self.threads:
                self.extend(("hurt", event.who), event)
            case events.Downed() | events.Occurred(what="in danger"):
                self._fall(event)
            case events.InitiativeRolled() | events.Pulled():
                self.gather("initiative", event, self._initiative)
            case Happened(what="holds") if self.extend(("attack", event.who, event.other), event):
                pass
            case Judged():
                self._roll(event)
            case events.FateSpent():
                self.headline(event, "Spend fate")
            case events.Occurred(what=what) if what in _GROUPS:
                self.headline(event, _GROUPS[what])
            case _:
                return False
        return True

    def _initiative(self, told: list[Event]) -> Line:
        if self.view.for_players:
            return [("The dice are rolled for initiative", "dim")]
        steps: dict[int, float] = {e.who: e.throw.dice.sixes for e in told if isinstance(e, events.InitiativeRolled)}
        steps |= {e.who: e.step for e in told if isinstance(e, events.Pulled)}
        tiers = [(step, list(people)) for step, people in groupby(sorted(steps, key=lambda w: -steps[w]), steps.get)]
        named = [f"{self.view.names(people, 3)} on {step:g}" for step, people in tiers[:_TIERS_NAMED]]
        return [("First ", "dim"), (", then ".join(named), "")]

    def _roll(self, roll: Judged) -> None:
        phrase = self.narrator.phrase(roll, self.view)
        if not phrase.text:
            return
        line: Line = [(phrase.text.partition("\n")[0], phrase.tone)]
        if roll.purpose == "check":
            if roll.who and not roll.label:
                traits = "+".join(term.detail for term in roll.pool.terms if term.source == "trait")
                line = [self.view.span(roll.who), (f" {traits}: ", ""), verdict(roll)]
            self.add_check(roll, line, _dice(roll))
        elif roll.purpose == "defense" and not roll.fumble:
            verb = "dodges" if roll.label == "dodge" else "parries"
            line = [self.view.span(roll.who), (f" {verb}: {roll.net}" if roll.net else f" {verb} in vain", "")]
            self.add(roll, line, _dice(roll), group="Defend").brief += f" ({roll.net})"
        elif roll.purpose == "wake" and not roll.net:
            self.add(roll, [(f"{self.view(roll.who)} does not wake", "dim")], _dice(roll), group="Still out")
        else:
            self.add(roll, line, _dice(roll))

    def _attack(self, roll: Judged) -> None:
        key = ("attack", roll.who, roll.other)
        answered = self.threads.get(("attack", roll.other, roll.who)) if roll.melee else None
        if answered and key not in self.threads and all(e.melee for e in answered.events if _is_attack(e)):
            self.threads[key] = answered
        if not self.extend(key, roll):
            line = self.add(roll, [], key=key)
            self._last_words.append(lambda: self._word_attack(line))

    def _word_attack(self, line: StoryLine) -> None:
        """Two who fight each other share the line."""
        by_attacker: dict[int, list[Judged]] = {}
        for roll in filter(_is_attack, line.events):
            by_attacker.setdefault(roll.who, []).append(roll)
        sides = sorted(by_attacker.values(), key=lambda rolls: not any(map(_is_hit, rolls)))
        first, view = sides[0][0], self.view
        if hitting := [rolls for rolls in sides if any(map(_is_hit, rolls))]:
            spans = joined([self._hit(rolls, line.events, len(sides) > 1) for rolls in hitting], "; ")
        elif len(sides) > 1:
            spans = [
                view.span(first.who),
                (" and ", ""),
                view.span(first.other),
                (" clash: no hit", ""),
            ]
        elif any(roll.net for roll in sides[0]):
            spans = [view.span(first.other), (" wards off ", ""), view.span(first.who)]
        else:
            spans = [view.span(first.who), (" misses ", ""), view.span(first.other), (_times(len(sides[0])), "")]
        fumblers = [rolls[0].who for rolls in sides if any(roll.fumble for roll in rolls)]
        if fumblers:
            alone = len(sides) == 1 and not any(roll.net and not _is_hit(roll) for roll in sides[0])
            spans.append(
                (", and fumbles" if alone else f"; {view.names(fumblers)} fumble{'s' * (len(fumblers) == 1)}", "warn")
            )
        elif not hitting:
            line.group, line.brief = "No hit", f"{view(first.who)} {'×' if len(sides) > 1 else '→'} {view(first.other)}"
        line.spans = [span for span in spans if span[0]]
        line.dice = " : ".join(", ".join(map(_dice, rolls)) for rolls in sides if view.shows(rolls[0].who))

    def _hit(self, rolls: list[Judged], told: list[Event], mutual: bool) -> Line:
        who, victim, view = rolls[0].who, rolls[0].other, self.view
        if not any(isinstance(event, Landed) and event.who == who for event in told) and rolls[0].label == "grab":
            return [view.span(who), (" takes hold of ", "warn"), view.span(victim)]
        verb, times = " beats " if mutual else " hits ", _times(sum(map(_is_hit, rolls)))
        lead: Line = [view.span(who), (verb, "strong"), view.span(victim), (times, "")]
        wounds = [event for event in told if isinstance(event, Wounded) and event.who == victim]
        if not wounds:
            parts = dict.fromkeys(part_name(e.part) for e in told if isinstance(e, Landed) and e.who == who)
            soaked = any(isinstance(event, Judged) and event.purpose == "soak" for event in told)
            return [*lead, (f": {', '.join(parts)}" * bool(parts) + ", no harm" * soaked, "dim")]
        by_part = [[each for each in wounds if each.place == part] for part in dict.fromkeys(w.place for w in wounds)]
        awake = any(isinstance(e, Judged) and e.purpose == "consciousness" and e.who == victim and e.net for e in told)
        return [*lead, (": ", ""), *joined(map(self._wound, by_part), "; "), (", stays up" * awake, "")]

    def _wound(self, wounds: list[Wounded]) -> Line:
        """All to one part."""
        last, points = wounds[-1], sum(wound.points for wound in wounds)
        if not self.view.shows(last.who):
            return [(f"{part_name(last.place)}, {last.health}", HEALTH_TONES[last.health])]
        level = level_of(last.total)
        figure = str(points) if points == last.total else f"+{points} = {last.total}"
        named = f", {level.name.lower()}" if level > Level.BUFFER and last.total <= capacity(last.place) else ""
        return [(f"{part_name(last.place)} {figure}{named}", SEVERITY_TONES[min(level, Level.MAIMED)])]

    def _fall(self, event: Event) -> None:
        """Under the last blow on them, and one line however it goes on."""
        key: Hashable = ("fall", event.who)
        if line := self.threads.get(key):
            if isinstance(event, events.Downed):
                danger = line.text.partition(" is dying")[2]
                text = self.narrator.phrase(event, self.view).text.partition("\n")[0]
                line.spans = [(text if event.dead else f"{self.view(event.who)} is out and dying{danger}", "loud")]
            line.events.append(event)
            return
        self.threads[key] = self.headline(event)
        blows = [
            line for key, line in self.threads.items() if isinstance(key, tuple) and key[::2] == ("attack", event.who)
        ]
        hits = {id(line) for line in blows if any(isinstance(each, Landed) for each in line.events)}
        if hurt := self.threads.get(("hurt", event.who)):
            last = max(index for index, line in enumerate(self.lines) if line is hurt or id(line) in hits)
            self.lines.insert(last + 1, self.lines.pop())


def _is_attack(event: Event) -> TypeGuard[Judged]:
    return isinstance(event, Judged) and event.purpose == "attack"


def _times(count: int) -> str:
    return _TIMES.get(count, f" {count} times")
