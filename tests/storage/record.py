"""Records saves of today's format. It is run for a release, and never to mend a test.

python -m tests.storage.record
"""

import json
import shutil
import tempfile
from pathlib import Path

import msgspec

from campaigns.saves.journal import Step
from campaigns.saves.save import Save
from campaigns.saves.save_file import FORMAT
from engine.events import Event
from games.registry import GAMES
from referee.action import Action
from referee.conversation import Conversation
from referee.host import Host
from referee.seat import GM

SAVES = Path(__file__).parent.parent / "saves"
NEWEST = SAVES / f"format-{FORMAT}"
CHECKS = {"fusion": "SMI+athletics", "gurps": "DX", "gurps4": "DX"}
ON_A_MAP = {"fusion": "shipment", "gurps": "warren", "gurps4": "tollhouse"}
MAGIC = {"gurps4": ["Vigdis cast Shield on Astrid energy 4"]}


def stored_fields():
    """A line for each stored type, and for each of its fields with its default."""
    roots, lines, seen = [Save, Step], set(), set()
    for rules in GAMES.titles:
        game = GAMES.game(rules)
        roots += [game.sheets.world_type, game.sheets.sheet_type]
        for stored in (*GAMES.grammar(rules).actions.values(), *game.events):
            roots += [
                base for base in stored.__mro__ if issubclass(base, (Action, Event)) and base not in (Action, Event)
            ]

    def visit(info):
        if isinstance(info, msgspec.inspect.StructType):
            if id(info) in seen:
                return
            seen.add(id(info))
            kind = getattr(info.cls, "__origin__", info.cls)
            game = kind.__module__.split(".")[1] if kind.__module__.startswith("games.") else "shared"
            lines.add(name := f"{game} {kind.__name__}")
            for field in info.fields:
                default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
                shown = "" if field.required else f" = {msgspec.json.encode(default).decode()}"
                lines.add(f"{name}.{field.encode_name}{shown}")
                visit(field.type)
        for key in ("item_type", "value_type", "item_types", "types"):
            inner = getattr(info, key, ())
            for each in inner if isinstance(inner, tuple) else [inner]:
                visit(each)

    infos = [msgspec.inspect.type_info(root) for root in roots]
    for info in infos:
        visit(info)
    return lines


def record(rules, data):
    """Records a parked fight on a map, and another that waits for dice. Returns what the campaign shows."""
    host = Host(data, GAMES, seed=1)
    host.open(host.demo(rules))
    conversation, world = Conversation(host.session, GM), host.session.world
    hero, foe = world.cast()[0].name, GAMES.sheets(rules).usual_foe
    lines = [
        "snapshot opening",
        "round",
        "end",
        f"start {ON_A_MAP[rules]}",
        *MAGIC.get(rules, ()),
        "round",
        f"{hero} gets blessed +1 attack heals 1 every round for 30",
        "language da",
        "park first",
        f"add {foe} hidden",
        f"add {hero}",
        f"{hero} dice table",
        f"{hero} check {CHECKS[rules]}",
        "note while the dice are out",
    ]
    for line in lines:
        reply = conversation.as_json(conversation.say(line))
        assert reply["ok"], (line, reply["error"])
    assert reply["ask"]
    folder = host.session.store.folder.path
    host.close()
    shutil.copytree(folder, NEWEST / rules, ignore=shutil.ignore_patterns(".*", "origin", "auto_*"))
    return {"state": reply["state"], "ask": [reply["ask"][key] for key in ("who", "roll", "dice")]}


if __name__ == "__main__":
    shutil.rmtree(NEWEST, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        shown = {rules: record(rules, Path(scratch)) for rules in GAMES.titles}
    (NEWEST / "shown.json").write_text(json.dumps(shown, indent=1) + "\n")
    (NEWEST / "fields.txt").write_text("".join(f"{line}\n" for line in sorted(stored_fields())), "utf-8")
