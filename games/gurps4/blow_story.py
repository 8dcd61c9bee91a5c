"""The story of an attack or another blow: one line for it and its harm, and one more if someone goes down."""

from collections import Counter
from collections.abc import Sequence

from engine.events import ConditionEnded, Event, Happened, RollChanged
from engine.speech import say, say_count, sayable, term
from games.gurps4.rules import events
from games.gurps4.rules.body import spoken
from games.gurps4.rules.combat.defense import kind_and_footwork
from games.gurps_common.story import GurpsTeller
from games.gurps_common.success import SuccessRolled
from games.gurps_common.wording import beside, minus, put_beside
from referee.wording.lines import Line, plain, sentence
from referee.wording.story import HEALTH_TONES, StoryLine
from referee.wording.teller import of_type

_MOST_PARTS = 2
_DEFENDED = {
    "dodge": sayable("{target} dodges {who}'s {weapon}"),
    "parry": sayable("{target} parries {who}'s {weapon}"),
    "block": sayable("{target} blocks {who}'s {weapon}"),
    "cast": sayable("{target} wards off {who}'s {weapon} with a spell"),
}


def _befell(told: Sequence[Event], who: int, what: str) -> bool:
    return any(event.who == who and event.what == what for event in of_type(told, events.Befell))


def _rolls_for(told: Sequence[Event], *purposes: str) -> list[SuccessRolled]:
    return [roll for roll in of_type(told, SuccessRolled) if roll.purpose in purposes]


def _with_commas(first: Line, *others: Line) -> Line:
    for other in others:
        first = [*first, (", ", ""), *other]
    return first


def _sequels(told: Sequence[Event], who: int) -> list[str]:
    """Returns a word for each grave thing that came of the blows, the gravest first."""
    words = []
    if any(wound.crippled for wound in of_type(told, events.Wounded)):
        words.append(say("crippled"))
    if _befell(told, who, "stunned"):
        words.append(say("stunned"))
    if _befell(told, who, "falls"):
        words.append(say("falls"))
    return words


def _yards_pushed(told: Sequence[Event]) -> int:
    return sum(push.yards for push in of_type(told, events.KnockedBack))


def gain_in_words(healed: list[events.Healed]) -> Line:
    points = sum(each.points for each in healed)
    last = healed[-1]
    return sentence("+{points}, {hp} of {full} HP", "good", points=points, hp=minus(last.hp), full=last.full_hp)


