"""Commands that start, move on and end a fight, and bring people in and out of it."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from campaigns.sheets import one_liners, roster
from campaigns.sheets.encounters import arrivals, by_name, entrant_text
from campaigns.sheets.schema import Problem, told
from campaigns.sheets.sheet_format import side_name
from engine import limits
from engine.fight import lifecycle
from engine.fight.lifecycle import Arrival
from engine.refusal import Refusal
from engine.scene import AnyScene
from engine.text import fold, listed, nearest, quoted
from engine.world import AnyWorld, Encounter, Entrant
from referee.language.command import Call, Command, Deed, section
from referee.language.names import names_of
from referee.language.vocabulary import Vocabulary


def encounters_of(world: AnyWorld) -> Vocabulary[Encounter]:
    return Vocabulary((encounter.name, encounter) for encounter in world.encounters)


def _start(call: Call) -> Deed:
    words, world, options = call.words, call.world, call.game.start_options
    encounter = None
    if words.done:
        words.look(encounters_of(world))
    elif words.quoted or fold(words.word) not in options or words.look(encounters_of(world)):
        encounter = words.need(encounters_of(world), "an encounter", name=True)
    attacking = bool(words.option(*options))
    everyone = [Entrant(person.name) for person in world.cast() if not (person.kind or person.dead)]
    entrants = encounter.entrants if encounter else everyone
    coming, name = arrivals(world, call.game.sheets, entrants), encounter.name if encounter else ""
    return Deed(
        f"Start {name or 'a fight'} with {listed(map(entrant_text, entrants))}",
        lambda scene: lifecycle.start(scene, call.game.rules, name, coming, attacking),
    )


def _end(call: Call) -> Deed:
    return Deed("End the fight: wounds stay, and copies leave", lambda scene: lifecycle.end(scene, call.game.rules))


def _next(call: Call) -> Deed:
    hint = call.game.panes.next_step(call.world, lambda person: False)
    text = hint.hint if hint.command == "next" else "one step"
    return Deed(f"Next: {text}", call.game.rules.step, label=f"next ({text})")


def _round(call: Call) -> Deed:
    text = f"the rest of round {call.world.fight and call.world.fight.round}"
    idle = [p for p in call.world.fighters() if not p.down and call.game.panes.is_idle(call.world, p)]
    warning = f"; with nothing to do, {names_of(idle)} will wait" if idle else ""
    return Deed(
        f"Play {text}{warning}", lambda scene: lifecycle.finish_round(scene, call.game.rules), label=f"round ({text})"
    )


def _add(call: Call) -> Deed:
    words = call.words
    start, count = words.at, _count(call)
    name, sheet = one_liners.split_name(call.game.sheets, words.line[words.position :])
    if sheet:
        words.rest()
        return _improvise(call, count, name.strip('"“” '), sheet)
    words.at = start
    entrants = list(_entrants(call))
    while words.comma():
        entrants += _entrants(call)
    coming = arrivals(call.world, call.game.sheets, entrants)
    if not coming:
        raise Refusal(f"{entrants[0].name} is dead or retired")
    return Deed(_arrival_preview(call, listed(map(entrant_text, entrants))), lambda scene: _bring(scene, call, coming))


def _count(call: Call) -> int:
    words = call.words
    counting = words.word.isascii() and words.word.isdigit() and not words.quoted
    return words.number("how many", 1, limits.COMBATANTS) if counting else 1


def _entrants(call: Call) -> Iterator[Entrant]:
    words, count = call.words, _count(call)
    known = by_name(person for person in call.world.people.values() if not person.retired)
    choices: dict[str, tuple[str, tuple[str, ...]]] = {key: (p.name, (p.name,)) for key, p in known.items()}
    bench = [person for person in known.values() if not (person.template or person.joined or person.dead)]
    for side in dict.fromkeys(person.side for person in bench):
        choices.setdefault(fold(side), (side, tuple(person.name for person in bench if person.side == side)))
    for kind in call.game.sheets.stock_names:
        choices.setdefault(fold(kind), (kind, (kind,)))
    plurals = [(f"{name}s", names) for name, names in choices.values() if fold(f"{name}s") not in choices]
    vocabulary = Vocabulary(choices.values(), plurals)
    if not (words.done or vocabulary.look_up(words.word.split())):
        near = nearest(words.word, [name for name, _ in choices.values()])
        own = (
            f"; did you mean {near}?"
            if near
            else f". For a new kind, give figures: {call.game.sheets.one_line_example}"
        )
        raise Refusal(f"{quoted(words.word)} is not a character or kind{own}")
    outside = [name for key, (name, _) in choices.items() if key not in known or not known[key].joined]
    names = words.need(vocabulary, "who joins", name=True, offer=outside)
    side, hidden = "", False
    while option := words.option("side", "hidden"):
        if option == "side":
            side = side_name(words.advance() or words.rest("a side, such as party or foes"))
        hidden |= option == "hidden"
    for name in names:
        if count > 1 and fold(name) in known and not known[fold(name)].template:
            raise Refusal(f"There is only one {name}; a template or a stock kind can come as many")
        yield Entrant(name, count, side, hidden)


def _improvise(call: Call, count: int, name: str, text: str) -> Deed:
    sheets, house = call.game.sheets, call.world.house
    hidden = text.lower().split()[-1] == "hidden"
    found = sheets.read_figures(text.rstrip()[: -len("hidden")] if hidden else text, house)
    problems: list[Problem] = []
    kind = sheets.read_character({**found.raw, "name": name, "template": True}, house, problems)
    if errors := told(problems, None):
        raise Refusal(errors[0])

    def run(scene: AnyScene) -> None:
        template = roster.add_character(scene, kind)
        for line in (f"New kind {kind.name}: {sheets.outline(kind)}", *found.notices):
            scene.note("told", text=line)
        _bring(scene, call, [Arrival(template, count, "", hidden)])

    return Deed(_arrival_preview(call, f"{entrant_text(Entrant(kind.name, count))}: {sheets.outline(kind)}"), run)


def _arrival_preview(call: Call, who: str) -> str:
    return f"Add {who}" if call.world.fight else f"Start a fight with {who}"


def _bring(scene: AnyScene, call: Call, coming: list[Arrival]) -> None:
    if scene.world.fight:
        lifecycle.join(scene, call.game.rules, coming)
    else:
        lifecycle.start(scene, call.game.rules, "", coming)


def _remove(call: Call) -> Deed:
    people = [person.id for person in call.actors]
    return Deed(f"Take {call.names} out of the fight", lambda scene: lifecycle.remove(scene, call.game.rules, people))


def proposal(pairs: list[tuple[Any, Any]]) -> str:
    more = f" and {len(pairs) - 2} more" if len(pairs) > 2 else ""
    return ", ".join(f"{person.name} → {foe.name}" for person, foe in pairs[:2]) + more


def _retarget(call: Call) -> Deed:
    pairs = lifecycle.next_foes(call.world, call.game.rules)

    def run(scene: AnyScene) -> None:
        if not pairs:
            raise Refusal("Nobody who is about to act has lost their target while a foe still stands")
        for person, foe in pairs:
            call.game.rules.retarget(scene, person.id, foe.id)

    return Deed(f"New target: {proposal(pairs)}", run, label=f"retarget ({proposal(pairs)})")


def _auto(call: Call) -> Deed:
    rules, actors = call.game.rules, call.standing()
    standing = [person for person in call.world.fighters() if rules.can_fight(call.world, person)]
    lines = {}
    for side in {actor.side for actor in actors}:
        foes = [person for person in standing if person.side != side]
        if not foes:
            raise Refusal(f"Nobody on another side than {side} is standing")
        lines[side] = cycle([foe for foe in foes if not foe.hidden] or foes)
    pairs = [(actor, next(lines[actor.side])) for actor in actors]

    def run(scene: AnyScene) -> None:
        tactics = rules.tactics()
        for person, foe in pairs:
            tactics.plan(scene, person.id, foe.id)

    return Deed(f"Best attack for {proposal(pairs)}", run, quick=False)


def _fold(call: Call) -> Deed:
    kinds = dict.fromkeys(person.kind for person in call.those(lambda person: person.kind, "{} is not one of a kind"))

    def run(scene: AnyScene) -> None:
        others = [kind for kind in scene.fight.folded if kind not in kinds]
        scene.change_fight(folded=(*others, *(kinds if call.verb == "fold" else ())))

    return Deed(f"Show every {listed(kinds)} " + ("in one row" if call.verb == "fold" else "in a row of its own"), run)


COMMANDS = section(
    "The fight",
    Command("start [ENCOUNTER]", "Begin a fight; with no name, everyone takes part", "start", _start, "peace"),
    Command("next", "One step, as Enter does", "next", _next, "fight"),
    Command("round", "All that is left of this round", "round", _round, "fight"),
    Command("end", "Finish the fight", "end", _end, "fight"),
    Command(
        "add [N] NAME [side SIDE] [hidden]",
        "Bring in characters, a side or stock kinds, with commas between; figures after a new name make a new kind",
        "add 2 {kind}",
        _add,
    ),
    Command("WHO remove", "Take out of the fight", "{foe} remove", _remove, "fight"),
    Command(
        "WHO auto", "Choose the attack with the best expected damage, spread over the foes", "foes auto", _auto, "fight"
    ),
    Command("retarget", "Give the next standing foe to those whose target has fallen", "retarget", _retarget, "fight"),
    Command("WHO fold", "Show a kind in one row; their wounds stay separate", "{kind} fold", _fold, "fight"),
    Command("WHO unfold", "Show a kind in a row each again", "{kind} unfold", _fold, "fight"),
)
