"""One fight played to its end by simple tactics, through the real rules."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from engine.events import Fell
from engine.fight import quarry
from engine.fight.progress import standing_sides
from engine.rules import BaseRules, Harm
from engine.scene import BaseScene
from engine.world import NOBODY, UNCONSCIOUS, Person

ROUND_LIMIT = 50
TARGETING = {
    "random": "each picks a foe at random and stays on it until it falls",
    "weakest": "all go for the most badly hurt foe",
    "first": "all go for the first foe in the list",
}

Chooser = Callable[[Sequence[Person]], Person]
"""Picks one of some people at random."""


class Ending(Struct, frozen=True):
    """How a fight came out."""

    winner: str | None
    """The side that is left standing, or None in a draw."""
    rounds: int
    harm: dict[int, set[Harm]]


def play_out(
    scene: BaseScene,
    rules: BaseRules,
    targeting: str,
    choose: Chooser,
    listing: dict[int, int],
    on_fall: Callable[[], None],
) -> Ending:
    """Plays the running fight until one side is left. `listing` gives each one's rank in the encounter's list."""
    field = _Field(scene, rules, targeting, choose, listing)
    people = scene.people
    fainted = {person.id for person in people.values() if UNCONSCIOUS in person.conditions}
    first_round = last_round = scene.fight.round
    while field.has_rivals() and scene.fight.round < first_round + ROUND_LIMIT:
        last_round = scene.fight.round
        rules.play_by_itself(scene, field.pick_target)
        for event in scene.events:
            if isinstance(event, Fell):
                on_fall()
                if UNCONSCIOUS in people[event.who].conditions:
                    fainted.add(event.who)  # A faint may be over before the fight is.
        scene.events.clear()
    harm = {who: rules.harm(people[who]) for who in scene.combatants}
    for who in fainted & harm.keys():
        harm[who].add("knocked out")
    sides = standing_sides(scene.world, rules)
    winner = sides.pop() if len(sides) == 1 else None
    return Ending(winner, last_round - first_round + 1, harm)


class _Field:
    """Who still stands in a fight that plays itself, and whom each of them goes for."""

    def __init__(
        self, scene: BaseScene, rules: BaseRules, targeting: str, choose: Chooser, listing: dict[int, int]
    ) -> None:
        self._scene = scene
        self._rules = rules
        self._targeting = targeting
        self._choose = choose
        self._listing = listing
        self._targets: dict[int, int] = {}
        self._last_seen_able: dict[int, Person] = {}
        self._rivals: list[int] = []

    def _stands(self, who: int) -> bool:
        """Whether they can fight. Nobody surrenders here, so only someone who has changed needs another look."""
        scene = self._scene
        if who not in scene.combatants:
            return False
        person = scene.people[who]
        if self._last_seen_able.get(who) is not person:
            if not self._rules.can_fight(scene.world, person):
                return False
            self._last_seen_able[who] = person
        return True

    def has_rivals(self) -> bool:
        """Whether the fight goes on. While the same two rivals stand, there is no need to look at everyone."""
        if len(self._rivals) == 2 and self._stands(self._rivals[0]) and self._stands(self._rivals[1]):
            return True
        one_of_each_side = {person.side: who for who, person in self._scene.people.items() if self._stands(who)}
        self._rivals = list(one_of_each_side.values())[:2]
        return len(standing_sides(self._scene.world, self._rules)) > 1

    def pick_target(self, person: Person) -> int:
        """Returns whom that one attacks, or NOBODY while all their foes are yet to come."""
        target = self._targets.get(person.id, NOBODY)
        if self._targeting != "weakest" and self._stands(target):
            return target
        foes = [foe for foe in self._scene.people.values() if foe.side != person.side and self._stands(foe.id)]
        if not foes:
            return NOBODY
        if self._scene.fight.map:
            target = quarry.at_hand(self._scene.world, person.id, foes, self._pick_among).id
        else:
            target = self._pick_among(foes).id
        self._targets[person.id] = target
        return target

    def _pick_among(self, foes: list[Person]) -> Person:
        if self._targeting == "first":
            return min(foes, key=lambda foe: self._listing.get(foe.id, foe.id))
        if self._targeting == "weakest":
            worst = max(map(self._rules.hurt_share, foes))
            foes = [foe for foe in foes if self._rules.hurt_share(foe) == worst]
        return self._choose(foes)
