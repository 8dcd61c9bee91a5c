"""The GM's last word: commands that overrule the bookkeeping, always logged and undoable."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from campaigns.lexicon.lexicon import meanings, our_word, senses
from campaigns.sheets import roster, schema
from campaigns.sheets.schema import Items, KeyPath, Leaf, Named, Node, Problem, Raw, Table, put, shown, value_at
from engine.events import FigureSet, Reordered
from engine.fight import arrivals
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say, sayable, term
from engine.text import fold, nearest
from engine.world import BaseWorld, Person
from referee.action import Action
from referee.game import Game
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.language.releases import FIRST_RELEASE
from referee.language.sides import side_meant
from referee.language.vocabulary import Match, Vocabulary, keywords
from referee.requests import Reroll
from referee.wording.figures import figure_name, figure_value

_TO_BEFORE_A_FIGURE = re.compile(r"^(?:to|til) (?=[-+]?[0-9.]+$)")


def _raw(world: BaseWorld, game: Game, person: Person) -> Raw:
    """Returns someone's sheet with every item as a table, so that a figure inside a stock weapon can be set too."""
    raw = game.sheets.character_raw(roster.outside_the_fight(world, person), world.house)
    return schema.expanded(game.sheets.character, raw)


def _is_in_an_item(path: KeyPath) -> bool:
    """Whether the path leads to a figure of a weapon, or of another entry in a list."""
    return len(path) > 2


def _default(node: Node, path: KeyPath) -> str:
    """Returns what the figure at that path is when the sheet leaves it out."""
    for key in path:
        if isinstance(node, Table):
            node = node.fields[str(key)]
        elif isinstance(node, Named | Items):
            node = node.item
    return node.default if isinstance(node, Leaf) and node.default else "unset"


def _figure_at(path: KeyPath, raw: Raw, person: Person, world: BaseWorld, game: Game) -> str:
    """Returns a figure as it stands: on the sheet, on the stock item that it belongs to, or by default."""
    figure = value_at(raw, path)
    if figure is None and _is_in_an_item(path):
        item = fold(value_at(raw, (*path[:2], "name")))
        figure = game.display.derived(person, world.house).get((path[0], item, path[2])) or None
    return _default(game.sheets.character, path) if figure is None else shown(figure)


class SetFigure(Action, frozen=True):
    people: tuple[int, ...]
    label: str
    path: KeyPath
    value: str

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            edited, old = self._edited(scene.world, game, scene.people[who])
            roster.replace_sheet(scene, game.sheets, who, edited, with_state=True)
            scene.tell(FigureSet(who, self.label, old, self.value, renamed=self.path == ("name",), audience="gm"))

    def _edited(self, world: BaseWorld, game: Game, person: Person) -> tuple[Person, str]:
        """Returns someone with the figure changed, and the figure as it was, if that can be told."""
        raw = _raw(world, game, person)
        path, value = game.sheets.setting(person, self.label, self.path, self.value)
        old = _figure_at(path, raw, person, world, game) if path == self.path else ""
        put(raw, path, value)
        problems: list[Problem] = []
        edited = game.sheets.read_character(raw, world.house, problems)
        if errors := schema.told(problems, raw):
            raise Refusal(errors[0])
        if person.kind and (edited.template or edited.retired):
            raise Refusal(say("{who} is a copy and lasts for this fight only; spare keeps them", who=person.name))
        return edited, old


class SetSide(Action, frozen=True):
    people: tuple[int, ...]
    side: str

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            scene.tell(FigureSet(who, "side", scene.people[who].side, self.side, audience="gm"))
            scene.change(who, side=self.side)
            if who in scene.combatants:
                scene.change_combatant(who, own_side="")
                arrivals.note_side(scene, self.side)


def _own_labels(table: Table, raw: Raw) -> dict[str, KeyPath]:
    """Returns the figures that one sheet has besides the game's own: its skills, and those of each of its items."""
    labels: dict[str, KeyPath] = {}
    for key, node in table.fields.items():
        if isinstance(node, Named) and not node.closed:
            for name in raw.get(key, {}):
                labels[name] = (key, name)
        elif isinstance(node, Items):
            for index, item in enumerate(raw.get(key, [])):
                for field in node.item.fields:
                    labels[f"{item['name']} {field.replace('_', ' ')}"] = (key, index, field)
    return labels


def _set(call: BaseCall) -> Order:
    words = call.words
    sheets = call.game.sheets
    labels = _own_labels(sheets.character, _raw(call.world, call.game, call.actors[0])) | sheets.labels
    first_labels: dict[KeyPath, str] = {}
    for label, path in labels.items():
        first_labels.setdefault(path, label)
    offered = [(label, label) for label in first_labels.values()]
    match = words.look(Vocabulary(offered, aliases=[(label, label) for label in labels]))
    if not (match and match.exact) and (order := _set_a_new_figure(call)):
        return order
    if match is None and (order := _set_by_another_word(call, labels)):
        return order
    if match is None:
        raise words.missing(sayable("a figure of the sheet"), list(map(figure_name, first_labels.values())))
    label = words.accept(_oldest_of(match, labels, sheets.keys_since))
    have_other_sheets = len({id(person.sheet) for person in call.actors}) > 1
    if have_other_sheets and _is_in_an_item(labels[label]):
        raise Refusal(say("{figure} can be set for one sheet at a time", figure=figure_name(label)))
    value = words.rest(say("the new {figure}", figure=figure_name(label)))
    return _change(call, label, labels[label], _TO_BEFORE_A_FIGURE.sub("", value))


