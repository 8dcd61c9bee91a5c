"""Starting, leaving and ending a fight, giving up (T8) and being spared (T9)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import conditions, limits
from engine.events import FightBegan, FightEnded, Happened, Written
from engine.fight import arrivals, places
from engine.refusal import Refusal
from engine.rules import BaseRules
from engine.scene import BaseScene
from engine.speech import say
from engine.text import fold
from engine.world import Arrival, BaseWorld, Departure, Encounter, Person


def start(
    scene: BaseScene, rules: BaseRules, encounter: Encounter, coming: Sequence[Arrival[Person]], attacking: bool = False
) -> None:
    """Begins a fight, with the rolls that open it."""
    fighters = assemble(scene, rules, encounter, coming, attacking)
    rules.welcome(scene, fighters, opening=True)


def assemble(
    scene: BaseScene, rules: BaseRules, encounter: Encounter, coming: Sequence[Arrival[Person]], attacking: bool
) -> list[int]:
    """Sets up a new fight as far as its first roll, and returns those who are in it."""
    if scene.world.fight is not None:
        raise Refusal(say("A fight is running; type end first, park to set it aside, or add to bring someone into it"))
    if not coming:
        raise Refusal(say("There is nobody to fight; type add to bring in stock kinds, or roster to make characters"))
    scene.change_world(survivors={})
    fight = rules.new_fight(attacking)
    scene.set_fight(replace(fight, name=encounter.name, notes=encounter.notes, map=encounter.map, fog=encounter.fog))
    fighters = arrivals.bring_in(scene, coming)
    if not fighters:
        raise Refusal(
            say(
                "Everyone in {encounter} comes in a later round; someone must be there in round 1",
                encounter=encounter.name,
            )
        )
    # An encounter's name may well tell who lies in wait.
    is_ambush = any(arrival.hidden for arrival in coming)
    scene.tell(FightBegan("" if is_ambush else encounter.name, tuple(fighters)))
    if encounter.notes:
        scene.tell(Written("notes", encounter.notes, audience="gm"))
    return fighters


def join(scene: BaseScene, rules: BaseRules, coming: Sequence[Arrival[Person]]) -> None:
    """Brings more into the running fight."""
    newcomers = arrivals.bring_in(scene, coming)
    arrivals.announce(scene, newcomers, joining=True)
    rules.welcome(scene, newcomers, opening=False)


def remove(scene: BaseScene, rules: BaseRules, people: Sequence[int]) -> None:
    """Takes people out of the fight by the GM's hand."""
    arrivals.announce(scene, people, joining=False)
    for who in people:
        rules.release(scene, who)
        leave(scene, who)


def leave(scene: BaseScene, who: int, fled: bool = False) -> None:
    """Takes someone out of the fight, once the game's `release` has let go of them."""
    fight = scene.fight
    person = scene.people[who]
    is_unseen = not places.is_in_the_partys_sight(scene.world, who)
    is_secret = person.hidden or (is_unseen and person.is_secret)
    departure = Departure(person.name, person.kind, is_secret, fled, is_unseen)
    scene.change_fight(
        departed={**fight.departed, who: departure},
        holds=tuple(hold for hold in fight.holds if who not in (hold.holder, hold.held)),
        surrendered=tuple(other for other in fight.surrendered if other != who),
    )
    _step_out(scene, who)


def fight_conditions(world: BaseWorld, who: int) -> list[str]:
    """Returns those of someone's conditions that have no meaning outside the running fight."""
    of_fights = world.fight.ended_by_leaving if world.fight else ()
    person = world.people[who]
    stuns = [name for name, effect in person.effects.items() if effect.recovery]
    return [name for name in person.conditions if name in (*of_fights, *stuns) or conditions.is_timed(world, who, name)]


def _step_out(scene: BaseScene, who: int) -> None:
    """Dismisses a copy, or gives a character back their own side."""
    conditions.lift(scene, who, *fight_conditions(scene.world, who))
    own_side = scene.combatants.pop(who).own_side
    if scene.people[who].kind:
        scene.dismiss(who)
    elif own_side or scene.people[who].fog:
        scene.change(who, side=own_side or scene.people[who].side, fog="")


def end(scene: BaseScene, rules: BaseRules) -> None:
    """Sums up the running fight and ends it. Its living copies become the survivors."""
    fight = scene.fight
    fighters = scene.world.fighters()
    health = {person.id: rules.health(person) for person in fighters}
    seen_to_go = [gone for gone in fight.departed.values() if not (gone.hidden or gone.unseen)]
    fled = tuple(gone.kind or gone.name for gone in seen_to_go if gone.fled)
    scene.tell(FightEnded(fight.round, health, fight.surrendered, fled))
    for person in scene.world.cast():
        conditions.lift(scene, person.id, *fight.ended_with_the_fight)
    for person in fighters:
        if person.down:
            scene.tell(Happened(person.id, "lies dead" if person.dead else "lies unconscious"))
        _step_out(scene, person.id)
    scene.set_fight(None)
    living_copies = [person.id for person in fighters if person.kind and not person.dead]
    scene.change_world(survivors={who: scene.dismissed[who] for who in living_copies})


def surrender(scene: BaseScene, who: int) -> None:
    scene.change_fight(surrendered=(*scene.fight.surrendered, who))
    scene.tell(Happened(who, "surrenders"))


def take_up_arms(scene: BaseScene, who: int) -> None:
    """Takes back a surrender."""
    scene.change_fight(surrendered=tuple(other for other in scene.fight.surrendered if other != who))


def spare(scene: BaseScene, who: int, known_as: str = "") -> None:
    """Makes a character of a copy. If the players know it by another number than the GM does, it keeps theirs."""
    if sum(not other.kind for other in scene.people.values()) >= limits.CHARACTERS:
        raise Refusal(say("A campaign holds at most {most:,} characters", most=limits.CHARACTERS))
    survivors = dict(scene.world.survivors)
    person = survivors.pop(who, None) or scene.people[who]
    taken = {fold(other.name) for other in scene.people.values() if other.id != who}
    taken.add(fold(person.kind))  # The kind's own name stays free, or the kind could never come again.
    name = arrivals.free_name(replace(person, name=known_as or person.name), taken)
    scene.people[who] = replace(person, kind="", name=name, fog=person.fog if who in scene.combatants else "")
    scene.change_world(survivors=survivors)
    scene.tell(Happened(who, "spared", audience="record"))
