"""GURPS's commands."""

from collections.abc import Callable

from campaigns.sheets import values
from engine import limits
from engine.events import Modifier, total_of
from engine.refusal import Refusal
from engine.text import counted, fold
from games.rabbits.rules import fear, injury, maneuvers
from games.rabbits.rules.attack import attack_terms, checked_attack, defense_terms, hindrance
from games.rabbits.rules.odds import attack_odds, roll_odds
from games.rabbits.rules.rolls import stated, success_roll
from games.rabbits.rules.sheet import ATTRIBUTES, attacks_of, damage_of, level
from games.rabbits.rules.state import Creature, Maneuver, Plan, RabbitScene
from referee.language.command import Call, Command, Deed, Outlook, for_each, section
from referee.language.names import names_of
from referee.language.reader import Reader
from referee.language.vocabulary import Vocabulary, keywords
from referee.wording.narrator import sum_of

_MANEUVERS: dict[str, Maneuver] = {"stand": "stand", "wait": "wait", "flee": "flee", "hold": "hold"}
_PLACES = keywords("head", "neck", "body", "foreleg", "hind leg", "ear", "eye", "tail")
_TRAILING_MODIFIER = r"[+−-]\d+$"


def _place(words: Reader) -> str:
    words.look(_PLACES)
    typed = words.text("the place that is hit", until=lambda word: word.lower() == "unaware" or word[0] in "+-−")
    return values.name_of("A place", typed).lower()


def _modifier(words: Reader, *flags: str) -> tuple[int, str | None]:
    """The sum of any modifiers, and the flag among or after them."""
    total, flag = 0, None
    while True:
        if (modifier := words.signed(limits.MODIFIER)) is not None:
            total += modifier
        elif flag is None and (flag := words.option(*flags)):
            continue
        else:
            return total, flag


def _has_turn(call: Call, person: Creature) -> bool:
    return bool(call.world.fight and call.world.fight.turn == person.id)


def _own_attack(person: Creature, name: str) -> str:
    for attack in attacks_of(person.sheet):
        if fold(attack.name) == fold(name):
            return attack.name
    raise Refusal(f"{person.name} has no attack called {name}")


def _attack(call: Call, name: str, only_plan: bool) -> Deed:
    words, world, actors = call.words, call.world, call.standing()
    targets = call.targets(actors)
    modifier, unaware, place = 0, False, ""
    while not words.done or words.option("unaware", "at"):
        if (more := words.signed(limits.MODIFIER)) is not None:
            modifier += more
        elif (option := words.option("unaware", "at")) is None:
            break
        elif option == "at":
            place = _place(words)
        else:
            unaware = True
    plans = {
        actor.id: Plan(_own_attack(actor, name), target.id, modifier, unaware, place)
        for actor, target in zip(actors, targets, strict=True)
    }
    able = [actor for actor in actors if _has_turn(call, actor) and (len(actors) == 1 or not hindrance(actor))]
    now = None if only_plan or not able else able[0]
    first = now or actors[0]
    plan, target = plans[first.id], world.people[plans[first.id].target]
    attack = checked_attack(world, first, plan)

    def run(scene: RabbitScene) -> None:
        for who, each in plans.items():
            maneuvers.plan_attack(scene, who, each)
        if now:
            maneuvers.attack_now(scene, now.id, plans[now.id])

    defense = defense_terms(target, unaware)
    figures = f"at {total_of(attack_terms(first, attack, modifier))}, {damage_of(first.sheet, attack.damage)}"
    preview = f"{attack.name} → {target.name} {figures}, " + (
        f"defense {total_of(defense)}" if defense else "no defense"
    )
    tense = "" if now or call.supposing else " plans"
    return Deed(f"{names_of(actors)}{tense}: {preview}", run, lambda: Outlook(attack_odds(world, first, plan)))


def _usual_attack(call: Call) -> Deed:
    person = call.actors[0]
    return _attack(call, person.plan.attack if person.plan else attacks_of(person.sheet)[0].name, only_plan=False)


def _plan(call: Call) -> Deed:
    attacks = keywords(*dict.fromkeys(attack.name for actor in call.actors for attack in attacks_of(actor.sheet)))
    return _attack(call, call.words.need(attacks, "an attack", name=True), only_plan=True)


def _maneuver(call: Call) -> Deed:
    actors, maneuver = call.standing(), _MANEUVERS[call.verb]
    now = any(_has_turn(call, actor) for actor in actors)

    def run(scene: RabbitScene) -> None:
        for actor in actors:
            maneuvers.plan_maneuver(scene, actor.id, maneuver)
        if now:
            maneuvers.take_turn(scene)

    return Deed(f"{names_of(actors)}: {maneuver}" + ("" if now else ", when the turn comes"), run)