def _set_a_new_figure(call: BaseCall) -> Order | None:
    """Reads a figure that the sheet does not have yet, like `skill Stealth 12`, if the line has one."""
    words = call.words
    label = words.ahead(len(words.tokens))[:-1]
    path = call.game.sheets.path_for(" ".join(label)) if len(label) > 1 else None
    if not path:
        return None
    words.at += len(label)
    return _change(call, str(path[-1]), path, words.rest())


def _set_by_another_word(call: BaseCall, labels: dict[str, KeyPath]) -> Order | None:
    """Reads a trait in another language, or a new skill like `Tracking 12`, unless that may be a slip."""
    words = call.words
    *label, value = words.ahead(len(words.tokens)) or [""]
    name = " ".join(label)
    if not (name[:1].isalpha() and value.isdecimal() and words.known.has(3)):
        return None
    if {"to", "at"}.intersection(meanings("word", label[-1])):
        return None  # `set darkness to 4` adds no skill.
    known = {fold(label): label for label in labels}
    if ours := our_word("trait", name, known) or our_word("weapon", name, known):
        words.rest()
        return _change(call, known[fold(ours)], labels[known[fold(ours)]], value)
    categories = {sense.category for sense in senses(name)}
    means_something_else = categories and categories.isdisjoint(("trait", "weapon"))
    if means_something_else or nearest(name, labels):
        return None
    words.rest()
    path = call.game.sheets.guess_label(name, call.world.house)
    return replace(
        _change(call, name, path, value),
        preview=say(
            "Add {name} {value} to the {heading} of {who}",
            name=term(name),
            value=value,
            heading=term(str(path[0])),
            who=call.who,
        ),
    )


def _oldest_of(match: Match[str], labels: dict[str, KeyPath], keys_since: Mapping[str, int]) -> Match[str]:
    """Narrows a match to one label for each figure. The start of an older figure's name still means that figure."""
    by_path = {labels[label]: label for label in reversed(match.candidates)}
    releases = {path: max(keys_since.get(str(key), FIRST_RELEASE) for key in path) for path in by_path}
    oldest = [label for path, label in by_path.items() if releases[path] == min(releases.values())]
    return replace(match, candidates={label: label for label in oldest})


def _change(call: BaseCall, label: str, path: KeyPath, typed: str) -> Order:
    if path == ("side",):
        return _change_side(call, typed)
    return Order(
        SetFigure(ids(call.actors), label, path, typed),
        say(
            "Set {figure} to {value} for {who}",
            figure=figure_name(label),
            value=figure_value(label, typed),
            who=call.who,
        ),
    )


def _change_side(call: BaseCall, typed: str) -> Order:
    try:
        side = side_meant(typed, call.world)
    except Refusal as refusal:
        raise Refusal(f"A side {refusal}") from None
    return Order(SetSide(ids(call.actors), side), say("Put {who} on the side {side}", who=call.who, side=term(side)))


def _side(call: BaseCall) -> Order:
    sides = dict.fromkeys(["party", "foes", *(person.side for person in call.world.cast())])
    call.words.look(keywords(*sides))
    return _change_side(call, call.words.rest(sayable("a side, such as party or foes")))


def _rename(call: BaseCall) -> Order:
    name = None if call.named else call.names.look(call.words)
    if name and name.exact and call.words.ahead(name.length + 1)[-1].lower() == "to":
        raise Refusal(say("The name comes first: WHO rename NAME"))
    new_name = call.words.rest(say("the new name of {who}", who=call.actor.name)).removeprefix("to ")
    return _change(call, "name", ("name",), new_name)


def _dice(call: BaseCall) -> Order:
    return _change(call, "dice", ("dice",), call.words.need(keywords("app", "table"), sayable("who rolls")))


class Reorder(Action, frozen=True):
    who: int
    beside: int
    before: bool

    def run(self, scene: BaseScene, game: Game) -> None:
        game.rules.reorder(scene, self.who, self.beside, self.before)
        scene.tell(Reordered(self.who, self.beside, self.before))


def _move(call: BaseCall) -> Order:
    person = call.actor
    where = call.words.need(keywords("before", "after"), sayable("a place in the order"))
    other = call.names.one(call.words, sayable("someone in the fight"))
    if other is person or other.id not in call.world.combatants:
        raise Refusal(say("Name someone else in the fight for {who} to go {where}", who=person.name, where=term(where)))
    action = Reorder(person.id, other.id, before=where == "before")
    return Order(
        action, say("Move {who} {where} {other} in the order", who=person.name, where=term(where), other=other.name)
    )


def _reroll(call: BaseCall) -> Order:
    who = call.actor.id if call.named else None
    purpose = call.words.rest().lower()
    roll = term(purpose or "roll")
    if call.named:
        preview = say("Roll {who}'s last {roll} again, and redo what followed", who=call.who, roll=roll)
    else:
        preview = say("Roll the last {roll} again, and redo what followed", roll=roll)
    return Order(Reroll(who, purpose), preview)


COMMANDS = section(
    "The GM's last word",
    Command("WHO set FIGURE VALUE", "Set any figure or wound, with no rolls", "{hero} set {figure} 4", _set),
    Command("WHO rename NAME", "Give another name", "{foe} rename Scarface", _rename),
    Command("WHO side SIDE", "Change side", "{foe} side party", _side),
    Command("WHO dice app|table", "Switch between the app's dice and real ones", "party dice table", _dice),
    Command("WHO move before|after WHO", "Move in the order", "{hero} move before {foe}", _move, when="fight"),
    Command("[WHO] reroll [ROLL]", "Roll the last roll again, or someone's last roll of a kind", "reroll", _reroll),
)
