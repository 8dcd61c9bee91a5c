"""One running campaign. A seat's line goes in, the campaign is saved, and a reply comes out; or a seat's view does."""

from collections.abc import Callable, Iterator
from itertools import islice, tee
from typing import Protocol, TypeVar, assert_never

from msgspec.structs import replace

from campaigns.opening import Opened
from campaigns.saves.folder import NamedSnapshot
from campaigns.saves.journal import Step
from campaigns.saves.snapshots import take_snapshot
from campaigns.translations.catalogs import is_read_in_english
from engine.events import Event, FightEnded, Recapped, TimePassed
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import Catalog, called, say
from engine.text import clean, listed, quoted, without_host_paths
from engine.world import BaseWorld, DiceMode, Person
from referee import interruption, requests
from referee.action import Action
from referee.commands.narrating import Write
from referee.commands.taking_back import snapshots_called
from referee.disk_watch import DiskWatch
from referee.history import going_back, revising
from referee.history.timeline import Change, Timeline
from referee.language.command import Registry, Sender
from referee.parsing.parser import Parser, check_length
from referee.reply import Preview, Reply
from referee.seat import REMOTE_GM, Seat
from referee.secrecy.known import known_world
from referee.submitting.intake import Intake
from referee.submitting.previews import preview_of
from referee.views import readings
from referee.views.fight_view import FightView
from referee.views.first_names import short_names, with_short_names
from referee.views.log_view import LogView
from referee.views.suggestions import Suggestion, suggest
from referee.wording.lines import Line
from referee.wording.reading import Reading

T = TypeVar("T")

_STEPS_OF_AFTERMATH = 10


class Door(Protocol):
    """The way in for players, which the session's host provides."""

    def invite(self, request: requests.Invite, sender: Sender, line: str) -> Reply: ...

    def choose_address(self, network: bool) -> None:
        """Takes the GM's answer to `AskWhereToListen`."""

    def seats(self) -> Reading: ...

    def status(self) -> Line: ...

    def present(self) -> dict[int, bool]:
        """Returns, for each character that has a seat, whether its player is here."""


