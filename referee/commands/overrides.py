"""The GM's last word: commands that overrule the bookkeeping, always logged and undoable."""

from campaigns.sheets import roster, schema
from campaigns.sheets.schema import Items, Leaf, Named, Node, Path, Problem, Raw, Table, put, shown, value_at
from campaigns.sheets.sheet_format import side_name
from engine.events import FigureSet, Reordered
from engine.fight import arrivals
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import fold
from engine.world import BaseWorld, Person
from referee.action import Action
from referee.game import Game
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.language.vocabulary import Vocabulary, keywords
from referee.requests import Reroll


def _raw(world: BaseWorld, game: Game, person: Person) -> Raw:
    """With every item as a table, so that a figure inside a stock weapon can be set too."""
    raw = game.sheets.character_raw(roster.outside_the_fight(world, person), world.house)
    return schema.expanded(game.sheets.character, raw)


def _default(node: Node, path: Path) -> str:
    for key in path:
        if isinstance(node, Table | Named | Items):
            node = node.fields[str(key)] if isinstance(node, Table) else node.item
    return (node.default if isinstance(node, Leaf) else "") or "unset"


class SetFigure(Action, frozen=True):
    people: tuple[int, ...]
    label: str
    path: Path
    value: str

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            edited, old = self._edited(scene.world, game, scene.people[who])
            roster.replace_sheet(scene, game.sheets, who, edited, with_state=True)
            scene.tell(FigureSet(who, self.label, old, self.value, self.path == ("name",), audience="gm"))

    def _edited(self, world: BaseWorld, game: Game, person: Person) -> tuple[Person, str]:
        """With the figure as it was, if that can be told."""
        sheets, raw = game.sheets, _raw(world, game, person)
        place, value = sheets.setting(person, self.label, self.path, self.value)
        old = value_at(raw, place)
        if old is None and len(place) > 2:  # A figure that comes with a stock item.
            item = fold(value_at(raw, (*place[:2], "name")))
            old = game.display.derived(person, world.house).get((place[0], item, place[2])) or None
        put(raw, place, value)
        problems: list[Problem] = []
        edited = sheets.read_character(raw, world.house, problems)
        if errors := schema.told(problems, raw):
            raise Refusal(errors[0])
        if person.kind and (edited.template or edited.retired):
            raise Refusal(f"{person.name} is a copy and lasts for this fight only; spare keeps them")
        before = _default(sheets.character, place) if old is None else shown(old)
        return edited, before if place == self.path else ""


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


def _own_labels(table: Table, raw: Raw) -> dict[str, Path]:
    labels: dict[str, Path] = {}
    for key, node in table.fields.items():
        if isinstance(node, Named) and not node.closed:
            labels |= {name: (key, name) for name in raw.get(key, {})}
        elif isinstance(node, Items):
            for index, item in enumerate(raw.get(key, [])):
                labels |= {
                    f"{item['name']} {field.replace('_', ' ')}": (key, index, field) for field in node.item.fields
                }
    return labels


def _set(call: BaseCall) -> Order:
    words, sheets = call.words, call.game.sheets
    labels = _own_labels(sheets.character, _raw(call.world, call.game, call.actors[0])) | sheets.labels
    first: dict[Path, str] = {}
    for label, path in labels.items():
        first.setdefault(path, label)
    offered = [(label, label) for label in first.values()]
    match = words.look(Vocabulary(offered, [(label, label) for label in labels]))
    *front, _ = [token.text for token in words.tokens[words.at :]] or [""]
    if not (match and match.exact) and len(front) > 1 and (new := sheets.path_for(" ".join(front))):
        words.at += len(front)
        return _change(call, str(new[-1]), new, words.rest())
    if match is None:
        raise words.missing("a figure of the sheet", list(first.values()))
    by_path = {labels[label]: label for label in reversed(match.candidates)}
    older = {path: label for path, label in by_path.items() if sheets.yielding_keys.isdisjoint(path)}
    label = words.accept(match._replace(candidates={label: label for label in (older or by_path).values()}))
    if len(call.actors) > 1 and len(labels[label]) > 2 and len({id(person.sheet) for person in call.actors}) > 1:
        raise Refusal(f"{label} can be set for one sheet at a time")
    return _change(call, label, labels[label], words.rest(f"the new {label}"))


def _change(call: BaseCall, label: str, path: Path, typed: str) -> Order:
    if path == ("side",):
        return _change_side(call, typed)
    return Order(SetFigure(ids(call.actors), label, path, typed), f"Set {label} to {typed} for {call.who}")


def _change_side(call: BaseCall, typed: str) -> Order:
    try:
        side = side_name(typed)
    except Refusal as refusal:
        raise Refusal(f"A side {refusal}") from None
    return Order(SetSide(ids(call.actors), side), f"Put {call.who} on the side {side}")


def _side(call: BaseCall) -> Order:
    call.words.look(keywords(*dict.fromkeys(["party", "foes", *(person.side for person in call.world.cast())])))
    return _change_side(call, call.words.rest("a side, such as party or foes"))


def _rename(call: BaseCall) -> Order:
    return _change(call, "name", ("name",), call.words.rest(f"the new name of {call.actor.name}"))


def _dice(call: BaseCall) -> Order:
    return _change(call, "dice", ("dice",), call.words.need(keywords("app", "table"), "who rolls"))


class Reorder(Action, frozen=True):
    who: int
    beside: int
    before: bool

    def run(self, scene: BaseScene, game: Game) -> None:
        game.rules.reorder(scene, self.who, self.beside, self.before)
        scene.tell(Reordered(self.who, self.beside, self.before))


def _move(call: BaseCall) -> Order:
    person, place = call.actor, call.words.need(keywords("before", "after"), "a place in the order")
    other = call.names.one(call.words, "someone in the fight")
    if other is person or other.id not in call.world.combatants:
        raise Refusal(f"Name someone else in the fight for {person.name} to go {place}")
    return Order(
        Reorder(person.id, other.id, place == "before"), f"Move {person.name} {place} {other.name} in the order"
    )


def _reroll(call: BaseCall) -> Order:
    who = call.actor if call.named else None
    purpose = call.words.rest().lower()
    whose = f"{who.name}'s last" if who else "the last"
    return Order(
        Reroll(who.id if who else None, purpose), f"Roll {whose} {purpose or 'roll'} again, and redo what followed"
    )


COMMANDS = section(
    "The GM's last word",
    Command("WHO set FIGURE VALUE", "Set any figure or wound, with no rolls", "{hero} set {figure} 4", _set),
    Command("WHO rename NAME", "Give another name", "{foe} rename Scarface", _rename),
    Command("WHO side SIDE", "Change side", "{foe} side party", _side),
    Command("WHO dice app|table", "Switch between the app's dice and real ones", "party dice table", _dice),
    Command("WHO move before|after WHO", "Move in the order", "{hero} move before {foe}", _move, "fight"),
    Command("[WHO] reroll [ROLL]", "Roll the last roll again, or someone's last roll of a kind", "reroll", _reroll),
)
