"""How things stand, as one seat may see it: plain data, of which only what is asked for gets worked out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.dice import Choice, Question
from engine.fight import progress
from engine.odds import Odds
from engine.world import DEAD, DYING, NOBODY, PARTY, UNCONSCIOUS, BaseWorld, Person
from referee.commands.fight import new_plans
from referee.commands.looking import notes_of
from referee.display import Body, Gauge, Intent, NextStep, Status, Turn
from referee.game import Game
from referee.questions.answers import how_to_answer
from referee.seat import Seat
from referee.secrecy.told import public_names, viewpoint
from referee.wording.lines import Line, Span, joined, plain
from referee.wording.reading import Reading
from referee.wording.story import HEALTH_TONES
from referee.wording.times import minutes_left, moment

_GRAVE = (DEAD, DYING, UNCONSCIOUS)


class Row(NamedTuple):
    """A person, or a folded kind."""

    key: int | str
    name: str
    ids: tuple[int, ...]
    party: bool
    out: bool
    label: str = ""
    status: Status = ""
    tier: float | None = None

    @property
    def folded(self) -> bool:
        return isinstance(self.key, str)

    @property
    def title(self) -> str:
        return f"{self.name} ×{len(self.ids)}" if self.folded else self.name

    @property
    def tone(self) -> str:
        return "dim" if self.out else "party" if self.party else "foe"


class ShownAct(NamedTuple):
    verb: str
    target: str = ""
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ", ".join([f"{self.verb} → {self.target}" if self.target else self.verb, *self.details])


class Doing(NamedTuple):
    """A row's part of the Actions pane."""

    acts: tuple[ShownAct, ...]
    figure: str = ""
    tone: str = ""
    costs: tuple[str, ...] = ()


class Ask(NamedTuple):
    """An open question."""

    who: int
    name: str
    purpose: str
    dice: int
    target: int | None
    subject: str
    working: str
    """The traits that make the pool or the target, with their figures."""
    how: str
    fate: int
    adjustable: bool
    choices: tuple[Choice, ...]
    mine: bool

    @property
    def text(self) -> str:
        against = f" against {self.target}" if self.target is not None else ""
        return f"{self.name}, roll {self.dice}d{against}: {self.subject}"


