"""A reply as data, for `run --json`."""

from typing import Any

from engine.events import Fact
from referee.reply import Reply
from referee.session import Session
from referee.wording.narrator import namer


def state_record(referee: Session) -> dict[str, Any]:
    world, rules = referee.world, referee.game.rules
    holder = rules.turn(world)
    return {
        "round": world.fight.round if world.fight else 0,
        "turn": holder.name if holder else None,
        "queue": [[person.name for person in group] for group in rules.queue(world)],
        "clock": world.clock.isoformat(),
        "people": {
            person.name: {
                "conditions": sorted(rules.conditions_of(person)),
                **referee.game.figures(person),
                "side": person.side,
                "hidden": person.hidden,
            }
            for person in world.people.values()
            if not person.template
        },
    }


def _ask_record(referee: Session) -> dict[str, Any] | None:
    request = referee.request
    if request is None:
        return None
    record = {"who": referee.world.people[request.who].name, "roll": request.purpose, "dice": request.count}
    return {**record, **({} if request.target is None else {"target": request.target}), "text": referee.question()}


def reply_record(referee: Session, reply: Reply, log: list[str]) -> dict[str, Any]:
    record: dict[str, Any] = {
        "ok": not reply.error,
        "error": reply.error or None,
        "log": log,
        "ask": _ask_record(referee),
        "rolls": [],
        "state": state_record(referee),
        "saved": not referee.store.trouble,
    }
    if reply.scene:
        name, wording = namer(reply.scene), referee.game.wording
        for event in reply.events:
            if isinstance(event, Fact):
                record |= {"result": result} if (result := wording.result_record(event, name)) else {}
            elif roll := wording.roll_record(event):
                record["rolls"].append({"who": name(event.who), **roll})
    if odds := reply.odds:
        record["odds"] = {"success": float(odds.success), "fumble": float(odds.fumble)}
        if odds.damage is not None:
            record["odds"] |= {"damage": float(odds.mean_damage), "out": float(odds.out)}
    return record
