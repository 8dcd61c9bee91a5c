"""The action that a turn is spent on: done at once on someone's own turn, and otherwise planned."""

from typing import Self

from engine.refusal import Refusal
from engine.speech import say
from engine.world import NOBODY, BaseWorld
from games.gurps4.commands.pieces import FourthAction, FourthCall, as_if_fighting
from games.gurps4.commands.previews import preview_of, sketch_of
from games.gurps4.rules.combat import maneuvers
from games.gurps4.rules.combat.odds.maneuver_odds import maneuver_odds
from games.gurps4.rules.state import Fighter, FourthScene, FourthWorld, Maneuver
from referee.action import Outlook
from referee.language.command import Order
from referee.sketch import Sketch
from referee.wording.people import names_of


def _has_the_gms_say(plan: Maneuver) -> bool:
    """Whether a plan has something in it that only the GM may give."""
    if plan.cast:
        return bool(plan.cast.modifier)
    return bool(plan.modifier) or any(strike.modifier or strike.unaware for strike in plan.strikes)


class SpendTurn(FourthAction, frozen=True):
    """A maneuver for each of one or several."""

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
        world = as_if_fighting(world, who, *maneuvers.targets_of(maneuver))
        odds = maneuver_odds(world, who, maneuver, blind, quick=not self.supposed)
        return Outlook(odds) if odds else None

    def drawn(self, world: FourthWorld) -> Sketch:
        return sketch_of(world, *next(iter(self.plans.items())))

    def owners(self) -> tuple[int, ...]:
        if any(map(_has_the_gms_say, self.plans.values())):
            return ()
        return tuple(self.plans)

    def involved(self) -> tuple[int, ...]:
        return (*self.plans, *(who for plan in self.plans.values() for who in maneuvers.targets_of(plan)))

    def for_later(self, world: BaseWorld) -> Self | None:
        return None if self.now else self


def _sort_out(world: FourthWorld, plans: dict[int, Maneuver], turn: int) -> tuple[dict[int, Maneuver], list[Refusal]]:
    """Returns the plans that can be made, and a refusal for each of the others."""
    able = {}
    refusals = []
    for who, maneuver in plans.items():
        try:
            if who == turn and len(plans) == 1:
                maneuvers.check_able(world, who, maneuver)
            maneuvers.check(world, who, maneuver)
            able[who] = maneuver
        except Refusal as refusal:
            refusals.append(refusal)
    return able, refusals


def _as_meant(fighter: Fighter, maneuver: Maneuver) -> Maneuver:
    """Returns the maneuver that is meant: `concentrate` goes on with a casting, or begins one that is planned."""
    casting = maneuvers.casting_under_way(fighter) or fighter.planned_casting
    return casting if casting and maneuver.kind == "concentrate" else maneuver


def _spell_given_up(fighter: Fighter, maneuver: Maneuver) -> str:
    """Returns the spell, under way or planned, whose place the maneuver would take, or nothing."""
    if fighter.casting and fighter.casting.cast != maneuver.cast:
        return fighter.casting.cast.spell
    planned = fighter.next_only
    return planned.cast.spell if planned and planned.cast and not maneuver.cast else ""


def order_for(call: FourthCall, plans: dict[int, Maneuver], only_plan: bool = False) -> Order:
    """Returns the order to make or plan those maneuvers. Of a kind or a side, those who cannot are passed over."""
    world = as_if_fighting(call.world, *SpendTurn(plans).involved())
    plans = {who: _as_meant(world.combatants[who], maneuver) for who, maneuver in plans.items()}
    may_act_now = not (only_plan or call.supposing)
    turn = world.fight.turn if world.fight and may_act_now else NOBODY
    able, refusals = _sort_out(world, plans, turn)
    if refusals and not (able and call.wholesale):
        raise refusals[0]
    now = turn in able and (len(plans) == 1 or not maneuvers.is_blocked(world, turn, able[turn]))
    first = turn if now else next(iter(able))
    names = names_of([world.people[who] for who in able])
    deed = preview_of(world, first, able[first], call.sender.seat)
    if spell := _spell_given_up(world.combatants[first], able[first]):
        deed = say("give up {spell}, and {deed}", spell=spell, deed=deed)
    if now or call.supposing:
        preview = f"{names}: {deed}"
    else:
        preview = say("{who} plans: {deed}", who=names, deed=deed)
    for who in able:
        if who != first and (spell := _spell_given_up(world.combatants[who], able[who])):
            name = world.people[who].name
            preview = say("{who} gives up {spell}! {preview}", who=name, spell=spell, preview=preview)
    if refusals:
        preview = say("{preview}; {number} cannot", preview=preview, number=len(refusals))
    return Order(
        SpendTurn({first: able[first], **able}, now, call.supposing), preview, states_chance=bool(able[first].cast)
    )
