"""The commands that attack. On someone's own turn the attack is made at once, and otherwise planned."""

from typing import NamedTuple, Self

from engine.fight import facing, places
from engine.modifiers import total_of
from engine.refusal import Refusal
from engine.speech import say, say_count, sayable, term
from engine.world import PARTY, BaseWorld
from games.gurps_common.checks import read_modifier
from games.gurps_common.turn_commands import plan_command
from games.gurps_common.turns import arc_in_words
from games.gurps_common.wording import minus
from games.rabbits.commands.pieces import RabbitAction, RabbitCall, read_part, whose_turn
from games.rabbits.rules import body, maneuvers, modifiers, plans
from games.rabbits.rules.attack import checked_attack
from games.rabbits.rules.odds import attack_odds
from games.rabbits.rules.sheet import attack_called
from games.rabbits.rules.state import Creature, Plan, RabbitScene, RabbitWorld, combatant_of, hindrance
from games.rabbits.sheet_view import damage_in_words
from referee.action import Outlook
from referee.language.command import Command, Order, own, section
from referee.language.vocabulary import keywords
from referee.sketch import Sketch
from referee.wording.people import names_of


class PlanAttack(RabbitAction, frozen=True):
    """Gives each of some fighters an attack as their plan."""

    plans: dict[int, Plan]
    """The first is the one that the preview tells of."""
    now: bool = False
    """The first has the turn, and attacks."""

    def play(self, scene: RabbitScene) -> None:
        for who, plan in self.plans.items():
            plans.plan_attack(scene, who, plan)
        if self.now:
            plans.check_unhindered(scene.people[scene.fight.turn])
            maneuvers.take_turn(scene)

    def chances(self, world: RabbitWorld, blind: bool) -> Outlook:
        who, plan = next(iter(self.plans.items()))
        return Outlook(attack_odds(world, world.people[who], plan, blind))

    def drawn(self, world: RabbitWorld) -> Sketch:
        who, plan = next(iter(self.plans.items()))
        return Sketch(who, aim=places.place_of(world, plan.target))

    def owners(self) -> tuple[int, ...]:
        if any(plan.modifier or plan.unaware for plan in self.plans.values()):
            return ()
        return tuple(self.plans)

    def involved(self) -> tuple[int, ...]:
        return (*self.plans, *(plan.target for plan in self.plans.values()))

    def for_later(self, world: BaseWorld) -> Self | None:
        return None if self.now else self


class _Options(NamedTuple):
    """What may be typed after an attack's target."""

    modifier: int = 0
    unaware: bool = False
    part: str = ""


def _read_options(call: RabbitCall, seizing: bool) -> _Options:
    offered = ("unaware",) if seizing else ("unaware", "at")
    options = _Options()
    while True:
        modifier = read_modifier(call)
        if modifier is not None:
            options = options._replace(modifier=options.modifier + modifier)
            continue
        match call.words.option(*offered):
            case "at":
                options = options._replace(part=read_part(call))
            case "unaware" if call.sender.seat.is_gm:
                options = options._replace(unaware=True)
            case "unaware":
                raise Refusal(say("Only the GM says that a target is unaware; leave it out"))
            case _:
                return options


def _usual_name(call: RabbitCall, person: Creature) -> str:
    """Returns their last attack, or else their first."""
    plan = combatant_of(call.world, person.id).plan
    return plan.attack if plan else next(iter(person.sheet.all_attacks))


def _own_attack(call: RabbitCall, person: Creature, name: str) -> str:
    if attack := attack_called(person.sheet, name):
        return attack
    if call.verb == "attack":  # No attack was named, so each of several may use their own.
        return _usual_name(call, person)
    raise Refusal(say("{who} has no attack called {attack}", who=person.name, attack=term(name)))


def _read_plans(call: RabbitCall, actors: list[Creature], attack: str, seizing: bool) -> dict[int, Plan]:
    """Reads the targets and the options, and returns a plan for each actor."""
    wanted = say("someone to seize") if seizing else say("someone to attack")
    targets = call.targets(actors, wanted)
    modifier, unaware, part = _read_options(call, seizing)
    planned = {}
    for actor, target in zip(actors, targets, strict=True):
        # Those of a kind or a side who are too far off close in first.
        closes_in = call.wholesale and places.is_out_of_reach(call.world, actor.id, target.id)
        planned[actor.id] = Plan(
            _own_attack(call, actor, attack), target.id, modifier, unaware, part, seizing=seizing, closes_in=closes_in
        )
    return planned


