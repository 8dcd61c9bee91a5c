"""One running campaign. A seat's line goes in, the campaign is saved, and a reply comes out; or a seat's view does."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import tee
from typing import Protocol, TypeVar, assert_never

from campaigns.opening import Opened, tell_of_trouble
from campaigns.saves import disk, other_copies
from campaigns.saves.folder import NamedSnapshot
from campaigns.saves.journal import Step
from campaigns.saves.save import Source
from campaigns.saves.snapshots import take_snapshot
from engine import limits
from engine.dice import DicePort, Unanswered
from engine.events import Event, Recapped, Written
from engine.refusal import Refusal
from engine.scene import BaseScene, Scene
from engine.text import clean, listed, quoted, suggestion
from engine.world import BaseWorld, DiceMode, Person
from referee import interruption, requests
from referee.action import Action
from referee.commands.people import Write
from referee.history.timeline import Change, Timeline
from referee.language.command import Order, Registry, Sender
from referee.language.reader import Incomplete
from referee.language.vocabulary import Vocabulary
from referee.parsing.answering import Answer, answer_in
from referee.parsing.parser import Parsed, Parser, check_length
from referee.questions.answers import described, looks_like_answer, means_all_the_rest, read_answer
from referee.questions.attempt import perform
from referee.reply import Preview, Reply
from referee.seat import Seat, check_allowed
from referee.secrecy.told import known_world
from referee.views import readings
from referee.views.fight_view import FightView
from referee.views.log_view import LogView
from referee.views.suggestions import Suggestion, suggest
from referee.wording.lines import Line
from referee.wording.reading import Reading

T = TypeVar("T")
_DICE_FIRST = "Dice first: answer, or r lets the app roll (r all: the rest), or undo"


class Door(Protocol):
    """The way in for players, which the session's host provides."""

    def invite(self, request: requests.Invite, sender: Sender, line: str) -> Reply: ...

    def choose_address(self, network: bool) -> None:
        """The GM's answer to `AskWhereToListen`."""

    def seats(self) -> Reading: ...

    def status(self) -> Line: ...

    def present(self) -> dict[int, bool]:
        """For each character that has a seat, whether its player is here."""


