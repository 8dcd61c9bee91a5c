"""A declaration as an action: putting it on record, and its odds before it is made."""

from typing import Self

from msgspec.structs import replace

from engine.dice import DicePort
from engine.fight import doors, places
from engine.odds import Odds
from engine.scene import Scene
from engine.value import Value
from games.fusion.commands.pieces import FusionAction, fate_choices
from games.fusion.rules.combat import movement
from games.fusion.rules.combat.actions import put_action
from games.fusion.rules.combat.declaring import check_declaration, declare
from games.fusion.rules.odds.actions import action_odds
from games.fusion.rules.state import BYSTANDER, Declared, FusionFight, FusionScene, FusionWorld
from referee.action import Outlook
from referee.sketch import Sketch


class Clause(Value, frozen=True):
    """One action of a declaration, with the distance and the target's cover if they came with it."""

    action: Declared
    meters: float | None = None
    cover: int | None = None

    @property
    def needs_the_gm(self) -> bool:
        return self.meters is not None or self.cover is not None or self.action.options.harder < 0


def _targets(clauses: tuple[Clause, ...]) -> list[int]:
    return [clause.action.target for clause in clauses if clause.action.target]


def _arrange(scene: FusionScene, who: int, clauses: tuple[Clause, ...]) -> tuple[Declared, ...]:
    """Sets the distances and the cover that came with a declaration, and returns its actions."""
    for clause in clauses:
        if clause.cover is not None:
            scene.change_combatant(clause.action.target, cover=clause.cover)
        if clause.meters is not None:
            places.set_distance(scene, who, clause.action.target, clause.meters)
    return tuple(clause.action for clause in clauses)


def supposed(world: FusionWorld, who: int, clauses: tuple[Clause, ...]) -> FusionWorld:
    """Returns the world as it would be with this declaration, whether or not one can be made now."""
    scene = Scene(replace(world, fight=world.fight or FusionFight()), DicePort())
    for other in (who, *_targets(clauses)):
        scene.combatants.setdefault(other, BYSTANDER)
    actions = _arrange(scene, who, clauses)
    check_declaration(scene.world, scene.people[who], actions)
    initiative = scene.combatants[who].initiative or None
    if initiative is None and scene.fight.locked:  # Without one, no action would count.
        initiative = 0
    scene.change_combatant(who, actions=actions, initiative=initiative)
    return scene.world


class Declare(FusionAction, frozen=True):
    """Puts one or more people's declarations on record."""

    plans: dict[int, tuple[Clause, ...]]

    def play(self, scene: FusionScene) -> None:
        for who, clauses in self.plans.items():
            declare(scene, who, _arrange(scene, who, clauses))

    def chances(self, world: FusionWorld, blind: bool) -> Outlook | None:
        who, clauses = next(iter(self.plans.items()))
        index = next((index for index, clause in enumerate(clauses) if clause.action.kind == "attack"), 0)
        planned = supposed(world, who, clauses)
        action = planned.combatants[who].actions[index]

        def with_fate() -> dict[str, Odds]:
            scene = Scene(planned, DicePort())
            ways = {}
            for way, options in fate_choices(action.options).items():
                put_action(scene, who, index, replace(action, options=options))
                if odds := action_odds(scene.world, scene.people[who], index, blind):
                    ways[way] = odds
            return ways

        odds = action_odds(planned, planned.people[who], index, blind)
        return Outlook(odds, with_fate) if odds else None

    def drawn(self, world: FusionWorld) -> Sketch:
        who, clauses = next(iter(self.plans.items()))
        actions = [clause.action for clause in clauses]
        walk = movement.walk_among(world, world.people[who], actions)
        aims = [places.place_of(world, each.target) for each in actions if each.kind in ("attack", "aim")]
        aims += [each.place for each in actions if each.kind in doors.VERBS]
        return Sketch(who, walk, next(iter(aims), None))

    def owners(self) -> tuple[int, ...]:
        ruled = any(clause.needs_the_gm for clauses in self.plans.values() for clause in clauses)
        return () if ruled else tuple(self.plans)

    def involved(self) -> tuple[int, ...]:
        targets = [target for clauses in self.plans.values() for target in _targets(clauses)]
        return (*self.plans, *targets)

    def for_later(self, world: object) -> Self:
        return self