def _act(call: Call) -> Deed:
    person = call.actor
    return Deed(f"{person.name} takes the held turn now", lambda scene: maneuvers.act(scene, person.id))


def _rolls(
    call: Call, terms: Callable[[Creature], list[Modifier]], roll: Callable[[RabbitScene, int, list[Modifier]], object]
) -> Deed:
    people = call.those(lambda person: not person.dead, "{} is dead")
    targets = {person.id: terms(person) for person in people}
    first = targets[people[0].id]
    return Deed(
        f"{names_of(people)}: {call.verb} at {total_of(first)} ({sum_of(first)})",
        for_each(people, lambda scene, who: roll(scene, who, targets[who])),
        lambda: Outlook(roll_odds(call.world.house, total_of(first))),
    )


def _check(call: Call) -> Deed:
    words = call.words
    skills = {fold(name): name for actor in call.actors for name in (*ATTRIBUTES, *actor.sheet.skills)}
    vocabulary = Vocabulary((name, name) for name in skills.values())
    if not ((match := words.look(vocabulary)) and match.exact):
        words.split_on(_TRAILING_MODIFIER)
    skill = words.need(vocabulary, f"an attribute or a skill of {call.names}", name=True)
    modifier, _ = _modifier(words)

    def terms(person: Creature) -> list[Modifier]:
        try:
            return stated(Modifier(skill, level(person.sheet, skill)), Modifier("GM", modifier))
        except Refusal:
            raise Refusal(f"{person.name} has no {skill}; check its default, like IQ -5") from None

    return _rolls(call, terms, lambda scene, who, own: success_roll(scene, who, "check", own, skill))


def _fear(call: Call) -> Deed:
    modifier, attacking = _modifier(call.words, "attacking")
    return _rolls(call, lambda person: fear.fear_terms(call.world, person, modifier, bool(attacking)), fear.check_fear)


def _will(call: Call) -> Deed:
    modifier, _ = _modifier(call.words)
    return _rolls(
        call,
        lambda person: fear.will_terms(person, modifier),
        lambda scene, who, own: success_roll(scene, who, "will", own),
    )


def _hurt_or_heal(call: Call) -> Deed:
    words = call.words
    everything = call.verb == "heal" and words.keyword("all")
    points = (
        max(person.wounds for person in call.actors) if everything else words.number("the hit points", 1, limits.POINTS)
    )
    words.look(_PLACES)
    words.keyword("at")
    place = "" if words.done else _place(words)
    people = call.those(lambda person: not person.dead, "{} is dead; undo, or not dead, brings them back")
    change = injury.injure if call.verb == "hurt" else injury.heal
    text = f"{counted(points, 'hit point')} " + ("lost, with no DR" if call.verb == "hurt" else "back")
    return Deed(
        f"{names_of(people)}: {text}" + (f", {place}" if place else ""),
        for_each(people, lambda scene, who: change(scene, who, points, place)),
    )


ATTACK, *_TURNS = section(
    "A turn",
    Command(
        "WHO ATTACK TARGET [+N|-N] [unaware] [at PLACE]",
        "On their turn, attack now; otherwise plan it. The last attack stays as the plan",
        "{hero} {attack} {foe}",
        lambda call: _attack(call, call.verb, only_plan=False),
        "fight",
    ),
    Command(
        "WHO plan ATTACK TARGET", "Only plan it, even on their turn", "{hero} plan {attack} {foe} +1", _plan, "fight"
    ),
    Command(
        "WHO attack TARGET",
        "The same, with their last attack or else their first",
        "{hero} attack {foe}",
        _usual_attack,
        "fight",
    ),
    Command("WHO stand", "Spend the turn getting up", "{hero} stand", _maneuver, "fight"),
    Command("WHO wait", "Let the turn pass", "{hero} wait", _maneuver, "fight"),
    Command("WHO flee", "Leave the fight", "{foe} flee", _maneuver, "fight"),
    Command("WHO hold", "Act later this round, or lose the turn", "{hero} hold", _maneuver, "fight"),
    Command("WHO act", "Take a held turn now", "{hero} act", _act, "fight"),
)
COMMANDS = (
    *_TURNS,
    *section(
        "Wounds and checks",
        Command(
            "WHO hurt N [PLACE]", "Damage with no DR, and all that follows from it", "{foe} hurt 3 ear", _hurt_or_heal
        ),
        Command("WHO heal N [PLACE]", "Give hit points back; all gives every one", "{foe} heal 2", _hurt_or_heal),
        Command("WHO check SKILL [+N|-N]", "Roll against a skill or attribute now", "{hero} check DX -2", _check),
        Command("WHO fear [+N|-N] [attacking]", "A Fear check; start takes attacking too", "{hero} fear", _fear),
        Command("WHO will [+N|-N]", "A Will check", "{hero} will -1", _will),
    ),
)
