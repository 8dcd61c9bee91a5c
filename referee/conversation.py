"""Line mode for one seat: a line in, and plain lines or one line of JSON out. For scripts, bots and screen readers."""

import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from engine.refusal import Refusal
from engine.text import plain_number
from engine.world import PARTY
from referee import requests
from referee.history.timeline import Change
from referee.language.command import Sender
from referee.reply import Reply
from referee.seat import Seat
from referee.secrecy.told import told_to
from referee.session import Session
from referee.views.fight_view import Ask, FightView
from referee.views.readings import snapshots
from referee.wording.lines import plain
from referee.wording.narrator import Record
from referee.wording.reading import Reading

if TYPE_CHECKING:
    from referee.forecast.estimate import Estimate

_MOST_UNREAD = 5_000
POLL_SECONDS = 0.02
"""How long to wait between looks at a running forecast."""


class Exchange(NamedTuple):
    reply: Reply
    log: list[str]
    story: list[str]
    rolls: list[Record]
    result: Record | None


class Conversation:
    """Whatever other seats have done since this one's last line is told with its next reply."""

    def __init__(self, session: Session, seat: Seat, seed: int | None = None) -> None:
        self.session, self.seat, self._seed = session, seat, seed
        self.has_quit = False
        self._forecast: Estimate | None = None
        self._unread: deque[Change] = deque(maxlen=_MOST_UNREAD)
        self._notices = list(session.notices) if seat.is_gm and not seat.is_remote else []
        session.listeners.append(self._hear)

    def _hear(self, change: Change | None) -> None:
        if change:
            self._unread.append(change)

    def close(self) -> None:
        self.session.listeners.remove(self._hear)
        if self._forecast:
            self._forecast.stop()

    def say(
        self, line: str, length: int = 0, as_json: bool = False, sleep: Callable[[float], None] = time.sleep
    ) -> Exchange:
        """Runs a line to its end. While a forecast runs, `sleep` can serve the other seats."""
        exchange = self.begin(line, length, as_json)
        while exchange is None:
            sleep(POLL_SECONDS)
            exchange = self.go_on()
        return exchange

    def begin(self, line: str, length: int = 0, as_json: bool = False) -> Exchange | None:
        """Runs a line, or returns None if it has started a forecast, which `go_on` then follows.

        `length` is that of the whole line, where only its start has been kept.
        """
        store = self.session.store
        if store.trouble:
            store.flush()
        reply = self.session.submit(Sender(self.seat), line, length)
        self.has_quit = isinstance(reply.request, requests.Quit)
        if reply.request and not self.has_quit and not (as_json and isinstance(reply.request, requests.ShowState)):
            try:
                reply = self._carry_out(reply.request, reply.said)
            except Refusal as refusal:
                reply = Reply(error=str(refusal))
        return None if self._forecast else self.news(reply)

    def go_on(self) -> Exchange | None:
        """Returns the forecast's result, or None while it is still running."""
        forecast = self._forecast
        assert forecast
        try:
            forecast.poll()
        except Refusal as refusal:
            reply = Reply(error=str(refusal))
        else:
            if forecast.running:
                return None
            reply = Reply(reading=forecast.reading(), result=forecast.record())
        self._forecast = None
        return self.news(reply)

    def news(self, reply: Reply = Reply()) -> Exchange:  # noqa: B008
        game, world = self.session.game, self.session.world
        log, self._notices = self._notices, []
        story: list[str] = []
        rolls: list[Record] = []
        result = reply.result
        while self._unread:
            fresh, finished, _ = self._unread.popleft()
            (told,) = told_to(self.seat, world, [fresh])
            log += [plain(line) for phrase in game.narrator.phrases(told.events, told.view) for line in phrase.lines()]
            for event in told.events:
                result = game.narrator.result_record(event, told.view) or result
                if told.view.shows(event.who) and (roll := game.narrator.roll_record(event, told.view)):
                    rolls.append({"who": told.view(event.who), **roll})
            for whole in told_to(self.seat, world, [finished] if finished else []):
                story += [line.text for line in game.tell(whole.events, whole.view)]
        log += [reply.said] if reply.said and reply.said not in log else []
        return Exchange(reply, log + (reply.reading.as_text() if reply.reading else []), story, rolls, result)

    def _carry_out(self, request: requests.ScreenRequest, said: str) -> Reply:
        # Some of these are imported when first asked for, since scripts wait for our start.
        session = self.session
        match request:
            case requests.ShowState():
                return Reply(reading=session.view(self.seat).summary())
            case requests.Help(topic):
                from referee.parsing import help

                parser = session.parser(self.seat)
                return Reply(
                    reading=help.about(parser, self.seat, topic)
                    if topic
                    else Reading("Commands", help.commands(parser, self.seat))
                )
            case requests.OpenPage("snapshots"):
                return Reply(reading=snapshots(session.store.folder.named()))
            case requests.StartForecast():
                from referee.forecast.starting import forecast_in

                self._forecast = forecast_in(session, request, self._seed)
                return Reply()
            case requests.Select():
                raise Refusal(f"Add what to do. {said}")
        raise Refusal(
            "That needs the full screen"
            + ("; holmgang play opens it" if self.seat.is_gm else ", which ssh gives without -T")
        )

    def questions(self) -> list[str]:
        """For plain line mode: the first that this seat can answer."""
        asks = [ask for ask in self.session.view(self.seat).asks if ask.mine]
        choices = "".join(f"; or {choice.name}" for choice in asks[0].choices) if asks else ""
        return [f"? {asks[0].text} ({asks[0].how}; r lets the app roll{choices})"] if asks else []

    def record(self, exchange: Exchange) -> Record:
        reply, view, trouble = exchange.reply, self.session.view(self.seat), self.session.store.trouble
        asks = [_ask_record(ask) for ask in view.asks if ask.mine]
        record: Record = {
            "ok": not reply.error,
            "error": reply.error or None,
            "log": exchange.log + ([f"NOT SAVED: {trouble}"] if trouble else []),
            "story": exchange.story,
            "ask": asks[0] if asks else None,
            "asks": asks,
            "rolls": exchange.rolls,
            "state": self._state(view),
            "saved": not trouble,
        }
        if exchange.result:
            record["result"] = exchange.result
        if odds := reply.odds:
            harm = {} if odds.damage is None else {"damage": float(odds.mean_damage), "out": float(odds.out)}
            record["odds"] = {"success": float(odds.success), "fumble": float(odds.fumble), **harm}
        return record

    def _state(self, view: FightView) -> Record:
        session, seat = self.session, self.seat
        game, world = session.game, session.parser(seat).world
        people = {}
        for person in world.people.values():
            if not person.template:
                shown = seat.is_gm or person.side == PARTY or person.id in seat.characters
                place = view.places.get(person.id)
                people[person.name] = {
                    "conditions": sorted(view.conditions(person.id)),
                    **(game.display.record(world, person) if shown else {"health": view.health(person.id)[0]}),
                    "side": person.side,
                    "hidden": person.hidden,
                    "place": None if place is None else plain_number(place),
                }
        holder = game.rules.turn(session.world)
        turn = holder and (holder.id if seat.is_gm else next((t.who for t in view.turns if t.status == "now"), None))
        groups = [
            [world.people[p.id].name for p in group if p.id in world.people]
            for group in game.rules.queue(session.world)
        ]
        return {
            "round": view.round,
            "turn": world.people[turn].name if turn else None,
            "queue": [group for group in groups if group],
            "clock": world.clock.isoformat(),
            "people": people,
            "parked": view.parked,
        }


def _ask_record(ask: Ask) -> Record:
    record: Record = {"who": ask.name, "roll": ask.purpose, "dice": ask.dice}
    record |= {} if ask.target is None else {"target": ask.target}
    choices = [{"name": each.name, "target": each.target, "chance": each.chance} for each in ask.choices]
    return record | {"text": ask.text, "traits": ask.working, **({"choices": choices} if choices else {})}
