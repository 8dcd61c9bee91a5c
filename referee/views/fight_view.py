"""The rows of the panes: who is shown, in what order, and folded or not. Only the rows in view get worded."""

from collections import Counter
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from engine.clock import MINUTE
from engine.odds import Odds
from engine.world import DEAD, DYING, PARTY, UNCONSCIOUS, AnyWorld, Person
from referee.game import Intent, Place, game_of
from referee.language.durations import duration, moment
from referee.reply import Reading
from referee.wording.lines import Line, joined, plain

_GRAVE = (DEAD, DYING, UNCONSCIOUS)


class Row(NamedTuple):
    """A person, or a folded kind."""

    name: str
    people: tuple[Any, ...]
    folded: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} ×{len(self.people)}" if self.folded else self.name

    @property
    def key(self) -> int | str:
        return self.name if self.folded else int(self.people[0].id)

    @property
    def tone(self) -> str:
        if all(person.down for person in self.people):
            return "dim"
        return "party" if self.people[0].side == PARTY else "foe"


class FightView:
    def __init__(self, world: AnyWorld, singled_out: int | str | None = None, for_players: bool = False) -> None:
        """`singled_out` keeps a row of its own even if its kind is folded."""
        self.world, self.for_players = world, for_players
        game = game_of(world.rules)
        self.rules, self.panes = game.rules, game.panes
        self._folded, self._singled_out = world.fight.folded if world.fight else (), singled_out
        people = world.fighters() if world.fight else sorted(world.cast(), key=lambda person: person.side != PARTY)
        if for_players:
            people = [person for person in people if not person.hidden and (world.fight or person.side == PARTY)]
        groups: dict[int | str, list[Person]] = {}
        for person in people:
            groups.setdefault(self._fold_key(person), []).append(person)
        self.rows = [self._row(group) for group in groups.values()]

    def _fold_key(self, person: Person) -> int | str:
        return person.kind if person.kind in self._folded and person.id != self._singled_out else person.id

    def _row(self, group: list[Any]) -> Row:
        folded = isinstance(self._fold_key(group[0]), str)
        return Row(group[0].kind if folded else group[0].name, tuple(group), folded)

    @property
    def height(self) -> int:
        """The most rows that a pane has; folded kinds may be spread through the order."""
        return max(len(self.rows), len(self.places) if self._folded else 0)

    @cached_property
    def places(self) -> list[tuple[Row, Place]]:
        places = self.panes.places(self.world)
        if self.for_players:
            places = _without_the_hidden(places)
        rows = []
        for _, run in groupby(places, key=lambda place: (self._fold_key(place.person), place.tier, place.status)):
            group = list(run)
            person = group[0].person
            row = self._row([place.person for place in group]) if len(group) > 1 else Row(person.name, (person,))
            # A foe's initiative is one of its figures.
            rows.append((row, group[0]._replace(label="") if self.for_players and person.side != PARTY else group[0]))
        return rows

    def heading(self) -> list[str]:
        world = self.world
        if world.fight is None:
            return [world.name, moment(world.clock)]
        phase = [] if self.for_players else [self.panes.phase(world)]
        return [world.name, f"round {world.fight.round}", *phase, f"{world.clock:%H:%M}"]

    def alarm(self) -> str:
        """Who is dying, and how long they have."""
        left = [
            (seconds, person.name)
            for person in self.world.cast()
            if not (self.for_players and (person.hidden or person.side != PARTY))
            and (seconds := self.panes.seconds_to_live(self.world, person)) is not None
        ]
        if not left:
            return ""
        seconds, name = min(left)
        return f"{name} dies in {minutes_left(seconds)}" + (f" (+{len(left) - 1})" if len(left) > 1 else "")

    def tags(self, row: Row) -> Line:
        if row.folded:
            down = sum(person.down for person in row.people)
            return [(f"{down} down", "warn")] if down else []
        person = row.people[0]
        conditions = self.rules.conditions_of(person)
        tags: list[Line] = [[("hidden", "accent")]] if person.hidden else []
        for name in sorted(conditions, key=lambda name: name not in _GRAVE):
            rounds = conditions[name] if person.side == PARTY or not self.for_players else 0
            seconds = self.panes.seconds_to_live(self.world, person) if name == DYING and not self.for_players else None
            text = f"{name} {minutes_left(seconds)}" if seconds is not None else f"{name} {rounds}r" if rounds else name
            tags.append([(text, "bad" if name in _GRAVE else "warn")])
        return joined(tags, " ")

    def _typical(self, row: Row) -> tuple[Any, int]:
        """Of those standing, one with the most common intent, and how many have another."""
        standing = [person for person in row.people if not person.down]
        if len(standing) < 2:
            return next(iter(standing), None), 0
        intents = [self.panes.intent(self.world, person) for person in standing]
        common, count = Counter(intents).most_common(1)[0]
        return standing[intents.index(common)], len(standing) - count

    def intent(self, row: Row) -> Intent:
        person, others = self._typical(row)
        if person is None:
            return Intent("dead" if row.people[0].dead else "unconscious", tone="dim")
        intent = self.panes.intent(self.world, person)
        if self.for_players:
            unseen = any(who in self.world.people and self.world.people[who].hidden for who in intent.targets)
            return Intent("…", tone="dim") if unseen or person.side != PARTY else Intent(intent.text, "", intent.tone)
        return intent._replace(text=f"{intent.text} ({others} differ)") if others else intent

    def odds(self, row: Row) -> Odds | None:
        person, _ = self._typical(row)
        return self.panes.odds(self.world, person) if person else None

    def damage(self, row: Row, width: int) -> Line:
        if row.folded:
            tally = Counter(map(self.panes.health, row.people))
            return joined(([(f"{count} {words}", tone)] for (words, tone), count in tally.items()), ", ")
        person = row.people[0]
        if self.for_players and person.side != PARTY:
            return [self.panes.health(person)]
        return self.panes.damage_cells(person, width)

    def detail(self, row: Row, width: int, height: int) -> list[Line]:
        if not row.folded:
            return self.panes.detail(self.world, row.people[0], width, height)
        worst = sorted(row.people, key=lambda person: (person.down, -self.rules.hurt_share(person)))
        return [[(f"{person.name}: ", ""), self.panes.health(person)] for person in worst[:height]]

    def summary(self) -> Reading:
        """The panes as plain lines, for line mode and screen readers."""
        lines: list[Line] = []
        rows = self.places if self.world.fight else [(row, Place(None, "")) for row in self.rows]
        for row, place in rows:
            person = row.people[0]
            doing = [(self.intent(row).text, "")] if self.world.fight else self.panes.at_rest(self.world, person)
            health = self.damage(row, 0) if row.folded else [(self.panes.wounds_in_words(person), "")]
            front = " ".join(filter(None, (place.label, row.title, place.status and f"({place.status})")))
            lines.append([(f"{front}: {plain(joined([health, self.tags(row), doing], '; '))}", "")])
        return Reading(", ".join(self.heading()), lines)


def minutes_left(seconds: int) -> str:
    return duration(seconds if seconds < MINUTE else seconds - seconds % MINUTE)


def _without_the_hidden(places: list[Place]) -> list[Place]:
    """A turn marker that stood on nobody would give a hidden one away, so it goes to the nearest in view."""
    seen = [place for place in places if not place.person.hidden]
    standing = [place for place in seen if not place.person.down]
    if standing and any(p.status == "now" for p in places) and not any(p.status == "now" for p in seen):
        due = next((place for place in standing if not place.status), standing[-1])
        together = [place for place in standing if place is due or (due.tier is not None and place.tier == due.tier)]
        return [place._replace(status="now") if any(place is each for each in together) else place for place in seen]
    return seen
