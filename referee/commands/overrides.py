"""The GM's last word: commands that overrule the bookkeeping, always logged and undoable."""

from typing import Any

from campaigns.sheets import roster, schema
from campaigns.sheets.schema import Items, Leaf, Named, Node, Path, Problem, Raw, Table, put, shown, value_at
from campaigns.sheets.sheet_format import side_name
from engine.fight import lifecycle
from engine.refusal import Refusal
from engine.scene import AnyScene
from engine.text import fold
from referee.language.command import Call, Command, Control, Deed, for_each, section
from referee.language.vocabulary import Vocabulary, keywords


def _raw(call: Call, person: Any) -> Raw:
    """With every item as a table, so that a figure inside a stock weapon can be set too."""
    sheets = call.game.sheets
    return schema.expanded(sheets.character, sheets.character_raw(person, call.world.house))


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


def _set(call: Call) -> Deed:
    words, sheets = call.words, call.game.sheets
    labels = _own_labels(sheets.character, _raw(call, call.actors[0])) | sheets.labels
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
    label = words.accept(match._replace(candidates={label: label for label in by_path.values()}))
    if len(call.actors) > 1 and len(labels[label]) > 2 and len({id(person.sheet) for person in call.actors}) > 1:
        raise Refusal(f"{label} can be set for one sheet at a time")
    return _change(call, label, labels[label], words.rest(f"the new {label}"))


def _change(call: Call, label: str, path: Path, typed: str) -> Deed:
    if path == ("side",):
        return _change_side(call, typed)
    sheets, changes = call.game.sheets, {}
    for person in call.actors:
        raw = _raw(call, person)
        place, value = sheets.setting(person, label, path, typed)
        old = value_at(raw, place)
        if old is None and len(place) > 2:  # A figure that comes with a stock item.
            item = fold(value_at(raw, (*place[:2], "name")))
            old = call.game.panes.derived(person, call.world.house).get((place[0], item, place[2])) or None
        put(raw, place, value)
        problems: list[Problem] = []
        edited = sheets.read_character(raw, call.world.house, problems)
        if errors := schema.told(problems, raw):
            raise Refusal(errors[0])
        if person.kind and (edited.template or edited.retired):
            raise Refusal(f"{person.name} is a copy and lasts for this fight only")
        before = _default(sheets.character, place) if old is None else shown(old)
        changes[person.id] = edited, label, before if place == path else "", typed

    def change(scene: AnyScene, who: int) -> None:
        edited, what, old, new = changes[who]
        roster.replace_sheet(scene, who, edited, with_state=True)
        scene.note("renamed" if path == ("name",) else "set" if old else "set to", who, label=what, old=old, new=new)

    return Deed(f"Set {label} to {typed} for {call.names}", for_each(call.actors, change))


def _default(node: Node, path: Path) -> str:
    for key in path:
        if isinstance(node, Table | Named | Items):
            node = node.fields[str(key)] if isinstance(node, Table) else node.item
    return (node.default if isinstance(node, Leaf) else "") or "unset"


def _change_side(call: Call, typed: str) -> Deed:
    try:
        side = side_name(typed)
    except Refusal as refusal:
        raise Refusal(f"A side {refusal}") from None

    def change(scene: AnyScene, who: int) -> None:
        scene.note("set", who, label="side", old=scene.people[who].side, new=side)
        if scene.change(who, side=side, own_side="").joined:
            lifecycle.note_side(scene, side)

    return Deed(f"Put {call.names} on the side {side}", for_each(call.actors, change))


def _side(call: Call) -> Deed:
    call.words.look(keywords(*dict.fromkeys(["party", "foes", *(person.side for person in call.world.cast())])))
    return _change_side(call, call.words.rest("a side, such as party or foes"))


def _rename(call: Call) -> Deed:
    return _change(call, "name", ("name",), call.words.rest(f"the new name of {call.actor.name}"))


def _dice(call: Call) -> Deed:
    return _change(call, "dice", ("dice",), call.words.need(keywords("app", "table"), "who rolls"))


def _move(call: Call) -> Deed:
    person, place = call.actor, call.words.need(keywords("before", "after"), "a place in the order")
    other = call.cast.one(call.words, "someone in the fight")
    if other is person or not other.joined:
        raise Refusal(f"Name someone else in the fight for {person.name} to go {place}")

    def run(scene: AnyScene) -> None:
        call.game.rules.move(scene, person.id, other.id, place == "before")
        scene.note("moved", person.id, other.id, place=place)

    return Deed(f"Move {person.name} {place} {other.name} in the order", run)


def _reroll(call: Call) -> Control:
    who = call.actor if call.named else None
    purpose = call.words.rest().lower()
    whose = f"{who.name}'s last" if who else "the last"
    return Control(
        "reroll", f"Roll {whose} {purpose or 'roll'} again, and redo what followed", (who and who.id, purpose)
    )


def _note(call: Call) -> Deed:
    text = call.words.rest("the text")
    return Deed(
        "Write this into the log; it is in a recap, but not in the players' view",
        lambda scene: scene.note("note", text=text),
    )


COMMANDS = section(
    "The GM's last word",
    Command("WHO set FIGURE VALUE", "Set any figure or wound, with no rolls", "{hero} set {figure} 4", _set),
    Command("WHO rename NAME", "Give another name", "{foe} rename Scarface", _rename),
    Command("WHO side SIDE", "Change side", "{foe} side party", _side),
    Command("WHO dice app|table", "Switch between the app's dice and real ones", "party dice table", _dice),
    Command("WHO move before|after WHO", "Move in the order", "{hero} move before {foe}", _move, "fight"),
    Command("[WHO] reroll [ROLL]", "Roll the last roll again, or someone's last roll of a kind", "reroll", _reroll),
    Command("note TEXT", "Write into the log", "note The lights go out", _note),
)
