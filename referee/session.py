"""One running campaign: a line goes in, the campaign is saved, and a reply comes out."""

from typing import Any, NamedTuple

from campaigns.files import file_edits
from campaigns.opening import Opened
from campaigns.saves.folder import NamedSnapshot
from campaigns.saves.save import Source
from campaigns.saves.snapshots import take_snapshot
from engine import limits
from engine.dice import DiceNeeded, PlainDice, Purchase, Request
from engine.fight import lifecycle
from engine.refusal import Refusal
from engine.scene import AnyScene, Scene
from engine.text import clean, counted, listed, quoted, suggestion
from engine.world import AnyWorld, Person
from referee.commands.fight import proposal
from referee.game import Step
from referee.language.command import Control, Deed
from referee.language.reader import Incomplete
from referee.language.vocabulary import Vocabulary
from referee.parsing.parser import Parser
from referee.questions.answers import looks_like_answer, means_all_the_rest, read_answer
from referee.reply import Reply
from referee.timeline import DiceMode, Timeline
from referee.views import readings
from referee.wording.narrator import namer

_WAIT_FOR_THE_ANSWER = ("restore", "edit", "roster", "encounters", "options")


class Preview(NamedTuple):
    text: str
    tone: str = ""
    deed: Deed | None = None
    """For its odds, which take longer."""


