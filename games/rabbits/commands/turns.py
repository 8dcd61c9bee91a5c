"""The commands that a turn is spent on. On someone's own turn they are done at once, and otherwise planned."""

from typing import Self, get_args

from msgspec.structs import replace

from engine.events import total_of
from engine.fight import places
from engine.refusal import Refusal
from engine.world import PARTY, BaseWorld
from games.gurps_common.checks import read_modifier, read_modifiers
from games.gurps_common.turns import HeldTurn, act_command, walk_preview
from games.gurps_common.wording import minus
from games.rabbits.commands.pieces import RabbitAction, RabbitCall, read_body_place
from games.rabbits.rules import body, escape, maneuvers
from games.rabbits.rules.attack import attack_terms, checked_attack
from games.rabbits.rules.odds import attack_odds, defense_target, maneuver_odds
from games.rabbits.rules.sheet import House, attack_called
from games.rabbits.rules.state import (
    Creature,
    Maneuver,
    ManeuverKind,
    Plan,
    RabbitCombatant,
    RabbitFight,
    RabbitScene,
    RabbitWorld,
    hindrance,
)
from referee.action import Outlook
from referee.language.amounts import read_place
from referee.language.command import Command, Order, ids, own, section
from referee.language.names import names_of
from referee.language.vocabulary import keywords


def _turn(world: BaseWorld) -> int | None:
    return world.fight.turn if isinstance(world.fight, RabbitFight) else None


class PlanAttack(RabbitAction, frozen=True):
    plans: dict[int, Plan]
    """The first is the one that the preview tells of."""
    now: bool = False
    """The first has the turn, and attacks."""

    def play(self, scene: RabbitScene) -> None:
        for who, plan in self.plans.items():
            maneuvers.plan_attack(scene, who, plan)
        if self.now:
            maneuvers.check_unhindered(scene.people[scene.fight.turn])
            maneuvers.take_turn(scene)

    def chances(self, world: RabbitWorld, blind: bool) -> Outlook:
        who, plan = next(iter(self.plans.items()))
        return Outlook(attack_odds(world, world.people[who], plan, blind))

    def owners(self) -> tuple[int, ...]:
        return () if any(plan.modifier or plan.unaware for plan in self.plans.values()) else tuple(self.plans)

    def involved(self) -> tuple[int, ...]:
        return (*self.plans, *(plan.target for plan in self.plans.values()))

    def for_later(self, world: BaseWorld) -> Self | None:
        return None if self.now else self


def _read_options(call: RabbitCall, seizing: bool) -> tuple[int, bool, str]:
    """The modifier, whether the target is unaware, and the place."""
    modifier, unaware, place = 0, False, ""
    while True:
        if (more := read_modifier(call)) is not None:
            modifier += more
        elif (option := call.words.option("unaware", *["at"] * (not seizing))) is None:
            return modifier, unaware, place
        elif option == "at":
            place = read_body_place(call)
        elif call.sender.seat.is_gm:
            unaware = True
        else:
            raise Refusal("Only the GM says that a target is unaware; leave it out")


def _own_attack(person: Creature, name: str) -> str:
    if attack := attack_called(person.sheet, name):
        return attack
    raise Refusal(f"{person.name} has no attack called {name}")


def _attack_preview(call: RabbitCall, person: Creature, plan: Plan) -> str:
    world, target = call.world, call.world.people[plan.target]
    ready, place = checked_attack(world, person, plan), body.place_that_matters(world.house, plan.place)
    aimed = f"'s {body.called(target.sheet.shape, place)} ({minus(body.PENALTIES[place])})" if place else ""
    level = minus(total_of(attack_terms(world, person, ready, plan)))
    figures = [f"{'seize' if plan.seizing else plan.attack} → {target.name}{aimed} at {level}"]
    figures.append("no damage" if plan.seizing else str(ready.damage))
    if call.sender.seat.is_gm or target.side == PARTY:
        defense = defense_target(world, target, plan.unaware)
        figures.append("no defense" if defense is None else f"defense {defense}")
    return ", ".join(figures)