class Session:
    def __init__(self, opened: Opened, games: Registry, dice: DiceMode | None = None, seed: int | None = None) -> None:
        self.store, self.games = opened.store, games
        self.grammar = games.grammar(self.store.save.world.rules)
        self.game = self.grammar.game
        self.timeline = Timeline(self.store, self.grammar, dice, seed)
        self.door: Door | None = None
        self.listeners: list[Callable[[Change | None], None]] = []
        """Each is called after anything has changed, with what was added to the log."""
        self._edition = opened.edition
        self._parsers: tuple[BaseWorld | None, dict[tuple[int, ...] | None, Parser]] = (None, {})
        self._steps: tuple[int, Iterator[Step[Event]]] = (-1, iter(()))
        self._journal_seen = disk.signature(self.store.folder.journal)
        self.notices = [*opened.notices, *self.timeline.notices, *self._take_in_file()]
        """What opening the campaign has to say."""
        if self._edition:
            self.notices.append("The campaign file has changed; it is taken in once the open question is settled.")

    @property
    def world(self) -> BaseWorld:
        return self.timeline.world

    @property
    def campaign_name(self) -> str:
        return self.world.name

    def suggestion(self, seat: Seat, selected: int | None) -> Suggestion:
        return suggest(self.game, self.parser(seat).world, seat, selected)

    def parser(self, seat: Seat) -> Parser:
        """It knows only as much of the world as that seat may."""
        if self._parsers[0] is not self.world:
            self._parsers = self.world, {}
        parsers, key = self._parsers[1], None if seat.is_gm else seat.characters
        if key not in parsers:
            snapshots = self._snapshot_names if seat.is_gm else list[str]
            parsers[key] = Parser(known_world(self.world, self.game.rules, seat), self.grammar, snapshots)
        return parsers[key]

    def view(self, seat: Seat, singled_out: int | str | None = None) -> FightView:
        """`singled_out` keeps a row of its own even if its kind is folded."""
        questions = self.timeline.waiting.questions if self.timeline.waiting else []
        present = self.door.present() if self.door else {}
        known = self.parser(seat).world
        return FightView(self.game, self.world, known, seat, questions, self.rolls_own, present, singled_out)

    def log(self, seat: Seat, earlier: LogView | None = None) -> LogView:
        return LogView(self.game, self.world, seat, self._newest_first(), keeps=True, earlier=earlier)

    def _whole_log(self, seat: Seat) -> LogView:
        """For reading far back, which is not worth keeping in memory."""
        return LogView(self.game, self.world, seat, self.store.log(), keeps=False)

    def _newest_first(self) -> Iterator[Step[Event]]:
        """The journal's tail is read once a save, however many seats look at it."""
        revision, steps = self._steps
        kept, lent = tee(steps if revision == self.store.save.revision else self.store.log())
        self._steps = self.store.save.revision, kept
        return lent

    def rolls_own(self, person: Person) -> bool:
        """Whether a player decides for them, so that Enter must not."""
        return (self.timeline.dice or person.dice) == "table" or person.id in self.timeline.seated

    def submit(self, sender: Sender, line: str, length: int = 0) -> Reply:
        """`length` is that of the whole line, where only its start has been kept."""
        try:
            check_length(line, length)
            warnings = self._look_at_disk(sender.seat)
            reply = self._submit(sender, clean(line).strip())
        except Refusal as refusal:
            return Reply(error=self._without_paths(str(refusal), sender.seat))
        finally:
            self._journal_seen = disk.signature(self.store.folder.journal)
        changes = [*warnings, *self._take_in_file()] if sender.seat.is_gm else []
        return reply._replace(said=self._without_paths(" ".join([reply.said, *changes]).strip(), sender.seat))

    def _without_paths(self, text: str, seat: Seat) -> str:
        return text.replace(f"{self.store.folder.path.parent}/", "") if seat.is_remote else text

    def _submit(self, sender: Sender, line: str) -> Reply:
        seat, timeline, waiting = sender.seat, self.timeline, self.timeline.waiting
        if waiting and seat.is_gm and means_all_the_rest(line):
            return self._told(timeline.roll_the_rest(waiting))
        if waiting and (answer := self._answer_in(line, seat)):
            return self._told(timeline.answer(waiting, answer.question, answer.text, seat.name))
        order, in_full = self._parse(sender, line)
        action, did = order.what, order.label or in_full.replace('"', "")
        if not isinstance(action, Action):
            with interruption.allowed():
                reading = self._look(action, sender)
            return reading or self._carry_out(action, order, sender, line)
        if waiting and isinstance(action, Write):
            return self._told(timeline.write_meanwhile(waiting, action.event()))
        if isinstance(action, Write) and not seat.is_gm:  # Table talk must not stand between the GM and undo.
            return self._told(timeline.mark(action.event(), seat.name))
        if waiting and (plan := action.for_later(self.world)):
            self._told(timeline.keep_for_later(waiting, plan, seat.name, did))
            return Reply(said=f"Kept until the rolls are in: {order.preview}")
        if not seat.is_gm:
            self._try(action, seat)
        try:
            change = timeline.begin(action, seat.name, did)
        except Refusal:
            if seat.is_gm:
                raise
            # It went through on what the player knows, so the reason is something that they do not.
            raise Refusal("That cannot be done just now; ask the GM") from None
        return self._told(change, "" if change.fresh.events or timeline.waiting else order.preview)

    def _told(self, change: Change | None, said: str = "") -> Reply:
        for listener in list(self.listeners):
            listener(change)
        return Reply(said=change.said or said if change else said)

    def _answer_in(self, line: str, seat: Seat) -> Answer | None:
        waiting = self.timeline.waiting
        return answer_in(line, waiting.questions, self.parser(seat), seat) if waiting else None

    def _parse(self, sender: Sender, line: str) -> Parsed:
        waiting, parser = self.timeline.waiting, self.parser(sender.seat)
        if not sender.selected:
            own = [parser.world.people[who] for who in sender.seat.characters if who in parser.world.people]
            holder = self.game.rules.turn(parser.world)
            actor = holder if sender.seat.is_gm or holder in own else next(iter(own), None)
            sender = sender._replace(selected=actor.name if actor else "")
        try:
            parsed = parser.parse(line, sender._replace(seated=tuple(self.timeline.seated)))
        except Refusal:
            if waiting and sender.seat.is_gm and len(line) <= limits.LINE and line[:1].isdigit():
                read_answer(waiting.questions[0], line)
            if not waiting and ((line[:1].isdigit() and looks_like_answer(line)) or means_all_the_rest(line)):
                raise Refusal(
                    "No dice are asked for now" + "; back reopens the last answer" * sender.seat.is_gm
                ) from None
            raise
        check_allowed(sender.seat, what := parsed.order.what)
        if waiting and self._must_wait(what):
            raise Refusal(_DICE_FIRST if sender.seat.is_gm else "Rolls are open; that must wait until they are in")
        return parsed

    def _must_wait(self, what: Action | requests.Request) -> bool:
        if isinstance(what, Action):
            return not (isinstance(what, Write) or what.for_later(self.world))
        if isinstance(what, requests.OpenPage):
            return what.name in ("roster", "encounters", "options")
        return isinstance(what, requests.Restore | requests.EditSheet)

    def _try(self, action: Action, seat: Seat) -> None:
        """On a copy of what the seat knows, up to the first die."""
        with suppress(Unanswered):
            perform(action, Scene(self.parser(seat).world, DicePort()), self.game)

    def _look(self, request: requests.Request, sender: Sender) -> Reply | None:
        """The requests that only read."""
        match request:
            case requests.Show(reading):
                return Reply(reading=reading())
            case requests.Find(text):
                return Reply(reading=readings.found(self._whole_log(sender.seat), text))
            case requests.Why(who, line):
                return Reply(reading=readings.why(self._whole_log(sender.seat), who, line))
            case requests.ShowOdds(what, outlook):
                if (found := outlook()) is None:
                    raise Refusal("odds takes an attack or a check, and that has no roll")
                return Reply(reading=readings.odds(what, found), odds=found.odds)
        return None

    def _carry_out(self, request: requests.Request, order: Order, sender: Sender, line: str) -> Reply:
        timeline = self.timeline
        match request:
            case requests.Plain("undo"):
                return self._told(timeline.undo())
            case requests.Plain("redo"):
                return self._told(timeline.redo())
            case requests.Plain("back"):
                return self._told(timeline.back(None if sender.seat.is_gm else sender.seat.characters))
            case requests.Plain():
                return Reply(reading=self.own_door().seats())
            case requests.Invite():
                return self.own_door().invite(request, sender, line)
            case requests.Reroll(who, purpose):
                return self._told(timeline.reroll(who, purpose))
            case requests.Keep(ruling):
                return self._told(timeline.keep(ruling))
            case requests.Restore(name):
                return self._told(timeline.restore(self._snapshot_named(name)))
            case requests.TakeSnapshot(name):
                take_snapshot(self.store, name)
                return Reply(said=f"Snapshot taken: restore {name} comes back here")
            case requests.Recap(everything):
                return Reply(reading=self._recap(everything, sender.seat))
            case requests.Remark() | requests.Show() | requests.Find() | requests.Why() | requests.ShowOdds():
                return Reply(said=order.preview)
            case _ if isinstance(request, requests.ScreenRequest):
                return Reply(request=request, said=order.preview if isinstance(request, requests.Select) else "")
        assert_never(request)

    def own_door(self) -> Door:
        if self.door is None:
            raise Refusal("Players can be let in from holmgang play, demo, run and serve")
        return self.door

    def _recap(self, everything: bool, seat: Seat) -> Reading:
        from referee.views import recap  # Not needed to start.

        told = recap.recap(self.game, self.world, self.store.log(), everything)
        path = self.store.folder.path / "recap.md"
        self.store.write_now(path, recap.as_markdown(told).encode())
        self.timeline.mark(Recapped(audience="gm"))
        return recap.as_reading(told, "" if seat.is_remote else str(path))

    def _snapshot_names(self) -> list[str]:
        return [named.label for named in self.store.folder.named()]

    def _snapshot_named(self, typed: str) -> NamedSnapshot:
        names = Vocabulary((named.label, named) for named in self.store.folder.named())
        match = names.look_up(typed.split(), whole=True)
        if match is None:
            raise Refusal(f"There is no snapshot {quoted(typed)}{suggestion(typed, [name for name, _ in names.names])}")
        if len(match.candidates) > 1:
            raise Refusal(f"{quoted(typed)} could be {listed(match.candidates.values(), 'or')}; type more of it")
        return next(iter(match.candidates))

    def preview(self, sender: Sender, line: str) -> Preview:
        """What the line would do, or why it would be refused."""
        seat, waiting = sender.seat, self.timeline.waiting
        try:
            if waiting and seat.is_gm and means_all_the_rest(line):
                return Preview("the app rolls this and the rest of this command's dice")
            if answer := self._answer_in(line, seat):
                whose = "" if answer.text == line else f"{self.parser(seat).world.people[answer.question.who].name}: "
                return Preview(whose + described(answer.question, answer.text))
            order = self._parse(sender, line.strip()).order
            action, world = order.what, self.parser(seat).world
            if not isinstance(action, Action):
                return self._request_preview(action, order.preview)
            if waiting:
                return Preview(order.preview if isinstance(action, Write) else f"For later: {order.preview}")
            if order.quick:
                self._try(action, seat)
        except Refusal as refusal:
            return Preview(str(refusal), "dim" if isinstance(refusal, Incomplete) else "warn")
        world = self.parser(seat).all_names.world if action.visitors else world
        has_odds = type(action).outlook is not Action.outlook
        return Preview(order.preview, "", (lambda: action.outlook(world, not seat.is_gm)) if has_odds else None)

    def _request_preview(self, request: requests.Request, text: str) -> Preview:
        save = self.store.save
        if request == requests.Plain("undo"):
            return Preview(f"Undo: {save.did}") if save.undo else Preview("There is nothing to undo", "warn")
        return Preview(text, "", request.outlook if isinstance(request, requests.ShowOdds) else None)

    def edit(self, did: str, change: Callable[[BaseScene], T], source: Callable[[T], Source] | None = None) -> T:
        """A change from a form, an import or the campaign file."""
        self._look_at_disk(Seat("", is_gm=True))
        result = self.timeline.edit(did, change, source)
        self._journal_seen = disk.signature(self.store.folder.journal)
        self._told(None)
        return result

    def _look_at_disk(self, seat: Seat) -> list[str]:
        """Before anything is done. It refuses if another copy's save has come, since the sender has not seen that."""
        store = self.store
        if store.lock is None:
            return []
        gone = not (store.trouble or store.folder.path.exists())
        replaced = other_copies.take_up_stranger(store)
        if not (replaced or gone or disk.signature(store.folder.journal) != self._journal_seen):
            return []
        lost = f"The folder {store.folder.path} was gone. It is written again, without its snapshots and older undo."
        notices = tell_of_trouble(store, replaced, lost * gone)
        if notices:
            notices += self.timeline.resume()
            self._told(None)
        if replaced:
            raise Refusal(f"Not run. {' '.join(notices)}" if seat.is_gm else "The campaign has just changed; try again")
        return notices

    def _take_in_file(self) -> list[str]:
        edition = self._edition
        if edition is None or self.timeline.waiting:
            return []
        from campaigns.files.file_edits import take_in

        self._edition = None

        def change(scene: BaseScene) -> tuple[Source, list[str]]:
            marks, changes = take_in(scene, self.game.sheets, edition, self.store.save.source or Source(""))
            scene.events += [Written("change", text, audience="gm") for text in changes]
            return marks, changes

        _, changes = self.edit("the changes in the campaign file", change, lambda result: result[0])
        heading = "The campaign file has changed. Wounds, fate, the clock and the campaign's name stay as played."
        return [heading, *changes, *(["undo takes this back."] if changes else []), *edition.contents.warnings]

    def close(self) -> None:
        self.store.close()
