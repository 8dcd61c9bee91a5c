"""How things stand, as one seat may see it: plain data, of which only what is asked for gets worked out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.dice import Question
from engine.fight import exploring, places, progress
from engine.odds import Odds
from engine.speech import as_typed, called, say, sayable, term
from engine.table import lasting
from engine.text import listed
from engine.world import DEAD, DYING, PARTY, UNCONSCIOUS, BaseWorld, Health, Person
from referee.display import Body, Gauge, OnEnter, Sign, Turn
from referee.game import Game
from referee.seat import Seat
from referee.secrecy.numbers import public_names
from referee.views.asks import Ask, asks_of
from referee.views.doing import NOTHING, UNKNOWN, Doing, ShownAct, doing_of, most_common
from referee.views.first_names import first_names, short_names, with_short_names
from referee.views.new_plans import new_plans
from referee.views.rows import Row, Tag, as_players_see, name_tone, rows_of
from referee.wording.effects import effect_in_words
from referee.wording.lines import Line, Span, joined, plain
from referee.wording.people import notes_of
from referee.wording.reading import Reading
from referee.wording.story import HEALTH_TONES, gravity
from referee.wording.times import minutes_left, moment

if TYPE_CHECKING:
    from referee.views.map_view import MapView

_GRAVE = (DEAD, DYING, UNCONSCIOUS)
_STATUS_WORDS = {"now": sayable("now"), "done": sayable("done"), "holding": sayable("holding")}


class FightView:
    """One seat's view of the fight, or of the people between fights."""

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
        self._game = game
        self._real = world
        self._world = known
        self._seat = seat
        self._questions = questions
        self._rolls_own = rolls_own
        self._singled_out = singled_out
        self.present = {who: is_here for who, is_here in present.items() if who in known.people}
        """For each character that has a seat, whether its player is here."""
        self.for_players = not seat.is_gm
        self.campaign = world.name
        self.unit = game.sheets.unit
        self.round = world.fight.round if world.fight else 0
        self.encounters = [encounter.name for encounter in known.encounters]
        self.parked = [fight.name for fight in known.parked]

    def _shows(self, who: int) -> bool:
        return self._seat.knows_figures_of(self._world.people[who])

    @cached_property
    def turns(self) -> list[Turn]:
        """The order of acting, or between fights everyone, with the party first."""
        if self._real.fight is None:
            return [Turn(person.id) for person in sorted(self._world.cast(), key=lambda person: person.side != PARTY)]
        turns = self._game.display.order(self._real)
        if self._seat.is_gm:
            return turns
        return as_players_see(turns, self._world, shown=set(filter(self._shows, self._world.people)))

    @cached_property
    def rows(self) -> list[Row]:
        return rows_of(self.turns, self._world, self._singled_out)

    @cached_property
    def first_names(self) -> dict[int, str]:
        """The first names of those who can go by one."""
        return first_names(self._world.cast())

    @cached_property
    def _short_names(self) -> dict[str, str]:
        return short_names(self._world.cast())

    def briefly(self, text: str) -> str:
        """Returns a text for one row, with names as the reader calls them and very long ones cut short."""
        return called(with_short_names(text, self._short_names))

    @property
    def signs_of_the_game(self) -> list[Sign]:
        return self._game.display.signs()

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
        """Who is the first of the dying, and how long they have."""
        times = [(self._seconds_to_live(person), person.name) for person in self._world.cast()]
        dying = sorted((seconds, name) for seconds, name in times if seconds is not None)
        if not dying:
            return None
        (seconds, name), *others = dying
        text = say("dies in {time}", time=minutes_left(seconds))
        return called(name), f"{text} (+{len(others)})" if others else text

    def conditions(self, who: int) -> dict[str, int]:
        """Returns the conditions that the seat may see, with the rounds that each has left."""
        person = self._real.people[who]
        known = self._world.people[who].conditions
        held_back = person.conditions.keys() - known.keys()
        names = self._game.rules.conditions_of(self._real, person)
        return {name: known.get(name, 0) for name in names if name not in held_back}

    def health(self, who: int) -> Health:
        return self._game.rules.health(self._real.people[who])

    def is_hurt(self, row: Row) -> bool:
        return not row.out and any(self.health(who) != "unhurt" for who in row.ids)

    @cached_property
    def _public_names(self) -> dict[int, str]:
        return public_names(self._real) if self._seat.is_gm else {}

    def tags(self, row: Row) -> list[Tag]:
        """Returns someone's conditions, the gravest first, and for the GM what the players call them."""
        if row.folded:
            return []
        person = self._world.people[row.ids[0]]
        conditions = {DEAD: 0} if person.dead else self.conditions(person.id)
        tags = [Tag(term("hidden"), "accent")] if person.hidden else []
        if person.fog and not person.hidden and not person.dead and person.id in self._world.combatants:
            tags.append(Tag(term("unseen"), "dim"))
        grave = [name for name in _GRAVE if name in conditions]
        for name in dict.fromkeys([*grave, *conditions]):
            tone = "bad" if name in grave else "warn"
            tags.append(Tag(self._tag(person, name, conditions[name]), tone, bare=term(name)))
        if public := self._public_names.get(person.id):
            tags.append(Tag(f"“{called(public)}”", "dim"))
        return tags

    def _tag(self, person: Person, condition: str, rounds: int) -> str:
        """Returns a condition with what is left of it."""
        seconds = self._seconds_to_live(person) if condition == DYING else None
        if condition in person.effects and seconds is None:
            seconds = lasting.seconds_left(self._world, person.effects[condition])
        if seconds is not None:
            return f"{term(condition)} {minutes_left(seconds)}"
        if rounds:
            return say("{condition} {rounds}r", condition=term(condition), rounds=rounds)
        return term(condition)

    def _standing(self, row: Row) -> list[Person]:
        people = (self._world.people[who] for who in row.ids)
        return [person for person in people if not self._world.is_out(person)]

    def _knows_of_a_foe(self, person: Person) -> bool:
        """Whether a foe of theirs is standing, as far as this seat knows."""
        return any(self._world.people[other].side != person.side for other in self._world.standing())

    def doing(self, row: Row) -> Doing:
        if row.out:
            return NOTHING
        if not self._shows(row.ids[0]):
            return UNKNOWN
        intents = [self._game.display.intent(self._world, person) for person in self._standing(row)]
        doing = doing_of(intents, self._world, self.first_names, with_figure=self._seat.is_gm)
        if most_common(intents).lost_target and not self._knows_of_a_foe(self._world.people[row.ids[0]]):
            return replace(doing, acts=(ShownAct(say("no foe left")),), tone="dim")
        return doing

    def has_odds(self, row: Row) -> bool:
        return self._seat.is_gm or row.ids[0] in self._seat.characters

    def odds(self, row: Row) -> Odds | None:
        """Returns the odds of what the row's fighter, or a typical one of its kind, means to do."""
        standing = self._standing(row)
        if not (standing and self.has_odds(row)):
            return None
        intents = [self._game.display.intent(self._world, person) for person in standing]
        typical = standing[intents.index(most_common(intents))]
        return self._game.display.odds(self._world, typical, self.for_players)

    def at_rest(self, row: Row) -> Line:
        """Returns what the Actions pane says of someone between fights."""
        who = row.ids[0]
        return self._game.display.at_rest(self._world, self._world.people[who]) if self._shows(who) else []

    def gauges(self, row: Row) -> tuple[Gauge, ...]:
        """Returns a row's figures of damage, or none if it is told in words."""
        if row.folded or not self._shows(row.ids[0]):
            return ()
        return self._game.display.gauges(self._world, self._world.people[row.ids[0]])

    def in_words(self, row: Row) -> Line:
        """Returns how hurt a row's fighters are, the worst first."""
        tally = Counter(map(self.health, row.ids))
        states: list[Line] = []
        for health in sorted(tally, key=gravity, reverse=True):
            text = say("{count} {health}", count=tally[health], health=term(health)) if row.folded else term(health)
            states.append([(text, HEALTH_TONES[health])])
        return joined(states, ", ")

    def name_of(self, who: int) -> str:
        """Returns someone's name, or nothing if they are gone or this seat cannot see their body and sheet."""
        return self._world.people[who].name if who in self._world.people and self._shows(who) else ""

    def name_with_tone(self, who: int) -> Span:
        person = self._world.people[who]
        return called(person.name), name_tone(person.side == PARTY, self._world.is_out(person))

    def body(self, who: int) -> Body:
        return self._game.display.body(self._world, self._world.people[who])

    def status(self, who: int) -> list[Line]:
        """Returns what matters about someone just now: their effects, and whatever the game adds."""
        person = self._world.people[who]
        lines: list[Line] = []
        for name, effect in person.effects.items():
            if parts := effect_in_words(effect):
                lines.append([(self._tag(person, name, person.conditions.get(name, 0)), "warn"), (f": {parts}", "")])
        return [*lines, *self._game.display.status(self._world, person)]

    def sheet(self, who: int) -> list[Line]:
        return self._game.display.sheet_beside_status(self._world, self._world.people[who])

    def notes(self, who: int | None) -> list[Line]:
        """Returns the notes on the encounter, and on that one."""
        return notes_of(self._world, [self._world.people[who]] if who else [], of_the_fight=True)

    @cached_property
    def places(self) -> dict[int, float]:
        combatants = self._world.combatants.items()
        return {who: each.place for who, each in combatants if isinstance(each.place, float | int)}

    @cached_property
    def map(self) -> "MapView | None":
        if not places.has_map(self._world):
            return None
        from referee.views.map_view import map_view  # A fight with no map loads none of it.

        return map_view(self._world, places.has_fog(self._real))

    @cached_property
    def letters(self) -> dict[int | str, str]:
        """What stands for each fighter on the map, by the key of their row."""
        return {pawn.who: pawn.letter for pawn in self.map.pawns} if self.map else {}

    @cached_property
    def asks(self) -> list[Ask]:
        return asks_of(self._questions, self._game, self._real, self._seat)

    @cached_property
    def on_enter(self) -> OnEnter:
        """What the GM's Enter does on an empty line."""
        world = self._world
        rules = self._game.rules
        if self._questions and self._seat.is_gm and self.present.get(self._questions[0].who) is False:
            away = world.people[self._questions[0].who].name
            return OnEnter("r", say("{who} is away: let the app roll", who=away), offered=True)
        if self._questions or world.fight is None or self.for_players:
            return OnEnter("", "")
        if explorers := exploring.explorers(world, rules):
            return self._while_exploring(explorers)
        if progress.is_decided(world, rules) and not exploring.on_errands(world, rules):
            return OnEnter(as_typed("end"), _why_it_is_over(world, progress.standing_sides(world, rules)), offered=True)
        if pairs := progress.next_foes(world, rules):
            return OnEnter("retarget", say("new plan: {plans}", plans=new_plans(world, self._game, pairs)))
        return self._game.display.on_enter(world, self._rolls_own)

    def _while_exploring(self, explorers: list[Person]) -> OnEnter:
        """Returns what Enter does with no foe in sight. It goes turn by turn while a player here is yet to decide."""
        world = self._world
        display = self._game.display
        seated = (world.people[who] for who in world.standing() if self.present.get(who))
        if any(display.is_idle(world, person) for person in seated):
            return display.on_enter(world, self._rolls_own)
        errands = {person.id: display.intent(world, person).acts[0].verb for person in explorers}
        errand = errands[explorers[0].id]
        names = [self.first_names.get(who, world.people[who].name) for who in errands if errands[who] == errand]
        return OnEnter("onward", say("onward: {errand} ({who})", errand=errand, who=listed(names, most=2)))

    @property
    def takes_plans(self) -> bool:
        return bool(self.round) and self._game.rules.takes_plans(self._real)

    def must_decide(self, who: int) -> bool:
        """Whether the table is waiting for that one's player to say what they do."""
        person = self._real.fighter(who)
        if person is None or self._questions or self._real.is_out(person):
            return False
        is_exploring = places.has_map(self._world)
        return (self._knows_of_a_foe(person) or is_exploring) and self._game.display.must_decide(self._real, person)

    def summary(self) -> Reading:
        """Returns the panes as plain lines, for line mode and screen readers."""
        number = say("round {number}", number=self.round) if self.round else ""
        title = ", ".join(filter(None, (self.campaign, number, self.phase, self.clock)))
        return Reading(title, [[(self._row_in_words(row), "")] for row in self.rows])

    def _row_in_words(self, row: Row) -> str:
        who = row.ids[0]
        if self.gauges(row):
            facts = [self._game.display.wounds_in_words(self._world, self._world.people[who])]
        else:
            facts = [plain(self.in_words(row))]
        facts.append(" ".join(tag.text for tag in self.tags(row)))
        if row.key in self.places:
            facts.append(say("at {place:g} {unit}", place=self.places[who], unit=self.unit))
        elif row.key in self.letters:
            facts.append(say("at {place}", place=self._world.combatants[who].place))
        facts.append(" + ".join(map(str, self.doing(row).acts)) if self.round else plain(self.at_rest(row)))
        status = f"({say(_STATUS_WORDS[row.status])})" if row.status else ""
        front = " ".join(filter(None, (row.label, row.title, status)))
        return f"{front}: {'; '.join(filter(None, facts))}"


def _why_it_is_over(world: BaseWorld, sides: set[str]) -> str:
    if places.has_map(world):
        return say("end the fight and leave the map; go explores, park keeps it")
    if sides:
        return say("end the fight: only {side} left standing", side=term(sides.pop()))
    return say("end the fight: nobody left standing")