class BlowTeller(GurpsTeller):
    """The part of the story that tells of blows."""

    def tell_the_rest(self, told: list[Event], lines: list[StoryLine]) -> list[StoryLine]:
        """Returns the lines for those of the events that are behind none of the lines so far."""
        covered = {id(event) for line in lines for event in line.events}
        return [line for event in told if id(event) not in covered for line in self.tell_event(event)]

    def tell_blows(self, told: list[Event]) -> list[StoryLine]:
        falls = of_type(told, events.Collapsed)
        # The GM's change to a roll has a line of its own, and only the first fall comes of the blow's own rolls.
        later_falls = {id(fell) for fell in falls[1:]}
        apart = RollChanged | events.LuckUsed | ConditionEnded
        own = [event for event in told if not isinstance(event, apart) and id(event) not in later_falls]
        if isinstance(told[0], events.AttackBegun):
            lines = [self._attack(told[0], own)]
        else:
            lines = self._blows_from_nowhere(own)
        if falls:
            lines.append(self.fall(told, falls))
        worth_telling = [event for event in told if not isinstance(event, events.Located)]
        return lines + self.tell_the_rest(worth_telling, lines)

    def _blows_from_nowhere(self, told: list[Event]) -> list[StoryLine]:
        """Tells blows by the GM's hand, or by someone of whom this reader is told nothing."""
        blows: list[list[Event]] = []
        for event in told:
            if isinstance(event, events.Wounded | events.Stopped):
                blows.append([event])
            elif blows:
                blows[-1].append(event)
        if blows:
            blows[0] += [event for event in told[: told.index(blows[0][0])] if isinstance(event, events.DamageRolled)]
        lines = []
        for blow in blows:
            who = blow[0].who
            spans = sentence("{who} is hit: {harm}", who=self.view.span(who), harm=self.harm(who, blow))
            lines.append(self.line(blow, spans))
        return lines

    def fall(self, told: list[Event], falls: list[events.Collapsed]) -> StoryLine:
        """Someone who goes down twice over, as when a burst goes on, gets one line with the last of it."""
        line = self.headline(falls[-1])
        line.events = list(falls)
        line.stands_at = falls[-1]
        rolls = _rolls_for(told[: told.index(falls[0])], "death", "knockdown")
        if rolls and self.view.shows(falls[0].who):
            line.dice = beside(rolls[-1])
        return line

    def _attack(self, begun: events.AttackBegun, told: list[Event]) -> StoryLine:
        line = StoryLine([], events=told)
        attacks = _rolls_for(told, "attack")
        if not (attacks and begun.other):
            return line  # The roll is still being asked for.
        roll = attacks[0]
        defenses = _rolls_for(told, "defense")[-1:]
        put_beside(line, [roll, *defenses], self.view)
        who = self.view.span(begun.who)
        target = self.view.span(begun.other)
        is_dull = False
        if not roll.succeeded and not of_type(told, events.HitsScored):
            fell = _befell(told, begun.who, "falls")
            line.spans = self._miss(roll, fell)
            is_dull = not roll.critical and not fell
        elif of_type(told, Happened):
            line.spans = sentence("{who} grapples {target}", "warn", who=who, target=target)
        elif of_type(told, events.DamageRolled):
            line.spans = self._hit(roll, told)
        elif defenses and defenses[0].succeeded:
            kind, footwork = kind_and_footwork(defenses[0].label)
            is_dull = footwork != "drop"
            words = _DEFENDED[kind] if is_dull else sayable("{target} dodges {who}'s {weapon} and drops")
            line.spans = sentence(words, "" if is_dull else "warn", target=target, who=who, weapon=term(begun.weapon))
        else:
            line.spans = sentence("{who} is on target against {target}", who=who, target=target)
        if is_dull:
            line.group = say("No hit")
            line.brief = f"{plain([who])} → {plain([target])}"
        return line

    def _miss(self, roll: SuccessRolled, fell: bool) -> Line:
        names = {"who": self.view.span(roll.who), "target": self.view.span(roll.other)}
        if roll.critical and fell:
            return sentence("{who} misses {target}, critically and falls", "warn", **names)
        if roll.critical:
            return sentence("{who} misses {target}, critically", "warn", **names)
        if fell:
            return sentence("{who} misses {target} and falls", "warn", **names)
        return sentence("{who} misses {target}", **names)

    def _hit(self, roll: SuccessRolled, told: list[Event]) -> Line:
        names = {"who": self.view.span(roll.who), "target": self.view.span(roll.other)}
        if roll.critical:
            deed = sentence("{who} crits {target}", "loud", **names)
        else:
            deed = sentence("{who} hits {target}", "strong", **names)
        harm = self.harm(roll.other, told)
        hits = sum(not damage.linked for damage in of_type(told, events.DamageRolled))
        if hits > 1:
            return sentence("{deed} ×{hits}: {result}", deed=deed, hits=hits, result=harm)
        return sentence("{deed}: {result}", deed=deed, result=harm)

    def harm(self, who: int, told: list[Event]) -> Line:
        """Says where and how much, and then the gravest of what followed."""
        wounds = of_type(told, events.Wounded)
        if not wounds:
            return self._no_injury(who, told)
        where = self._where(wounds)
        if of_type(told, events.Collapsed):
            if any(wound.crippled for wound in wounds):
                return sentence("{where}, crippled", "bad", where=where)
            return [(where, "bad")]
        if sequels := _sequels(told, who):
            return _with_commas([(where, "")], [(", ".join(sequels[:2]), "bad")])
        health = wounds[-1].health
        yards = _yards_pushed(told)
        last_word = say("back {yards} yd", yards=yards) if yards > 1 else term(health)
        return _with_commas([(where, "")], [(last_word, HEALTH_TONES[health])])

    def _where(self, wounds: list[events.Wounded]) -> str:
        by_part: Counter[str] = Counter()
        for wound in wounds:
            by_part[term(spoken(wound.part))] += wound.points
        shows_figures = self.view.shows(wounds[0].who)
        if len(by_part) <= _MOST_PARTS:
            return ", ".join(f"{part} {points}" if shows_figures else part for part, points in by_part.items())
        if shows_figures:
            return say_count(
                "{points} in {count} place", "{points} in {count} places", len(by_part), points=by_part.total()
            )
        return say_count("{count} place", "{count} places", len(by_part))

    def _no_injury(self, who: int, told: list[Event]) -> Line:
        fatigue = sum(each.points for each in of_type(told, events.Tired))
        if not fatigue:
            harm = say("no harm")
        elif self.view.shows(who):
            harm = say("{points} FP", points=fatigue)
        else:
            harm = say("tiring")
        stopped = of_type(told, events.Stopped)
        if len(stopped) == 1:
            harm = say("{part}, {harm}", part=term(spoken(stopped[0].part)), harm=harm)
        sequels = _sequels(told, who)
        yards = _yards_pushed(told)
        if yards and not sequels:
            sequels = [say("back {yards} yd", yards=yards)]
        return _with_commas([(harm, "dim")], *([(word, "warn")] for word in sequels))
