"""How things stand, with all that a seat may not know taken out. What is not there cannot leak."""

from msgspec.structs import replace

from campaigns.saves.journal import Seen
from engine.dice import Question
from engine.effects import ENCHANTED
from engine.rules import BaseRules
from engine.text import fold
from engine.world import PARTY, BaseFight, BaseWorld, Combatant, Person, World
from referee.seat import Seat
from referee.secrecy.names import given_away, hidden_names, names_of_each
from referee.secrecy.numbers import public_names
from referee.wording.viewpoint import Viewpoint


def known_world(world: BaseWorld, rules: BaseRules, seat: Seat) -> BaseWorld:
    """Returns the world as that seat may know it. Its parser, previews and odds see nothing else."""
    if seat.is_gm:
        return world
    return _Onlooker(world, rules, seat).known_world()


def _is_out_of_view(person: Person) -> bool:
    return person.hidden or (bool(person.fog) and person.side != PARTY)


def _with_spells_unnamed(person: Person) -> Person:
    """Returns someone with the foes' spells on them as `enchanted`, `enchanted 2` and so on."""
    secret = [name for name, effect in person.effects.items() if effect.is_secret]
    if not secret:
        return person
    aliases = {name: f"{ENCHANTED} {number}" for number, name in enumerate(secret, 1)} | {secret[0]: ENCHANTED}
    return replace(
        person,
        conditions={aliases.get(name, name): rounds for name, rounds in person.conditions.items()},
        effects={aliases.get(name, name): effect for name, effect in person.effects.items()},
    )


class _Onlooker:
    """One seat's look at the world."""

    def __init__(self, world: BaseWorld, rules: BaseRules, seat: Seat) -> None:
        self._world = world
        self._rules = rules
        self._own = seat.characters
        own_names = names_of_each(world.people[who] for who in seat.characters if who in world.people)
        self._own_names = set(map(fold, own_names))
        self._hidden_names = hidden_names(world)
        self._public_names = public_names(world)

    def known_world(self) -> BaseWorld:
        world = self._world
        people = {person.id: self._known_person(person) for person in world.cast() if self._sees(person)}
        fight = self._known_fight(world.fight, people) if world.fight else None
        # Built anew, so that whatever a world gains stays with the GM until it is named here.
        return World(
            name=world.name, rules=world.rules, clock=world.clock, house=world.house, people=people, fight=fight
        )

    def _is_ours(self, person: Person) -> bool:
        return person.id in self._own or person.side == PARTY

    def _sees(self, person: Person) -> bool:
        if person.id in self._own:
            return True
        return not _is_out_of_view(person) and (person.side == PARTY or person.id in self._world.combatants)

    def _may_show(self, text: str) -> bool:
        names = {*self._world.held_back.get(text, ()), *given_away(text, self._hidden_names, self._world.language)}
        return all(fold(name) in self._own_names for name in names)

    def _known_person(self, person: Person) -> Person:
        person = _with_spells_unnamed(person)
        conditions = {name: rounds for name, rounds in person.conditions.items() if self._may_show(name)}
        if self._is_ours(person):
            known = self._rules.without_text(person, self._may_show)
            effects = {name: effect for name, effect in person.effects.items() if name in conditions}
        else:
            known = self._rules.disguise(person)
            conditions = dict.fromkeys(conditions, 0)
            effects = {}
        name = self._public_names.get(person.id, person.name)
        return replace(known, name=name, notes="", hidden=False, fog="", conditions=conditions, effects=effects)

    def _known_combatant(self, fight: BaseFight, person: Person, people: dict[int, Person]) -> Combatant:
        combatant = fight.combatants[person.id]
        if self._is_ours(person):
            plans = self._rules.plans_without_text(combatant, self._may_show)
        else:
            plans = fight.combatant_type()
        distances = {other: length for other, length in combatant.distances.items() if other in people}
        return replace(
            plans,
            joined=combatant.joined,
            place=combatant.place,
            facing=combatant.facing,
            cover=combatant.cover,
            distances=distances,
        )

    def _known_fight(self, fight: BaseFight, people: dict[int, Person]) -> BaseFight:
        fighters = [people[who] for who in fight.combatants if who in people]
        departed = {who: gone for who, gone in fight.departed.items() if not (gone.hidden or gone.unseen)}
        known = replace(
            fight,
            name="",
            notes="",
            combatants={person.id: self._known_combatant(fight, person, people) for person in fighters},
            expected=(),
            departed={who: replace(gone, name=gone.kind or gone.name) for who, gone in departed.items()},
            holds=tuple(hold for hold in fight.holds if hold.held in people and hold.holder in people),
            until=(),
            sides=tuple(dict.fromkeys(person.side for person in fighters)),
            last_numbers={},
            map=fight.explored if fight.fog else fight.map,
            fog=False,
            explored="",
        )
        return self._rules.as_onlookers_know(known)


def as_seen(person: Person, public_name: str = "") -> Seen:
    """Returns what the log keeps of someone."""
    return Seen(person.name, person.side, person.kind, person.hidden, public_name)


def viewpoint(world: BaseWorld, seat: Seat) -> Viewpoint:
    """Returns how that seat knows the people who are in the world now."""
    if seat.is_gm:
        return Viewpoint({who: as_seen(person) for who, person in world.people.items()})
    public = public_names(world)
    people = {
        who: replace(as_seen(person), name=public.get(who, person.name))
        for who, person in world.people.items()
        if not _is_out_of_view(person) or who in seat.characters
    }
    return Viewpoint(people, for_players=True, own=seat.characters)


def known_question(question: Question, view: Viewpoint, rules: BaseRules) -> Question:
    """Returns a question without what it would tell that reader of a foe."""
    if not question.other or (view.sees(question.other) and view.shows(question.other)):
        return question
    return rules.as_players_know(question, other_is_seen=view.sees(question.other))
