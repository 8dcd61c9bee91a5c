"""The action that a turn is spent on: done at once on someone's own turn, and otherwise planned."""

from typing import Self

from engine.refusal import Refusal
from engine.world import NOBODY, BaseWorld
from games.gurps4.commands.pieces import FourthAction, FourthCall, as_if_fighting
from games.gurps4.commands.previews import preview_of
from games.gurps4.rules.combat import maneuvers
from games.gurps4.rules.combat.maneuver_odds import maneuver_odds
from games.gurps4.rules.state import FourthScene, FourthWorld, Maneuver
from referee.action import Outlook
from referee.language.command import Order
from referee.language.names import names_of


class SpendTurn(FourthAction, frozen=True):
    plans: dict[int, Maneuver]
    """The first is the one that the preview tells of."""
    now: bool = False
    """The first has the turn, and takes it."""
    supposed: bool = False
    """It is only asked about, with `odds`."""

    def play(self, scene: FourthScene) -> None:
        acting = next(iter(self.plans)) if self.now else NOBODY
        for who, maneuver in self.plans.items():
            if who != acting:
                maneuvers.plan(scene, who, maneuver)
        if acting:
            maneuvers.make_now(scene, acting, self.plans[acting])

    def chances(self, world: FourthWorld, blind: bool) -> Outlook | None:
        who, maneuver = next(iter(self.plans.items()))
        odds = maneuver_odds(
            as_if_fighting(world, who, *maneuvers.targets_of(maneuver)), who, maneuver, blind, quick=not self.supposed
        )
        return Outlook(odds) if odds else None

    def owners(self) -> tuple[int, ...]:
        plans = self.plans.values()
        given = any(plan.modifier or any(s.modifier or s.unaware for s in plan.strikes) for plan in plans)
        return () if given else tuple(self.plans)

    def involved(self) -> tuple[int, ...]:
        return (*self.plans, *(who for plan in self.plans.values() for who in maneuvers.targets_of(plan)))

    def for_later(self, world: BaseWorld) -> Self | None:
        return None if self.now else self


def order_for(call: FourthCall, plans: dict[int, Maneuver], only_plan: bool = False) -> Order:
    """Of a kind or a side, those who cannot are passed over."""
    world = as_if_fighting(call.world, *SpendTurn(plans).involved())
    able, refusals = dict[int, Maneuver](), list[Refusal]()
    turn = world.fight.turn if world.fight and not (only_plan or call.supposing) else NOBODY
    for who, maneuver in plans.items():
        try:
            if who == turn and len(plans) == 1:
                maneuvers.check_able(world, who, maneuver)
            maneuvers.check(world, who, maneuver)
            able[who] = maneuver
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and not (able and call.wholesale):
        raise refusals[0]
    now = turn in able and (len(plans) == 1 or not maneuvers.is_blocked(world, turn, able[turn]))
    first = turn if now else next(iter(able))
    names = names_of([world.people[who] for who in able]) + ("" if now or call.supposing else " plans")
    left_out = f"; {len(refusals)} cannot" * bool(refusals)
    preview = preview_of(world, first, able[first], call.sender.seat)
    return Order(SpendTurn({first: able[first], **able}, now, call.supposing), f"{names}: {preview}{left_out}")