def _figures(call: RabbitCall, person: Creature, plan: Plan) -> str:
    """Lists an attack's level, its damage and the defense against it."""
    world = call.world
    target = world.people[plan.target]
    ready = checked_attack(world, person, plan)
    level = minus(total_of(modifiers.attack_terms(world, person, ready, plan)))
    slots = {"attack": term(plan.label), "target": target.name, "level": level}
    if part := body.part_that_matters(world.house, plan.part):
        slots["part"] = term(body.called(target.sheet.shape, part))
        slots["penalty"] = minus(body.PENALTIES[part])
        figures = [say("{attack} → {target}'s {part} ({penalty}) at {level}", **slots)]
    else:
        figures = [say("{attack} → {target} at {level}", **slots)]
    figures.append(say("no damage") if plan.seizing else damage_in_words(ready.damage))
    if call.sender.seat.is_gm or target.side == PARTY:
        arc = facing.arc_of(world, person.id, target.id)
        figures += arc_in_words(arc)
        defense = modifiers.defense_target(world, target, plan.unaware, arc)
        figures.append(say("no defense") if defense is None else say("defense {target}", target=defense))
    return ", ".join(figures)


def _preview(call: RabbitCall, actors: list[Creature], action: PlanAttack) -> str:
    who, plan = next(iter(action.plans.items()))
    slots = {"who": names_of(actors), "attack": _figures(call, call.world.people[who], plan)}
    if action.now or call.supposing:
        preview = say("{who}: {attack}", **slots)
    else:
        preview = say_count("{who} plans: {attack}", "{who} plan: {attack}", len(actors), **slots)
    if any(plan.closes_in for plan in action.plans.values()):
        return say("{plan}; those out of reach close in first", plan=preview)
    return preview


def _attacker_now(call: RabbitCall, actors: list[Creature]) -> Creature | None:
    """Returns the actor whose turn it is. One of several who cannot attack just now only plans to."""
    for actor in actors:
        if actor.id == whose_turn(call.world) and (len(actors) == 1 or not hindrance(actor)):
            return actor
    return None


def _attack(call: RabbitCall, attack: str, *, only_plan: bool = False, seizing: bool = False) -> Order:
    actors = call.standing()
    planned = _read_plans(call, actors, attack, seizing)
    attacker = None if only_plan else _attacker_now(call, actors)
    first = attacker or actors[0]
    plans.check_plan(call.world, first, planned[first.id])
    action = PlanAttack({first.id: planned[first.id], **planned}, now=attacker is not None)
    return Order(action, _preview(call, actors, action))


def _named_attack(call: RabbitCall) -> Order:
    return _attack(call, call.verb)


def _usual_attack(call: RabbitCall) -> Order:
    return _attack(call, _usual_name(call, call.actors[0]))


def _seize(call: RabbitCall) -> Order:
    return _attack(call, "bite", seizing=True)


def _plan(call: RabbitCall) -> Order:
    names = dict.fromkeys(name for actor in call.actors for name in actor.sheet.all_attacks)
    attacks = keywords(*names)
    if not call.words.look(attacks) and call.words.option("seize"):
        return _attack(call, "bite", only_plan=True, seizing=True)
    return _attack(call, call.words.need(attacks, say("an attack"), name=True), only_plan=True)


ATTACK, *COMMANDS = section(
    sayable("A turn"),
    Command(
        "WHO ATTACK TARGET [+N|-N] [unaware] [at PART]",
        sayable("On their turn, attack now; otherwise plan it. The last attack stays as the plan"),
        "{hero} {attack} {foe}",
        own(_named_attack),
        when="fight",
        players=True,
    ),
    plan_command(_plan),
    Command(
        "WHO attack TARGET",
        sayable("The same, with their last attack or else their first"),
        "{hero} attack {foe}",
        own(_usual_attack),
        when="fight",
        players=True,
    ),
    Command(
        "WHO seize TARGET [+N|-N] [unaware]",
        sayable("Take hold with the teeth: like the bite, with no damage"),
        "{foe} seize {hero}",
        own(_seize),
        when="fight",
        since=2,
        players=True,
    ),
)
