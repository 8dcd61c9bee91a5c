"""Things to read that are not part of the log: odds in full, search results, the snapshots."""

from itertools import islice

from campaigns.saves.folder import NamedSnapshot
from engine.odds import NEVER, Odds
from engine.refusal import Refusal
from engine.text import counted, fold, without_accents
from referee.action import Outlook
from referee.views.log_view import LogView
from referee.wording.lines import Line, bar, percent
from referee.wording.narrator import Phrase
from referee.wording.reading import Reading

MOST_FOUND = 200
_STEPS_BACK = 200
_CHART_ROWS = 9


def odds_in_brief(odds: Odds) -> str:
    if odds.damage is None:
        return f"success {percent(odds.success)}, fumble {percent(odds.fumble)}"
    return f"hit {percent(odds.success)}, fumble {percent(odds.fumble)}, damage {float(odds.mean_damage):.1f}"


def odds(what: str, outlook: Outlook) -> Reading:
    chances = outlook.odds
    lines: list[Line] = [[(what, "strong")], [(odds_in_brief(chances).capitalize(), "")]]
    if chances.damage is not None:
        lines += [[(f"Puts the target out: {percent(chances.out)}", "")], [], [("Damage that gets through", "dim")]]
        most = max(points for points, chance in chances.damage.items() if chance > 0.001 or not points)
        size = most // _CHART_ROWS + 1
        ranges = [(0, 0), *((low, low + size - 1) for low in range(1, most + 1, size))]
        for low, high in ranges:
            last = high == ranges[-1][1] and max(chances.damage) > high
            share = sum(
                (c for points, c in chances.damage.items() if low <= points and (last or points <= high)), NEVER
            )
            label = f"{low}+" if last else f"{low}–{high}" if high > low else str(low)
            lines.append([(f"{label:>7} ", ""), (bar(share, 30), "accent"), (f" {percent(share):>4}", "")])
    if ways := outlook.with_fate():
        # Rounded as shown: a hundredth of a point must not outweigh the chance to hit.
        worth = {way: (round(odds.mean_damage, 1), odds.success, -odds.fumble) for way, odds in ways.items()}
        best = max(worth, key=worth.__getitem__) if len(set(worth.values())) > 1 else ""
        lines += [[], [("With a fate point", "dim")]]
        lines += [
            [(f"  {way}: {odds_in_brief(odds)}", ""), ("  ← better" * (way == best), "good")]
            for way, odds in ways.items()
        ]
    return Reading("Odds", lines)


def found(log: LogView, text: str) -> Reading:
    wanted, bare = fold(text), without_accents(text).casefold()

    def matches(phrase: Phrase) -> bool:
        # Not through `fold`'s cache, which is for names.
        return bare in phrase.text.casefold() or (not phrase.text.isascii() and wanted in fold.__wrapped__(phrase.text))

    phrases = (phrase for step in log.searched() for phrase in reversed(step.phrases))
    entries = list(islice(filter(matches, phrases), MOST_FOUND))
    lines = [line for entry in entries for line in entry.lines()]
    count = f"the last {MOST_FOUND}" if len(entries) == MOST_FOUND else counted(len(entries), "entry", "entries")
    return Reading(f"Find {text}: {count}, newest first", lines or [[("Nothing in the log has that text.", "dim")]])


def why(log: LogView, people: tuple[int, ...], number: int) -> Reading:
    """Of the last step with any arithmetic, or with any about those people. `number` picks one line of its story."""
    for step in islice(log, _STEPS_BACK):
        told = [line for line in step.story if not line.heading]
        if people:
            told = [line for line in told if any(not {e.who, e.other}.isdisjoint(people) for e in line.events)]
        if not any(step.working(line) != [line.spans] for line in told):
            continue
        if number > len(told):
            raise Refusal(f"The last story has {counted(len(told), 'line')}, not {number}")
        lines: list[Line] = []
        for place, line in enumerate(told, 1):
            if number in (0, place):
                lines += [
                    [(f"{place} ", "accent"), *line.spans],
                    *([("   ", ""), *row] for row in step.working(line) if row != line.spans),
                    [],
                ]
        return Reading("Why", lines[:-1])
    raise Refusal("Nothing has been rolled lately" + " for them" * bool(people))


def snapshots(named: list[NamedSnapshot]) -> Reading:
    lines: list[Line] = [[(f"{each.taken:%Y-%m-%d %H:%M}  ", "dim"), (each.label, "")] for each in named]
    return Reading("Snapshots", lines or [[("None yet; snapshot NAME takes one.", "dim")]])