def _attack(call: RabbitCall, name: str, only_plan: bool = False, seizing: bool = False) -> Order:
    world, actors = call.world, call.standing()
    targets = call.targets(actors, "someone to seize" if seizing else "someone to attack")
    modifier, unaware, place = _read_options(call, seizing)
    plans = {
        actor.id: Plan(_own_attack(actor, name), target.id, modifier, unaware, place, seizing=seizing)
        for actor, target in zip(actors, targets, strict=True)
    }
    if call.wholesale:  # Those of a kind or a side who are too far off close in first.
        plans = {who: replace(p, closes_in=places.is_out_of_reach(world, who, p.target)) for who, p in plans.items()}
    able = [actor for actor in actors if actor.id == _turn(world) and (len(actors) == 1 or not hindrance(actor))]
    now = bool(able) and not only_plan
    first = able[0] if now else actors[0]
    maneuvers.check_plan(world, first, plans[first.id])
    tense = "" if now or call.supposing else " plan" + "s" * (len(actors) == 1)
    preview = f"{names_of(actors)}{tense}: {_attack_preview(call, first, plans[first.id])}"
    closing = "; those out of reach close in first" * any(plan.closes_in for plan in plans.values())
    return Order(PlanAttack({first.id: plans[first.id], **plans}, now), preview + closing)


def _named_attack(call: RabbitCall) -> Order:
    return _attack(call, call.verb)


def _usual_attack(call: RabbitCall) -> Order:
    person = call.actors[0]
    plan = call.world.combatants[person.id].plan if person.id in call.world.combatants else None
    return _attack(call, plan.attack if plan else next(iter(person.sheet.all_attacks)))


def _seize(call: RabbitCall, only_plan: bool = False) -> Order:
    return _attack(call, "bite", only_plan, seizing=True)


def _plan(call: RabbitCall) -> Order:
    attacks = keywords(*dict.fromkeys(name for actor in call.actors for name in actor.sheet.all_attacks))
    if not call.words.look(attacks) and call.words.option("seize"):
        return _seize(call, only_plan=True)
    return _attack(call, call.words.need(attacks, "an attack", name=True), only_plan=True)


class PlanManeuver(RabbitAction, frozen=True):
    people: tuple[int, ...]
    maneuver: Maneuver
    now: bool = False
    """One of them has the turn, and takes it."""

    def play(self, scene: RabbitScene) -> None:
        for who in self.people:
            maneuvers.plan_maneuver(scene, who, self.maneuver)
        if self.now:
            maneuvers.take_turn(scene)

    def chances(self, world: RabbitWorld, blind: bool) -> Outlook | None:
        odds = maneuver_odds(world, world.people[self.people[0]], self.maneuver, blind)
        return Outlook(odds) if odds else None

    def owners(self) -> tuple[int, ...]:
        return () if self.maneuver.modifier else self.people

    def involved(self) -> tuple[int, ...]:
        return (*self.people, self.maneuver.target) if self.maneuver.target else self.people

    def for_later(self, world: BaseWorld) -> Self | None:
        return None if self.now else self


