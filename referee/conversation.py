"""Line mode for one seat: a line in, and plain lines or one line of JSON out. For scripts, bots and screen readers."""

import time
from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, NamedTuple, ParamSpec, TypeVar

from engine.refusal import Refusal
from engine.speech import say, speaking
from referee import requests
from referee.history.timeline import Change
from referee.json_reply import ask_json, odds_json, state_json
from referee.reply import Reply
from referee.seat import Seat, Sender
from referee.seat_language import SeatLanguage
from referee.secrecy.told import told_to
from referee.session import Session
from referee.views.readings import snapshots
from referee.wording.lines import plain
from referee.wording.narrator import JsonTable
from referee.wording.reading import Reading

if TYPE_CHECKING:
    from referee.forecast.estimate import Estimate

Arguments = ParamSpec("Arguments")
T = TypeVar("T")

_MOST_UNREAD = 5_000
_NO_REPLY = Reply()
POLL_SECONDS = 0.02
"""How long to wait between looks at a running forecast."""


class Exchange(NamedTuple):
    """The reply to a line, with all that has been added to the log since the last one."""

    reply: Reply
    log: list[str]
    story: list[str]
    rolls: list[JsonTable]
    result: JsonTable | None


def _in_own_language(
    method: Callable[Concatenate["Conversation", Arguments], T],
) -> Callable[Concatenate["Conversation", Arguments], T]:
    @wraps(method)
    def spoken(conversation: "Conversation", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> T:
        with speaking(conversation.language):
            return method(conversation, *args, **kwargs)

    return spoken


class Conversation:
    """One seat's lines and replies. What other seats have done meanwhile is told with its next reply."""

    def __init__(self, session: Session, seat: Seat, seed: int | None = None) -> None:
        self.session = session
        self.seat = seat
        self.language = SeatLanguage(seat, lambda: session)
        self._seed = seed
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

    @_in_own_language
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

    @_in_own_language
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
            reply = Reply(reading=forecast.reading(), result=forecast.as_json())
        self._forecast = None
        return self.news(reply)

    @_in_own_language
    def news(self, reply: Reply = _NO_REPLY) -> Exchange:
        """Returns a reply with all that this seat has not been told yet."""
        exchange = Exchange(reply, log=self._notices, story=[], rolls=[], result=reply.result)
        self._notices = []
        while self._unread:
            exchange = self._with_change(exchange, self._unread.popleft())
        if reply.said and reply.said not in exchange.log:
            exchange.log.append(reply.said)
        if reply.reading:
            exchange.log.extend(reply.reading.as_text())
        return exchange

    def _with_change(self, exchange: Exchange, change: Change) -> Exchange:
        game = self.session.game
        world = self.session.world
        (told,) = told_to(self.seat, world, [change.fresh])
        for phrase in game.narrator.phrases(told.events, told.view):
            exchange.log.extend(map(plain, phrase.lines()))
        for event in told.events:
            if result := game.narrator.result_json(event, told.view):
                exchange = exchange._replace(result=result)
            if told.view.shows(event.who) and (roll := game.narrator.roll_json(event, told.view)):
                exchange.rolls.append({"who": told.view.stored_name(event.who), **roll})
        if change.finished:
            (whole,) = told_to(self.seat, world, [change.finished])
            exchange.story.extend(line.text for line in game.tell(whole.events, whole.view))
        return exchange

    def _carry_out(self, request: requests.ScreenRequest, said: str) -> Reply:
        """Does in plain lines what a screen would do."""
        # Some of these are imported when first asked for, since scripts wait for our start.
        session = self.session
        match request:
            case requests.ShowState():
                return Reply(reading=session.view(self.seat).summary())
            case requests.Help(topic):
                from referee.parsing import help

                parser = session.parser(self.seat)
                if topic:
                    return Reply(reading=help.about(parser, self.seat, topic))
                return Reply(reading=Reading(say("Commands"), help.commands(parser, self.seat)))
            case requests.OpenPage("snapshots"):
                return Reply(reading=snapshots(session.store.folder.named()))
            case requests.StartForecast():
                from referee.forecast.starting import forecast_in

                self._forecast = forecast_in(session, request, self._seed)
                return Reply()
            case requests.ReadIn(language):
                self.language.choose(language)
                return Reply(said=said)
            case requests.Select():
                raise Refusal(say("Add what to do. {choices}", choices=said))
        if self.seat.is_gm:
            raise Refusal("That needs the full screen; holmgang play opens it")
        raise Refusal(say("That needs the full screen, which ssh gives without -T"))

    @_in_own_language
    def questions(self) -> list[str]:
        """Returns, for plain line mode, the first question that this seat can answer, if there is one."""
        ask = next((ask for ask in self.session.view(self.seat).asks if ask.mine), None)
        if ask is None:
            return []
        ways = [ask.how, say("r lets the app roll"), *(say("or {choice}", choice=each.name) for each in ask.choices)]
        return [f"? {ask.text} ({'; '.join(ways)})"]

    @_in_own_language
    def as_json(self, exchange: Exchange) -> JsonTable:
        """Returns the line of `run --json` for an exchange."""
        reply = exchange.reply
        view = self.session.view(self.seat)
        trouble = self.session.store.trouble
        asks = [ask_json(ask) for ask in view.asks if ask.mine]
        table: JsonTable = {
            "ok": not reply.error,
            "error": reply.error or None,
            "log": [*exchange.log, f"NOT SAVED: {trouble}"] if trouble else exchange.log,
            "story": exchange.story,
            "ask": asks[0] if asks else None,
            "asks": asks,
            "rolls": exchange.rolls,
            "state": state_json(self.session, self.seat, view),
            "saved": not trouble,
        }
        if exchange.result:
            table["result"] = exchange.result
        if reply.odds:
            table["odds"] = odds_json(reply.odds)
        return table