class Session:
    """One open campaign, which any number of seats send lines to and look at."""

    def __init__(self, opened: Opened, games: Registry, dice: DiceMode | None = None, seed: int | None = None) -> None:
        self.store = opened.store
        self.games = games
        self.grammar = games.grammar(self.store.save.world.rules)
        self.game = self.grammar.game
        self.timeline = Timeline(self.store, self.grammar, dice, seed)
        self.door: Door | None = None
        self.listeners: list[Callable[[Change | None], None]] = []
        """Each is called after anything has changed, with what was added to the log."""
        self.players_languages: dict[tuple[int, ...], str] = {}
        """What players have chosen for their own seats, by the characters that they play."""
        self._disk = DiskWatch(opened, self.timeline)
        self._parsed_world: BaseWorld | None = None
        self._parsers: dict[tuple[int, ...] | None, Parser] = {}
        self._catalogs: dict[tuple[Parser, str], Catalog] = {}
        self._read_revision = -1
        self._read_steps: Iterator[Step[Event]] = iter(())
        self.notices = [*opened.notices, *self.timeline.notices, *self._take_in_edits()]
        """What opening the campaign has to say."""
        if self._disk.has_edits_to_take_in:
            self.notices.append("The campaign file has changed; it is taken in once the open question is settled.")

    def close(self) -> None:
        self.store.close()

    # Looking

    @property
    def world(self) -> BaseWorld:
        return self.timeline.world

    @property
    def campaign_name(self) -> str:
        return self.world.name

    def suggestion(self, seat: Seat, selected: int | None) -> Suggestion:
        suggested = suggest(self.game, self.parser(seat).world, seat, selected, self._has_a_fight_just_ended())
        return Suggestion(self.briefly(suggested.lead, seat), tuple(map(called, suggested.commands)))

    def _has_a_fight_just_ended(self) -> bool:
        """Whether one ended in the last few steps, with no time let pass since."""
        steps = islice(self._newest_first(), _STEPS_OF_AFTERMATH) if self.world.survivors else ()
        events = (event for step in steps for event in reversed(step.events))
        return isinstance(
            next((each for each in events if isinstance(each, FightEnded | TimePassed)), None), FightEnded
        )

    def parser(self, seat: Seat) -> Parser:
        """Returns that seat's parser, which knows only as much of the world as the seat may."""
        if self._parsed_world is not self.world:
            self._parsed_world = self.world
            self._parsers = {}
            self._catalogs = {}
        key = None if seat.is_gm else seat.characters
        if key not in self._parsers:
            snapshots = self._snapshot_names if seat.is_gm else list[str]
            self._parsers[key] = Parser(known_world(self.world, self.game.rules, seat), self.grammar, snapshots)
        return self._parsers[key]

    def catalog(self, seat: Seat, language: str) -> Catalog:
        """Returns a language's catalog, with the names that this seat knows."""
        from referee.wording.kind_names import CampaignCatalog  # English never loads it.

        parser = self.parser(seat)
        if (parser, language) not in self._catalogs:
            self._catalogs[parser, language] = CampaignCatalog(language, self.game.sheets, self.world, parser.world)
        return self._catalogs[parser, language]

    def view(self, seat: Seat, singled_out: int | str | None = None) -> FightView:
        """Returns how things stand. `singled_out` keeps a row of its own even if its kind is folded."""
        questions = self.timeline.waiting.questions if self.timeline.waiting else []
        present = self.door.present() if self.door else {}
        known = self.parser(seat).world
        return FightView(self.game, self.world, known, seat, questions, self.rolls_own, present, singled_out)

    def log(self, seat: Seat, earlier: LogView | None = None) -> LogView:
        steps = self._newest_first()
        return LogView(self.game, self.world, seat, steps, keeps=True, earlier=earlier, short_names=self._names(seat))

    def _names(self, seat: Seat) -> dict[str, str]:
        return short_names(self.parser(seat).world.cast())

    def briefly(self, text: str, seat: Seat) -> str:
        """Returns a text for one row of that seat's screen, with names as it calls them and very long ones cut."""
        return called(with_short_names(text, self._names(seat)))

    def _whole_log(self, seat: Seat) -> LogView:
        """Returns the log for reading far back, which is not worth keeping in memory."""
        return LogView(self.game, self.world, seat, self.store.log(), keeps=False)

    def _newest_first(self) -> Iterator[Step[Event]]:
        """Returns the log's steps. The journal's tail is read once a save, however many seats look at it."""
        if self._read_revision != self.store.save.revision:
            self._read_revision = self.store.save.revision
            self._read_steps = self.store.log()
        self._read_steps, lent = tee(self._read_steps)
        return lent

    def rolls_own(self, person: Person) -> bool:
        """Whether a player decides for them, so that Enter must not."""
        return (self.timeline.dice or person.dice) == "table" or person.id in self.timeline.seated

    def preview(self, sender: Sender, line: str) -> Preview:
        """Returns what the line would do, or why it would be refused."""
        return preview_of(self._intake(sender), line)

    def _intake(self, sender: Sender) -> Intake:
        return Intake(self.timeline, self.parser(sender.seat), sender)

    # Doing what a line says

    def submit(self, sender: Sender, line: str, length: int = 0) -> Reply:
        """Does what the line says. `length` is that of the whole line, where only its start has been kept."""
        try:
            check_length(line, length)
            warnings = self._look_at_disk(sender.seat)
            reply = self._submit(sender, clean(line).strip())
        except Refusal as refusal:
            return Reply(error=self._without_paths(called(str(refusal)), sender.seat))
        finally:
            self._disk.note_own_writing()
        notices = [*warnings, *self._take_in_edits()] if sender.seat.is_gm else []
        said = " ".join([called(reply.said), *notices]).strip()
        return replace(reply, said=self._without_paths(said, sender.seat))

    def _without_paths(self, text: str, seat: Seat) -> str:
        return without_host_paths(text, str(self.store.folder.path.parent)) if seat.is_remote else text

    def _submit(self, sender: Sender, line: str) -> Reply:
        seat = sender.seat
        intake = self._intake(sender)
        if waiting := self.timeline.waiting:
            if intake.leaves_the_rest_to_the_app(line):
                return self._announce(self.timeline.roll_the_rest(waiting))
            if answer := intake.answer_in(line):
                return self._announce(self.timeline.answer(waiting, answer.question, answer.text, seat.name))
        order, in_full, _ = intake.parse(line)
        if isinstance(order.what, Action):
            command = in_full.replace('"', "") if is_read_in_english() else line
            return self._act(order.what, order.preview, intake, did=order.label or command)
        with interruption.allowed():
            reply = self._look_up(order.what, seat)
        return reply or self._carry_out(order.what, order.preview, sender, line)

    def _act(self, action: Action, preview: str, intake: Intake, did: str) -> Reply:
        seat = intake.seat
        timeline = self.timeline
        waiting = timeline.waiting
        if waiting and isinstance(action, Write):
            return self._announce(timeline.write_meanwhile(waiting, action.event()))
        if isinstance(action, Write) and not seat.is_gm:  # Table talk must not stand between the GM and undo.
            return self._announce(timeline.mark(action.event(), seat.name))
        if waiting and (plan := action.for_later(self.world)):
            self._announce(timeline.keep_for_later(waiting, plan, seat.name, did if is_read_in_english() else preview))
            return Reply(said=say("Kept until the rolls are in: {plan}", plan=preview))
        if not seat.is_gm:
            intake.try_out(action)
        try:
            change = timeline.begin(action, seat.name, did)
        except Refusal:
            if seat.is_gm:
                raise
            # It went through on what the player knows, so the reason is something that they do not.
            raise Refusal(say("That cannot be done just now; ask the GM")) from None
        reply = self._announce(change)
        speaks_for_itself = change.fresh.events or timeline.waiting
        return reply if speaks_for_itself else Reply(said=preview)

    def _announce(self, change: Change | None) -> Reply:
        """Tells the listeners of a change, and returns the reply to whoever made it."""
        for listener in list(self.listeners):
            listener(change)
        return Reply(said=change.said if change else "")

    def _look_up(self, request: requests.Request, seat: Seat) -> Reply | None:
        """Answers a request that only reads. For any other, it returns None."""
        match request:
            case requests.Show(reading):
                return Reply(reading=reading())
            case requests.Find(text):
                return Reply(reading=readings.found(self._whole_log(seat), text))
            case requests.Why(who, line):
                return Reply(reading=readings.why(self._whole_log(seat), who, line))
            case requests.ShowOdds(what, work_out):
                outlook = work_out()
                if outlook is None:
                    raise Refusal(say("odds takes an attack or a check, and that has no roll"))
                return Reply(reading=readings.odds(called(what), outlook), odds=outlook.odds)
        return None

    def _carry_out(self, request: requests.Request, preview: str, sender: Sender, line: str) -> Reply:
        timeline = self.timeline
        match request:
            case requests.Plain("undo"):
                return self._announce(going_back.undo(timeline))
            case requests.Plain("redo"):
                return self._announce(going_back.redo(timeline))
            case requests.Plain("back") if sender.seat.is_gm:
                return self._announce(revising.back(timeline))
            case requests.Plain("back"):
                return self._announce(revising.back_by_a_player(timeline, sender.seat.characters))
            case requests.Plain():
                return Reply(reading=self.own_door().seats())
            case requests.Invite():
                return self.own_door().invite(request, sender, line)
            case requests.Reroll(who, purpose):
                return self._announce(revising.reroll(timeline, who, purpose))
            case requests.Lucky(who):
                return self._announce(revising.lucky(timeline, who))
            case requests.Keep(ruling):
                return self._announce(revising.keep(timeline, ruling))
            case requests.Restore(name):
                return self._announce(going_back.restore(timeline, self._snapshot_named(name)))
            case requests.TakeSnapshot(name):
                take_snapshot(self.store, name)
                return Reply(said=say("Snapshot taken: restore {name} comes back here", name=name))
            case requests.Recap(everything):
                return Reply(reading=self._recap(everything, sender.seat))
            case requests.Measure(text, result):
                return Reply(said=text, result=result)
            case requests.Remark() | requests.Show() | requests.Find() | requests.Why() | requests.ShowOdds():
                return Reply(said=preview)
            case requests.Select() | requests.ReadIn():
                return Reply(request=request, said=preview)
            case _ if isinstance(request, requests.ScreenRequest):
                return Reply(request=request)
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
        snapshots = self.store.folder.named()
        meant = [snapshots[position] for position in snapshots_called(typed, [each.label for each in snapshots])]
        if len(meant) > 1:
            choices = listed([each.label for each in meant], "or")
            raise Refusal(say("{typed} could be {choices}; type more of it", typed=quoted(typed), choices=choices))
        return meant[0]

    def edit(self, did: str, change: Callable[[BaseScene], T]) -> T:
        """Makes a change from a form or an import, as one step of undo."""
        self._look_at_disk(REMOTE_GM)
        result = self.timeline.edit(did, change)
        self._disk.note_own_writing()
        self._announce(None)
        return result

    def _look_at_disk(self, seat: Seat) -> list[str]:
        """Returns any warnings. It refuses if another copy's save has come, since the sender has not seen that."""
        notices, replaced = self._disk.look()
        if notices:
            self._announce(None)
        if replaced and seat.is_gm:
            raise Refusal(f"Not run. {' '.join(notices)}")
        if replaced:
            raise Refusal(say("The campaign has just changed; try again"))
        return notices

    def _take_in_edits(self) -> list[str]:
        notices = self._disk.take_in_edits()
        if notices:
            self._announce(None)
        return notices
