"""The one line that tells an attack, or two who fight each other, with all that follows from it."""

from collections.abc import Callable, Sequence

from engine.events import Event
from engine.speech import say, sayable, term
from engine.text import listed
from games.fusion.roll_words import dice_that_count, level_word, sixes_after_grades
from games.fusion.rules.body import Level, kills, level_of, part_word
from games.fusion.rules.events import GRAB_LABEL, Judged, Landed, Wounded
from referee.display import SEVERITY_TONES
from referee.wording.lines import Line, joined, sentence, sentence_count
from referee.wording.story import HEALTH_TONES, StoryLine
from referee.wording.teller import of_type
from referee.wording.viewpoint import Viewpoint

# Each has its sentences for once, twice and more often.
_HITS = (
    sayable("{who} hits {other}"),
    sayable("{who} hits {other} twice"),
    sayable("{who} hits {other} {times} times"),
)
_BEATS = (
    sayable("{who} beats {other}"),
    sayable("{who} beats {other} twice"),
    sayable("{who} beats {other} {times} times"),
)
_MISSES = (
    sayable("{who} misses {other}"),
    sayable("{who} misses {other} twice"),
    sayable("{who} misses {other} {times} times"),
)

_Volley = list[Judged]
"""One attacker's rolls."""


def rolls_for(purpose: str, told: Sequence[Event]) -> list[Judged]:
    return [roll for roll in of_type(told, Judged) if roll.purpose == purpose]


def _hits_in(volley: _Volley) -> int:
    return sum(roll.hits for roll in volley)


class AttackStory:
    """Words the events of one attack's cause, of which at least one is an attack roll."""

    def __init__(self, told: list[Event], view: Viewpoint) -> None:
        self._told = told
        self._view = view
        by_attacker: dict[int, _Volley] = {}
        for roll in rolls_for("attack", told):
            by_attacker.setdefault(roll.who, []).append(roll)
        self._hitting = [volley for volley in by_attacker.values() if _hits_in(volley)]
        self._volleys = self._hitting + [volley for volley in by_attacker.values() if not _hits_in(volley)]
        self._is_mutual = len(self._volleys) > 1

    def line(self) -> StoryLine:
        spans = joined(map(self._hit, self._hitting), "; ") if self._hitting else self._no_hit()
        line = StoryLine(spans, self._dice(dice_that_count, "; "), self._told)
        if net_sixes := self._dice(lambda roll: str(sixes_after_grades(roll)), ", "):
            line.dice_in_brief = say("net {sixes}", sixes=net_sixes)
        fumblers = [volley[0].who for volley in self._volleys if any(roll.fumble for roll in volley)]
        if fumblers:
            line.spans = self._with_fumbles(spans, fumblers)
        elif not self._hitting:
            first = self._volleys[0][0]
            sign = "×" if self._is_mutual else "→"
            line.group = say("No hit")
            line.brief = f"{self._view(first.who)} {sign} {self._view(first.other)}"
        return line

    def _dice(self, in_words: Callable[[Judged], str], between_shots: str) -> str:
        """Returns the rolls that the reader may know, with one fighter's set against the other's."""
        known = [volley for volley in self._volleys if self._view.shows(volley[0].who)]
        text, *others = [between_shots.join(map(in_words, volley)) for volley in known] or [""]
        for other in others:
            text = say("{roll} vs {target}", roll=text, target=other)
        return text

    def _between(self, text: str, tone: str, roll: Judged, times: int = 1) -> Line:
        """Returns a sentence about the attacker and the target of that roll."""
        return sentence(text, tone, who=self._view.span(roll.who), other=self._view.span(roll.other), times=times)

    def _so_often(self, texts: tuple[str, str, str], tone: str, roll: Judged, times: int) -> Line:
        return self._between(texts[min(times, len(texts)) - 1], tone, roll, times)

    def _no_hit(self) -> Line:
        volley = self._volleys[0]
        if self._is_mutual:
            return self._between(sayable("{who} and {other} clash: no hit"), "", volley[0])
        if any(roll.net for roll in volley):
            return self._between(sayable("{other} wards off {who}"), "", volley[0])
        return self._so_often(_MISSES, "", volley[0], len(volley))

    def _with_fumbles(self, attack: Line, fumblers: list[int]) -> Line:
        was_warded_off = any(roll.net and not roll.hits for roll in self._volleys[0])
        if not (self._is_mutual or was_warded_off):
            return sentence("{attack}, and fumbles", "warn", attack=attack)
        names = listed([self._view(who) for who in fumblers])
        return sentence_count(
            "{attack}; {who} fumbles", "{attack}; {who} fumble", len(fumblers), "warn", attack=attack, who=names
        )

    def _hit(self, volley: _Volley) -> Line:
        first = volley[0]
        landings = [landing for landing in of_type(self._told, Landed) if landing.who == first.who]
        if first.label == GRAB_LABEL and not landings:
            return self._between(sayable("{who} takes hold of {other}"), "warn", first)
        hit = self._so_often(_BEATS if self._is_mutual else _HITS, "strong", first, _hits_in(volley))
        wounds = [wound for wound in of_type(self._told, Wounded) if wound.who == first.other]
        if wounds:
            return self._with_wounds(hit, wounds)
        if not landings:  # The location is yet to be rolled.
            return hit
        parts = ", ".join(dict.fromkeys(part_word(landing.part) for landing in landings))
        if rolls_for("soak", self._told):
            return sentence("{hit}: {parts}, no harm", "dim", hit=hit, parts=parts)
        return sentence("{hit}: {parts}", "dim", hit=hit, parts=parts)

    def _with_wounds(self, hit: Line, wounds: list[Wounded]) -> Line:
        by_part: dict[str, list[Wounded]] = {}
        for wound in wounds:
            by_part.setdefault(wound.part, []).append(wound)
        harm = joined(map(self._harm_to_one_part, by_part.values()), "; ")
        victim = wounds[0].who
        if any(roll.who == victim and roll.net for roll in rolls_for("consciousness", self._told)):
            return sentence("{hit}: {wounds}, stays up", hit=hit, wounds=harm)
        return sentence("{hit}: {wounds}", hit=hit, wounds=harm)

    def _harm_to_one_part(self, wounds: list[Wounded]) -> Line:
        last = wounds[-1]
        part = part_word(last.part)
        if not self._view.shows(last.who):
            return [(f"{part}, {term(last.health)}", HEALTH_TONES[last.health])]
        points = sum(wound.points for wound in wounds)
        text = f"{part} {points}" if points == last.total else f"{part} +{points} = {last.total}"
        level = level_of(last.total)
        if level > Level.BUFFER and not kills(last.part, last.total):
            text += f", {level_word(last.total)}"
        return [(text, SEVERITY_TONES[min(level, Level.MAIMED)])]