def _can(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> bool:
    try:
        maneuvers.check_maneuver(world, person, maneuver)
    except Refusal:
        return False
    return True


def _maneuver_preview(call: RabbitCall, person: Creature, maneuver: Maneuver) -> str:
    world = call.world
    if maneuver.kind in ("close", "go"):
        return walk_preview(world, person.id, maneuver.target, maneuver.place, person.move)
    if contest := escape.contest_for(world, person, maneuver):
        ours, theirs = contest
        figure = f" at {theirs.target}" * call.sender.seat.is_gm
        how = "break free of" if maneuver.kind == "break" else "flee, chased by"
        return f"{how} {world.people[theirs.who].name}{figure}, rolling against {ours.target}"
    return maneuver.kind


def _order(call: RabbitCall, maneuver: Maneuver) -> Order:
    world, actors = call.world, call.standing()
    if call.wholesale:
        actors = [actor for actor in actors if _can(world, actor, maneuver)] or actors
    for actor in actors:
        maneuvers.check_maneuver(world, actor, maneuver)
    now = _turn(world) in ids(actors)
    text = _maneuver_preview(call, actors[0], maneuver) if len(actors) == 1 else maneuver.kind
    later = ", when the turn comes" * (not (now or call.supposing))
    return Order(PlanManeuver(ids(actors), maneuver, now), f"{names_of(actors)}: {text}{later}")


def _maneuver(call: RabbitCall) -> Order:
    kind: ManeuverKind = next(each for each in get_args(ManeuverKind) if each == call.verb)
    return _order(call, Maneuver(kind, modifier=read_modifiers(call)[0] if kind in ("flee", "break") else 0))


def _close(call: RabbitCall) -> Order:
    foes = [p.name for p in call.world.fighters() if p.side != call.actors[0].side and not call.world.is_out(p)]
    target = call.names.only(call.names.group(call.words, "someone to go toward", foes))
    call.in_the_fight(target)
    return _order(call, Maneuver("close", target.id))


def _go(call: RabbitCall) -> Order:
    return _order(call, Maneuver("go", place=read_place(call.words)))


class TakeHeldTurn(HeldTurn[Creature, RabbitCombatant, RabbitFight, House], frozen=True):
    def play(self, scene: RabbitScene) -> None:
        maneuvers.act(scene, self.who)


def _act(call: RabbitCall) -> Order:
    return Order(TakeHeldTurn(call.actor.id), f"{call.actor.name} takes the held turn now")


ATTACK, *COMMANDS = section(
    "A turn",
    Command(
        "WHO ATTACK TARGET [+N|-N] [unaware] [at PLACE]",
        "On their turn, attack now; otherwise plan it. The last attack stays as the plan",
        "{hero} {attack} {foe}",
        own(_named_attack),
        "fight",
        players=True,
    ),
    Command(
        "WHO plan ATTACK TARGET",
        "Only plan it, even on their turn",
        "{hero} plan {attack} {foe}",
        own(_plan),
        "fight",
        players=True,
    ),
    Command(
        "WHO attack TARGET",
        "The same, with their last attack or else their first",
        "{hero} attack {foe}",
        own(_usual_attack),
        "fight",
        players=True,
    ),
    Command(
        "WHO seize TARGET [+N|-N] [unaware]",
        "Take hold with the teeth: like the bite, with no damage",
        "{foe} seize {hero}",
        own(_seize),
        "fight",
        True,
        True,
    ),
    Command(
        "WHO break [+N|-N]",
        "Spend the turn getting free of a hold",
        "{hero} break",
        own(_maneuver),
        "fight",
        True,
        True,
    ),
    Command(
        "WHO close TARGET",
        "Spend the turn going toward someone, up to Move",
        "{hero} close {foe}",
        own(_close),
        "fight",
        True,
        True,
    ),
    Command(
        "WHO go N", "Spend the turn going toward a place, up to Move", "{hero} go 10", own(_go), "fight", True, True
    ),
    Command("WHO stand", "Spend the turn getting up", "{hero} stand", own(_maneuver), "fight", players=True),
    Command("WHO wait", "Let the turn pass", "{hero} wait", own(_maneuver), "fight", players=True),
    Command(
        "WHO flee [+N|-N]",
        "Leave the fight, unless a chaser stops them",
        "{foe} flee",
        own(_maneuver),
        "fight",
        players=True,
    ),
    Command("WHO hold", "Act later this round, or lose the turn", "{hero} hold", own(_maneuver), "fight", players=True),
    act_command("Take a held turn now", _act),
)
