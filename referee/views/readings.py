"""Things to read that are not part of the log: odds in full, search results, the arithmetic and the snapshots."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import islice

from campaigns.saves.folder import NamedSnapshot
from engine.odds import NEVER, Odds
from engine.refusal import Refusal
from engine.speech import say, say_count
from engine.text import fold, without_accents
from referee.action import Outlook
from referee.views.log_view import LogView, ToldStep
from referee.wording.lines import Line, bar, capitalized, percent
from referee.wording.phrase import Phrase
from referee.wording.reading import Reading
from referee.wording.story import StoryLine

MOST_FOUND = 200
_STEPS_BACK = 200
_CHART_ROWS = 9
_TOO_RARE_TO_CHART = 0.001


def odds_in_brief(odds: Odds) -> str:
    slots = {"success": percent(odds.success), "fumble": percent(odds.fumble)}
    if odds.damage is None:
        return say("success {success}, fumble {fumble}", **slots)
    return say("hit {success}, fumble {fumble}, damage {damage:.1f}", damage=float(odds.mean_damage), **slots)


def odds(what: str, outlook: Outlook) -> Reading:
    """Returns the odds of an action in full, under its preview."""
    chances = outlook.odds
    lines: list[Line] = [[(what, "strong")], [(capitalized(odds_in_brief(chances)), "")]]
    if chances.damage is not None:
        lines.append([(say("Puts the target out: {chance}", chance=percent(chances.out)), "")])
        lines += [[], [(say("Damage that gets through"), "dim")], *_damage_chart(chances.damage)]
    if ways := outlook.with_fate():
        lines += [[], [(say("With a fate point"), "dim")], *_ways_compared(ways)]
    return Reading(say("Odds"), lines)


def _damage_chart(damage: Mapping[int, Fraction]) -> list[Line]:
    """Returns a bar for no damage and for each range of it. The last takes in all that is too rare for its own."""
    most = max(points for points, chance in damage.items() if chance > _TOO_RARE_TO_CHART or not points)
    size = most // _CHART_ROWS + 1
    ranges = [(0, 0), *((low, low + size - 1) for low in range(1, most + 1, size))]
    lines: list[Line] = []
    for low, high in ranges:
        label = f"{low}–{high}" if high > low else str(low)
        if high >= most and max(damage) > high:
            label = f"{low}+"
            high = max(damage)
        share = sum((chance for points, chance in damage.items() if low <= points <= high), NEVER)
        lines.append([(f"{label:>7} ", ""), (bar(share, 30), "accent"), (f" {percent(share):>4}", "")])
    return lines


def _ways_compared(ways: dict[str, Odds]) -> list[Line]:
    # Rounded as shown: a hundredth of a point must not outweigh the chance to hit.
    worth = {way: (round(odds.mean_damage, 1), odds.success, -odds.fumble) for way, odds in ways.items()}
    best = max(worth, key=worth.__getitem__)
    are_alike = len(set(worth.values())) == 1
    lines = []
    for way, odds in ways.items():
        line: Line = [(f"  {way}: {odds_in_brief(odds)}", "")]
        if way == best and not are_alike:
            line.append(("  ← " + say("better"), "good"))
        lines.append(line)
    return lines


def found(log: LogView, text: str) -> Reading:
    """Returns the entries of the log that have that text, whatever their case and accents."""
    folded = fold(text)
    bare = without_accents(text).casefold()

    def matches(phrase: Phrase) -> bool:
        if bare in phrase.text.casefold():
            return True
        return not phrase.text.isascii() and folded in fold.__wrapped__(phrase.text)  # The cache is for names.

    phrases = (phrase for step in log.searched() for phrase in reversed(step.phrases))
    entries = list(islice(filter(matches, phrases), MOST_FOUND))
    if len(entries) == MOST_FOUND:
        title = say("Find {text}: the last {count}, newest first", text=text, count=MOST_FOUND)
    else:
        title = say_count(
            "Find {text}: {count} entry, newest first",
            "Find {text}: {count} entries, newest first",
            len(entries),
            text=text,
        )
    lines = [line for entry in entries for line in entry.lines()]
    return Reading(title, lines or [[(say("Nothing in the log has that text."), "dim")]])


def _is_about(line: StoryLine, people: tuple[int, ...]) -> bool:
    return any(event.who in people or event.other in people for event in line.events)


def why(log: LogView, people: tuple[int, ...], number: int) -> Reading:
    """Returns the arithmetic of the last step that has any, or any about those people. `number` picks one line."""
    for step in islice(log, _STEPS_BACK):
        story = [line for line in step.story if not line.heading and (not people or _is_about(line, people))]
        if any(map(step.arithmetic, story)):
            return _explained(step, story, number)
    raise Refusal(say("Nothing has been rolled lately for them") if people else say("Nothing has been rolled lately"))


def _explained(step: ToldStep, story: list[StoryLine], wanted: int) -> Reading:
    if wanted > len(story):
        raise Refusal(
            say_count(
                "The last story has {count} line, not {wanted}",
                "The last story has {count:,} lines, not {wanted}",
                len(story),
                wanted=wanted,
            )
        )
    lines: list[Line] = []
    for number, line in enumerate(story, 1):
        if wanted in (0, number):
            lines.append([(f"{number} ", "accent"), *line.spans])
            lines += [[("   ", ""), *row] for row in step.arithmetic(line)]
            lines.append([])
    return Reading(say("Why"), lines[:-1], is_arithmetic=True)


def snapshots(named: list[NamedSnapshot]) -> Reading:
    lines: list[Line] = [[(f"{each.taken:%Y-%m-%d %H:%M}  ", "dim"), (each.label, "")] for each in named]
    return Reading(say("Snapshots"), lines or [[(say("None yet; snapshot NAME takes one."), "dim")]])
