"""One running campaign. A seat's line goes in, the campaign is saved, and a reply comes out; or a seat's view does."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, tee
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from campaigns.opening import Opened
from campaigns.saves.journal import Step
from engine.events import Event, FightEnded, TimePassed
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import Catalog, called, say
from engine.text import clean, without_host_paths
from engine.world import BaseWorld, DiceMode, Person
from referee.disk_watch import DiskWatch
from referee.history.timeline import Change, Timeline
from referee.language.line_length import check_length
from referee.language.registry import Registry
from referee.reply import Preview, Reply
from referee.seat import GM, REMOTE_GM, Seat, Sender
from referee.secrecy.known import known_world
from referee.submitting.door import Door
from referee.views.fight_view import FightView
from referee.views.first_names import short_names, with_short_names
from referee.views.log_view import LogView
from referee.views.suggestions import Suggestion, suggest

if TYPE_CHECKING:
    from referee.language.command import Grammar
    from referee.parsing.parser import Parser
    from referee.submitting.clerk import Clerk

T = TypeVar("T")

_STEPS_OF_AFTERMATH = 10


class _Knowledge(Struct):
    """The world as one seat knows it, with what has been made of that so far."""

    world: BaseWorld
    parser: "Parser | None" = None
    catalogs: dict[str, Catalog] = {}


class Session:
    """One open campaign, which any number of seats send lines to and look at."""

    def __init__(self, opened: Opened, games: Registry, dice: DiceMode | None = None, seed: int | None = None) -> None:
        self.store = opened.store
        self.games = games
        self.timeline = Timeline(self.store, games, dice, seed)
        self.game = self.timeline.game
        self.door: Door | None = None
        self.listeners: list[Callable[[Change | None], None]] = []
        """Each is called after anything has changed, with what was added to the log."""
        self.players_languages: dict[tuple[int, ...], str] = {}
        """What players have chosen for their own seats, by the characters that they play."""
        self._disk = DiskWatch(opened, self.timeline)
        self._known_of: BaseWorld | None = None
        self._knowledge: dict[tuple[int, ...] | None, _Knowledge] = {}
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
        suggested = suggest(self.game, self.known(seat), seat, selected, self._has_a_fight_just_ended())
        return Suggestion(self.briefly(suggested.lead, seat), tuple(map(called, suggested.commands)))

    def _has_a_fight_just_ended(self) -> bool:
        """Whether one ended in the last few steps, with no time let pass since."""
        steps = islice(self._newest_first(), _STEPS_OF_AFTERMATH) if self.world.survivors else ()
        events = (event for step in steps for event in reversed(step.events))
        return isinstance(
            next((each for each in events if isinstance(each, FightEnded | TimePassed)), None), FightEnded
        )

    def known(self, seat: Seat) -> BaseWorld:
        """Returns as much of the world as that seat may know."""
        return self._knowledge_of(seat).world

    def _knowledge_of(self, seat: Seat) -> _Knowledge:
        if self._known_of is not self.world:
            self._known_of = self.world
            self._knowledge = {}
        key = None if seat.is_gm else seat.characters
        if key not in self._knowledge:
            self._knowledge[key] = _Knowledge(known_world(self.world, self.game.rules, seat))
        return self._knowledge[key]

    def parser(self, seat: Seat) -> "Parser":
        """Returns that seat's parser, which knows only as much of the world as the seat may."""
        from referee.parsing.parser import Parser

        known = self._knowledge_of(seat)
        if known.parser is None:
            snapshots = self._snapshot_names if seat.is_gm else list[str]
            known.parser = Parser(known.world, self.grammar, snapshots)
        return known.parser

    def catalog(self, seat: Seat, language: str) -> Catalog:
        """Returns a language's catalog, with the names that this seat knows."""
        from referee.wording.kind_names import CampaignCatalog  # English never loads it.

        known = self._knowledge_of(seat)
        if language not in known.catalogs:
            known.catalogs[language] = CampaignCatalog(language, self.game.sheets, self.world, known.world)
        return known.catalogs[language]

    def view(self, seat: Seat, singled_out: int | str | None = None) -> FightView:
        """Returns how things stand. `singled_out` keeps a row of its own even if its kind is folded."""
        questions = self.timeline.waiting.questions if self.timeline.waiting else []
        present = self.door.present() if self.door else {}
        known = self.known(seat)
        return FightView(self.game, self.world, known, seat, questions, self.rolls_own, present, singled_out)

    def log(self, seat: Seat, earlier: LogView | None = None) -> LogView:
        steps = self._newest_first()
        return LogView(self.game, self.world, seat, steps, keeps=True, earlier=earlier, short_names=self._names(seat))

    def _names(self, seat: Seat) -> dict[str, str]:
        return short_names(self.known(seat).cast())

    def briefly(self, text: str, seat: Seat) -> str:
        """Returns a text for one row of that seat's screen, with names as it calls them and very long ones cut."""
        return called(with_short_names(text, self._names(seat)))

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

    # Doing what a line says. All that it takes is loaded at the first line, or by `get_ready`.

    @property
    def grammar(self) -> "Grammar":
        return self.timeline.grammar

    @cached_property
    def _clerk(self) -> "Clerk":
        from referee.submitting.clerk import Clerk

        return Clerk(self.timeline, self._announce, self.own_door)

    def get_ready(self) -> None:
        """Loads what lines take, so that the first key need not wait for it."""
        self.preview(Sender(GM), "")

    def preview(self, sender: Sender, line: str) -> Preview:
        """Returns what the line would do, or why it would be refused."""
        return self._clerk.preview(self.parser(sender.seat), sender, line)

    def submit(self, sender: Sender, line: str, length: int = 0) -> Reply:
        """Does what the line says. `length` is that of the whole line, where only its start has been kept."""
        try:
            check_length(line, length)
            warnings = self._look_at_disk(sender.seat)
            reply = self._clerk.submit(self.parser(sender.seat), sender, clean(line).strip())
        except Refusal as refusal:
            return Reply(error=self._without_paths(called(str(refusal)), sender.seat))
        finally:
            self._disk.note_own_writing()
        notices = [*warnings, *self._take_in_edits()] if sender.seat.is_gm else []
        said = " ".join([called(reply.said), *notices]).strip()
        return replace(reply, said=self._without_paths(said, sender.seat))

    def _without_paths(self, text: str, seat: Seat) -> str:
        return without_host_paths(text, str(self.store.folder.path.parent)) if seat.is_remote else text

    def _announce(self, change: Change | None) -> Reply:
        """Tells the listeners of a change, and returns the reply to whoever made it."""
        for listener in list(self.listeners):
            listener(change)
        return Reply(said=change.said if change else "")

    def own_door(self) -> Door:
        if self.door is None:
            raise Refusal("Players can be let in from holmgang play, demo, run and serve")
        return self.door

    def _snapshot_names(self) -> list[str]:
        return [named.label for named in self.store.folder.named()]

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