class Session:
    def __init__(self, opened: Opened, dice: DiceMode = None, seed: int | None = None) -> None:
        self.store = opened.store
        self.timeline = Timeline(self.store, dice, seed)
        self.game = self.timeline.game
        self._edition = opened.edition
        self._parser = Parser(self.world, self._snapshot_names)
        self.notices = [*opened.notices, *self.timeline.notices, *self._take_in_file()]
        """What opening the campaign has to say."""
        if self._edition:
            self.notices.append("The campaign file has changed; it is taken in once the open question is settled.")

    @property
    def world(self) -> AnyWorld:
        return self.timeline.world

    @property
    def parser(self) -> Parser:
        if self._parser.world is not self.world:
            self._parser = Parser(self.world, self._snapshot_names)
        return self._parser

    @property
    def request(self) -> Request | None:
        return self.timeline.waiting.request if self.timeline.waiting else None

    def question(self) -> str:
        waiting = self.timeline.waiting
        if not (waiting and waiting.request):
            return ""
        request, name = waiting.request, namer(waiting.scene)
        against = f" against {request.target}" if request.target is not None else ""
        return f"{name(request.who)}, roll {request.count}d{against}: {self.game.wording.question(request, name)}"

    def _take_in_file(self) -> list[str]:
        edition = self._edition
        if edition is None or self.timeline.waiting:
            return []
        self._edition = None

        def take_in(scene: AnyScene) -> tuple[Source, list[str]]:
            known = self.store.save.source or Source("")
            marks, changes = file_edits.take_in(scene, edition.world, edition.fingerprint, known)
            for change in changes:
                scene.note("told", text=change)
            return marks, changes

        _, changes = self.timeline.edit("the changes in the campaign file", take_in, lambda result: result[0])
        heading = "The campaign file has changed. Wounds, fate, the clock and the campaign's name stay as played."
        return [heading, *changes, *(["undo takes this back."] if changes else []), *edition.warnings]

    def rolls_own(self, person: Person) -> bool:
        return (self.timeline.dice or person.dice) == "table"

    def next_step(self) -> Step:
        world, rules = self.world, self.game.rules
        if self.request or world.fight is None:
            return Step("", "")
        if lifecycle.is_decided(world, rules):
            sides = lifecycle.standing_sides(world, rules)
            return Step("end", f"end the fight: {f'only {sides.pop()}' if sides else 'nobody'} left standing", True)
        if pairs := lifecycle.next_foes(world, rules):
            return Step("retarget", f"new target: {proposal(pairs)}")
        return self.game.panes.next_step(world, self.rolls_own)

    def submit(self, line: str, selected: str | None = None) -> Reply:
        """With no selection given, whoever has the turn acts."""
        try:
            reply = self._submit(clean(line[: limits.LINE * 10]).strip(), selected)
        except Refusal as refusal:
            return Reply(error=str(refusal))
        changes = self._take_in_file()
        return reply._replace(said=" ".join([reply.said, *changes]).strip()) if changes else reply

    def _submit(self, line: str, selected: str | None) -> Reply:
        waiting = self.timeline.waiting
        if waiting and means_all_the_rest(line):
            return self.timeline.roll_the_rest(waiting)
        if waiting and len(line) <= limits.LINE and looks_like_answer(line):
            return self.timeline.answer(waiting, line)
        order, in_full = self._parse(line, selected)
        return self.timeline.begin(order, in_full) if isinstance(order, Deed) else self._control(order)

    def _parse(self, line: str, selected: str | None) -> tuple[Deed | Control, str]:
        if selected is None:
            holder = self.game.rules.turn(self.world)
            selected = holder.name if holder else ""
        request = self.request
        try:
            order, in_full = self.parser.parse(line, selected)
        except Refusal:
            if request and len(line) <= limits.LINE and line[:1].isdigit():
                read_answer(request, line)
            if not request and line[:1].isdigit() and looks_like_answer(line):
                raise Refusal("No dice are asked for now; back reopens the last answer") from None
            raise
        if request and (isinstance(order, Deed) or order.name in _WAIT_FOR_THE_ANSWER):
            raise Refusal("Dice first: answer, or r lets the app roll (r all: the rest), or undo")
        return order, in_full

    def _control(self, control: Control) -> Reply:
        timeline, argument = self.timeline, control.argument
        match control.name:
            case "undo":
                return timeline.undo()
            case "redo":
                return timeline.redo()
            case "back":
                return timeline.back()
            case "reroll":
                return timeline.reroll(*argument)
            case "keep":
                return timeline.keep(argument)
            case "restore":
                return timeline.restore(self._snapshot_named(argument))
            case "snapshot":
                take_snapshot(self.store, argument)
                return Reply(said=f"Snapshot taken: restore {argument} comes back here")
            case "recap":
                from campaigns.files.exporting import write_recap  # Not needed to start.

                return Reply(page=readings.recap_written(str(write_recap(self.store)), self.world.name))
            case "find":
                return Reply(page=readings.found(self.store.log(), argument))
            case "odds":
                outlook = argument.outlook()
                if outlook is None:
                    raise Refusal("That takes no roll, so it has no odds")
                return Reply(page=readings.odds(argument.preview, outlook), odds=outlook.odds)
        return Reply(control=control)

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

    def preview(self, line: str, selected: str) -> Preview:
        """What the line would do, or why it would be refused. It is tried on a copy, up to its first die."""
        try:
            if self.request and means_all_the_rest(line):
                return Preview("the app rolls this and the rest of this command's dice")
            if self.request and looks_like_answer(line):
                return Preview(_answer_preview(self.request, line))
            order, _ = self._parse(line.strip(), selected)
            if isinstance(order, Control):
                return self._control_preview(order)
            if order.quick:
                order.run(Scene(self.world, PlainDice()))
        except DiceNeeded:
            pass
        except Refusal as refusal:
            return Preview(str(refusal), "dim" if isinstance(refusal, Incomplete) else "warn")
        assert isinstance(order, Deed)
        return Preview(order.preview, "", order)

    def _control_preview(self, control: Control) -> Preview:
        save = self.store.save
        if control.name == "undo":
            return Preview(f"Undo: {save.did}") if save.undo else Preview("There is nothing to undo", "warn")
        deed: Any = control.argument if control.name == "odds" else None
        return Preview(control.preview, "", deed)

    def close(self) -> None:
        self.store.close()


def _answer_preview(request: Request, line: str) -> str:
    answer = read_answer(request, line)
    if answer is None:
        return "the app rolls"
    if isinstance(answer, Purchase):
        return f"spend {counted(answer.points, 'fate point')}"
    if request.reading == "sixes":
        return f"{counted(answer.sixes, 'six', 'sixes')}, {counted(answer.ones, 'one')}"
    return " and ".join(answer.faces) if request.reading == "faces" else f"total {answer.total}"