class FightView:
    def __init__(
        self,
        game: Game,
        world: BaseWorld,
        known: BaseWorld,
        seat: Seat,
        questions: Sequence[Question] = (),
        rolls_own: Callable[[Person], bool] = lambda person: False,
        present: Mapping[int, bool] = {},
        singled_out: int | str | None = None,
    ) -> None:
        """`known` is the world as the seat may know it. Of the real one, players get only order and foes' health."""
        self._game, self._real, self._world, self._seat = game, world, known, seat
        self._questions, self._rolls_own, self._singled_out = questions, rolls_own, singled_out
        self.present = {who: here for who, here in present.items() if who in known.people}
        """For each character that has a seat, whether its player is here."""
        self.for_players, self.campaign, self.unit = not seat.is_gm, world.name, game.sheets.unit
        self.round = world.fight.round if world.fight else 0
        self.encounters = [encounter.name for encounter in known.encounters]
        self.parked = [fight.name for fight in known.parked]

    def _shows(self, who: int) -> bool:
        return self._seat.is_gm or who in self._seat.characters or self._world.people[who].side == PARTY

    @cached_property
    def turns(self) -> list[Turn]:
        people = self._world.people
        if self._real.fight is None:
            return [Turn(person.id) for person in sorted(self._world.cast(), key=lambda p: p.side != PARTY)]
        turns = self._game.display.order(self._real)
        if self._seat.is_gm:
            return turns
        # A foe's initiative is one of its figures.
        seen = [turn if self._shows(turn.who) else turn._replace(label="") for turn in turns if turn.who in people]
        standing = [turn for turn in seen if not self._world.is_out(people[turn.who])]
        if standing and any(t.status == "now" for t in turns) and not any(t.status == "now" for t in seen):
            # A marker that stood on nobody would give a hidden one away, so it goes to the nearest in view.
            due = next((turn for turn in standing if not turn.status), standing[-1])
            together = {t.who for t in standing if t is due or (due.tier is not None and t.tier == due.tier)}
            return [turn._replace(status="now") if turn.who in together else turn for turn in seen]
        return seen

    @cached_property
    def rows(self) -> list[Row]:
        """In the order of acting. A folded kind stands where its next one acts."""
        world = self._world
        folded, rows = world.fight.folded if world.fight else (), []
        kinds: dict[str, list[Row]] = {}
        for turn in self.turns:
            person = world.people[turn.who]
            rows.append(
                Row(person.id, person.name, (person.id,), person.side == PARTY, world.is_out(person), *turn[1:])
            )
            if person.kind in folded and person.id != self._singled_out:
                kinds.setdefault(person.kind, []).append(rows[-1])
        merged: dict[int | str, Row | None] = {}
        for kind, members in kinds.items():
            lead = min(members, key=lambda row: (row.out, row.status != "now", row.status == "done"))
            merged |= dict.fromkeys(row.key for row in members)
            merged[lead.key] = lead._replace(key=kind, name=kind, ids=tuple(row.ids[0] for row in members))
        return [kept for row in rows if (kept := merged.get(row.key, row))] if kinds else rows

    @property
    def phase(self) -> str:
        return self._game.display.phase(self._world) if self.round and self._seat.is_gm else ""

    @property
    def clock(self) -> str:
        return f"{self._world.clock:%H:%M}" if self.round else moment(self._world.clock)

    def _seconds_to_live(self, person: Person) -> int | None:
        return self._game.rules.seconds_to_live(self._world, person) if self._shows(person.id) else None

    @property
    def alarm(self) -> tuple[str, str] | None:
        """Who is dying, and how long they have."""
        left = [(time, p.name) for p in self._world.cast() if (time := self._seconds_to_live(p)) is not None]
        if not left:
            return None
        seconds, name = min(left)
        return name, f"dies in {minutes_left(seconds)}" + (f" (+{len(left) - 1})" if len(left) > 1 else "")

    def conditions(self, who: int) -> dict[str, int]:
        """With the rounds that each has left."""
        plain_to_see = self._game.rules.conditions_of(self._real, self._real.people[who])
        own = self._world.people[who].conditions
        return {n: own.get(n, 0) for n in plain_to_see if n in own or n not in self._real.people[who].conditions}

    def health(self, who: int) -> Span:
        health = self._game.rules.health(self._real.people[who])
        return health, HEALTH_TONES[health]

    def is_hurt(self, row: Row) -> bool:
        return not row.out and any(self.health(who)[0] != "unhurt" for who in row.ids)

    @cached_property
    def _public_names(self) -> dict[int, str]:
        return public_names(self._real) if self._seat.is_gm else {}

    def tags(self, row: Row) -> list[Span]:
        """Their conditions, the gravest first."""
        if row.folded:
            return []
        person, conditions = self._world.people[row.ids[0]], self.conditions(row.ids[0])
        conditions = {DEAD: 0} if person.dead else conditions
        tags = [("hidden", "accent")] if person.hidden else []
        for name in sorted(conditions, key=lambda name: _GRAVE.index(name) if name in _GRAVE else len(_GRAVE)):
            seconds, rounds = self._seconds_to_live(person) if name == DYING else None, conditions[name]
            text = f"{name} {minutes_left(seconds)}" if seconds is not None else f"{name} {rounds}r" if rounds else name
            tags.append((text, "bad" if name in _GRAVE else "warn"))
        public = self._public_names.get(person.id)
        return [*tags, (f"“{public}”", "dim")] if public else tags

    def _typical(self, row: Row) -> tuple[Person | None, list[Intent]]:
        """Of those standing, one with the most common intent, and the intents of them all."""
        world = self._world
        standing = [world.people[who] for who in row.ids if not world.is_out(world.people[who])]
        intents = [self._game.display.intent(world, person) for person in standing]
        return (standing[intents.index(Counter(intents).most_common(1)[0][0])] if standing else None), intents

    def doing(self, row: Row) -> Doing:
        if row.out:
            return Doing((), tone="dim")
        if not self._shows(row.ids[0]):
            return Doing((ShownAct("…"),), tone="dim")
        world, (_, intents) = self._world, self._typical(row)
        intent = Counter(intents).most_common(1)[0][0]
        departed = world.fight.departed if world.fight else {}
        acts, figure = [], intent.figure
        for act in intent.acts:
            target = world.people.get(act.target) or departed.get(act.target)
            if act.target != NOBODY and target is None:
                return Doing((ShownAct("…"),), tone="dim")
            acts.append(ShownAct(act.verb, target.name if target else "", act.details))
            if intent.lost_target and act.target:
                figure = self._what_became_of(act.target) or figure
        targets = {act.target for each in intents for act in each.acts[:1]}
        if len(targets) > 1 and acts[0].target and (sides := {p.side for w in targets if (p := world.people.get(w))}):
            acts = [ShownAct(acts[0].verb, " and ".join(sorted(sides)))]
        if others := sum(each.acts[0].verb != intent.acts[0].verb for each in intents):
            acts[-1] = acts[-1]._replace(details=(*acts[-1].details, f"{others} differ"))
        return Doing(tuple(acts), figure if self._seat.is_gm or intent.tone else "", intent.tone, intent.costs)

    def _what_became_of(self, who: int) -> str:
        fight = self._world.fight
        if fight and who not in fight.combatants:
            return "target fled" if who in fight.departed and fight.departed[who].fled else "target gone"
        return "target gave up" if fight and who in fight.surrendered else ""

    def has_odds(self, row: Row) -> bool:
        return self._seat.is_gm or row.ids[0] in self._seat.characters

    def odds(self, row: Row) -> Odds | None:
        if not self.has_odds(row):
            return None
        person, _ = self._typical(row)
        return self._game.display.odds(self._world, person, self.for_players) if person else None

    def at_rest(self, row: Row) -> Line:
        who = row.ids[0]
        return self._game.display.at_rest(self._world, self._world.people[who]) if self._shows(who) else []

    def gauges(self, row: Row) -> tuple[Gauge, ...]:
        """Empty for a row that is told in words."""
        if row.folded or not self._shows(row.ids[0]):
            return ()
        return self._game.display.gauges(self._world, self._world.people[row.ids[0]])

    def in_words(self, row: Row) -> Line:
        if not row.folded:
            return [self.health(row.ids[0])]
        tally = sorted(Counter(map(self.health, row.ids)).items(), key=lambda e: -list(HEALTH_TONES).index(e[0][0]))  # type: ignore[arg-type]
        return joined(([(f"{count} {words}", tone)] for (words, tone), count in tally), ", ")

    def name_of(self, who: int) -> str:
        """Empty for someone whose body and sheet this seat cannot see, or who is gone."""
        return self._world.people[who].name if who in self._world.people and self._shows(who) else ""

    def name_with_tone(self, who: int) -> Span:
        person = self._world.people[who]
        return person.name, "dim" if self._world.is_out(person) else "party" if person.side == PARTY else "foe"

    def body(self, who: int) -> Body:
        return self._game.display.body(self._world, self._world.people[who])

    def sheet(self, who: int) -> list[Line]:
        return self._game.display.sheet(self._world, self._world.people[who])

    def notes(self, who: int | None) -> list[Line]:
        """The encounter's, and that one's."""
        return notes_of(self._world, [self._world.people[who]] if who else [], of_the_fight=True)

    @cached_property
    def places(self) -> dict[int, float]:
        return {who: c.place for who, c in self._world.combatants.items() if c.place is not None}

    @cached_property
    def asks(self) -> list[Ask]:
        """Players see those of the party."""
        view, narrator, asks = viewpoint(self._real, self._seat) if self._questions else None, self._game.narrator, []
        for q in self._questions:
            mine = self._seat.is_gm or q.who in self._seat.characters
            if view and view.sees(q.who) and view.shows(q.who) and (mine or not q.other or view.sees(q.other)):
                figures = (q.count, q.target, narrator.subject(q, view), narrator.sum_of(q.terms), how_to_answer(q))
                choices = tuple(choice for choice in q.choices if not choice.refusal)
                asks.append(Ask(q.who, view(q.who), q.purpose, *figures, q.fate or 0, q.adjustable, choices, mine))
        return asks

    @cached_property
    def next_step(self) -> NextStep:
        world, rules = self._world, self._game.rules
        if self._questions and self._seat.is_gm and self.present.get((first := self._questions[0]).who) is False:
            return NextStep("r", f"{world.people[first.who].name} is away: let the app roll", True)
        if self._questions or world.fight is None or self.for_players:
            return NextStep("", "")
        if progress.is_decided(world, rules):
            sides = progress.standing_sides(world, rules)
            return NextStep("end", f"end the fight: {f'only {sides.pop()}' if sides else 'nobody'} left standing", True)
        if pairs := progress.next_foes(world, rules):
            return NextStep("retarget", f"new plan: {new_plans(world, self._game, pairs)}")
        return self._game.display.next_step(world, self._rolls_own)

    @property
    def takes_plans(self) -> bool:
        return bool(self.round) and self._game.rules.takes_plans(self._real)

    def must_decide(self, who: int) -> bool:
        world, person = self._real, self._real.fighter(who)
        if person is None or self._questions or world.is_out(person):
            return False
        seen_foes = [p for p in self._world.fighters() if p.side != person.side and not self._world.is_out(p)]
        return bool(seen_foes) and self._game.display.must_decide(world, person)

    def summary(self) -> Reading:
        """The panes as plain lines, for line mode and screen readers."""
        lines: list[Line] = []
        for row in self.rows:
            person, figures = self._world.people[row.ids[0]], self.gauges(row)
            health = [(self._game.display.wounds_in_words(self._world, person), "")] if figures else self.in_words(row)
            place = [(f"at {self.places[row.ids[0]]:g} {self.unit}", "")] if row.key in self.places else []
            doing = [(" + ".join(map(str, self.doing(row).acts)), "")] if self.round else self.at_rest(row)
            facts = [health, joined([[tag] for tag in self.tags(row)], " "), place, doing if plain(doing) else []]
            front = " ".join(filter(None, (row.label, row.title, row.status and f"({row.status})")))
            lines.append([(f"{front}: {plain(joined(facts, '; '))}", "")])
        heading = (self.campaign, f"round {self.round}" if self.round else "", self.phase, self.clock)
        return Reading(", ".join(filter(None, heading)), lines)
