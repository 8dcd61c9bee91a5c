"""Commands that have the program choose what fighters do."""

from collections import Counter
from itertools import cycle

from engine.fight import places, progress, quarry
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say, term
from engine.world import BaseWorld, Person
from referee.action import Action
from referee.game import Game
from referee.language.command import BaseCall, Command, Order
from referee.views.new_plans import PLANS_SHOWN, first_plans, new_plans
from referee.wording.people import names_of


class Retarget(Action, frozen=True):
    def run(self, scene: BaseScene, game: Game) -> None:
        pairs = progress.next_foes(scene.world, game.rules)
        if not pairs:
            raise Refusal(say("Nobody who is about to act has lost their target while a foe still stands"))
        for person, foe in pairs:
            game.rules.retarget(scene, person.id, foe.id)


def _retarget(call: BaseCall) -> Order:
    plans = new_plans(call.world, call.game, progress.next_foes(call.world, call.game.rules))
    return Order(Retarget(), say("New plan: {plans}", plans=plans), label=say("retarget ({plans})", plans=plans))


class PlanBest(Action, frozen=True):
    targets: dict[int, int]

    def run(self, scene: BaseScene, game: Game) -> None:
        for who, target in self.targets.items():
            if who in scene.combatants and target in scene.combatants:
                game.rules.plan_best(scene, who, target)

    def for_later(self, world: BaseWorld) -> "PlanBest":
        return self


def _standing_foes(call: BaseCall, side: str) -> list[Person]:
    """Returns a side's standing foes. The hidden count only if there are no others."""
    world = call.world
    foes = [person for person in world.fighters() if person.side != side and call.game.rules.can_fight(world, person)]
    if not foes:
        raise Refusal(say("Nobody on another side than {side} is standing", side=term(side)))
    return [foe for foe in foes if not foe.hidden] or foes


def _foe_on_the_map(call: BaseCall, actor: Person, chosen: Counter[int]) -> Person:
    """Returns a foe that the actor can get at: of the nearest, the one that the fewest have `chosen`."""
    world = call.world

    def least_taken(foes: list[Person]) -> Person:
        return min(foes, key=lambda foe: (places.distance(world, actor.id, foe.id) or 0) + chosen[foe.id])

    foe = quarry.at_hand(world, actor.id, _standing_foes(call, actor.side), least_taken)
    chosen[foe.id] += 1
    return foe


def _pairs(call: BaseCall, actors: list[Person]) -> list[tuple[Person, Person]]:
    """Gives each actor a foe. Without a map, the foes are dealt out in turn."""
    if places.has_map(call.world):
        chosen: Counter[int] = Counter()
        return [(actor, _foe_on_the_map(call, actor, chosen)) for actor in actors]
    foes = {side: cycle(_standing_foes(call, side)) for side in dict.fromkeys(actor.side for actor in actors)}
    return [(actor, next(foes[actor.side])) for actor in actors]


def _keeps_own_plan(call: BaseCall, person: Person) -> bool:
    """Whether a player in their seat has decided for them. Only their name overrules that, and not their side's."""
    return call.wholesale and person.id in call.sender.seated and not call.game.display.is_idle(call.world, person)


def _auto(call: BaseCall) -> Order:
    standing = call.standing()
    decided = [person for person in standing if _keeps_own_plan(call, person)]
    actors = [person for person in standing if not _keeps_own_plan(call, person)]
    if not actors:
        raise Refusal(
            say(
                "The players have decided for {who}; {first} auto overrules one",
                who=names_of(decided),
                first=decided[0].name,
            )
        )
    pairs = _pairs(call, actors)
    plans = first_plans([f"{person.name} → {foe.name}" for person, foe in pairs[:PLANS_SHOWN]], len(pairs))
    if decided:
        preview = say("Best attack for {plans}; no change for {who}", plans=plans, who=names_of(decided))
    else:
        preview = say("Best attack for {plans}", plans=plans)
    return Order(PlanBest({person.id: foe.id for person, foe in pairs}), preview, quick=False)


COMMANDS = (
    Command(
        "WHO auto",
        "Choose the attack with the best expected damage, spread over the foes",
        "foes auto",
        _auto,
        when="fight",
    ),
    Command(
        "retarget", "Give the next standing foe to those whose target has fallen", "retarget", _retarget, when="fight"
    ),
)
