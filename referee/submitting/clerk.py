"""Doing what a line says: taking an answer, running an action or carrying out a request."""

from collections.abc import Callable
from typing import assert_never

from campaigns.saves.folder import NamedSnapshot
from campaigns.saves.snapshots import take_snapshot
from campaigns.translations.catalogs import is_read_in_english
from engine.events import Recapped
from engine.refusal import Refusal
from engine.speech import called, say
from engine.text import listed, quoted
from referee import interruption, requests
from referee.action import Action
from referee.commands.narrating import Write
from referee.commands.taking_back import snapshots_called
from referee.history import going_back, revising
from referee.history.timeline import Change, Timeline
from referee.parsing.parser import Parser
from referee.reply import Preview, Reply
from referee.seat import Seat, Sender
from referee.submitting.door import Door
from referee.submitting.intake import Intake
from referee.submitting.previews import preview_of
from referee.views import readings
from referee.views.log_view import LogView
from referee.wording.reading import Reading


class Clerk:
    """Carries out the lines of one campaign."""

    def __init__(
        self, timeline: Timeline, announce: Callable[[Change | None], Reply], door: Callable[[], Door]
    ) -> None:
        """`announce` tells everyone of a change, and returns the reply to whoever made it."""
        self._timeline = timeline
        self._announce = announce
        self._door = door

    def preview(self, parser: Parser, sender: Sender, line: str) -> Preview:
        return preview_of(Intake(self._timeline, parser, sender), line)

    def submit(self, parser: Parser, sender: Sender, line: str) -> Reply:
        seat = sender.seat
        intake = Intake(self._timeline, parser, sender)
        if waiting := self._timeline.waiting:
            if intake.leaves_the_rest_to_the_app(line):
                return self._announce(self._timeline.roll_the_rest(waiting))
            if answer := intake.answer_in(line):
                return self._announce(self._timeline.answer(waiting, answer.question, answer.text, seat.name))
        order, in_full, _ = intake.parse(line)
        if isinstance(order.what, Action):
            command = in_full.replace('"', "") if is_read_in_english() else line
            return self._act(order.what, order.preview, intake, did=order.label or command)
        with interruption.allowed():
            reply = self._look_up(order.what, seat)
        return reply or self._carry_out(order.what, order.preview, sender, line)

    def _act(self, action: Action, preview: str, intake: Intake, did: str) -> Reply:
        seat = intake.seat
        timeline = self._timeline
        waiting = timeline.waiting
        if waiting and isinstance(action, Write):
            return self._announce(timeline.write_meanwhile(waiting, action.event()))
        if isinstance(action, Write) and not seat.is_gm:  # Table talk must not stand between the GM and undo.
            return self._announce(timeline.mark(action.event(), seat.name))
        if waiting and (plan := action.for_later(self._timeline.world)):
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
        timeline = self._timeline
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
                return Reply(reading=self._door().seats())
            case requests.Invite():
                return self._door().invite(request, sender, line)
            case requests.Reroll(who, purpose):
                return self._announce(revising.reroll(timeline, who, purpose))
            case requests.Lucky(who):
                return self._announce(revising.lucky(timeline, who))
            case requests.Keep(ruling):
                return self._announce(revising.keep(timeline, ruling))
            case requests.Restore(name):
                return self._announce(going_back.restore(timeline, self._snapshot_named(name)))
            case requests.TakeSnapshot(name):
                take_snapshot(self._timeline.store, name)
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

    def _recap(self, everything: bool, seat: Seat) -> Reading:
        from referee.views import recap  # Not needed to start.

        told = recap.recap(self._timeline.game, self._timeline.world, self._timeline.store.log(), everything)
        path = self._timeline.store.folder.path / "recap.md"
        self._timeline.store.write_now(path, recap.as_markdown(told).encode())
        self._timeline.mark(Recapped(audience="gm"))
        return recap.as_reading(told, "" if seat.is_remote else str(path))

    def _snapshot_named(self, typed: str) -> NamedSnapshot:
        snapshots = self._timeline.store.folder.named()
        meant = [snapshots[position] for position in snapshots_called(typed, [each.label for each in snapshots])]
        if len(meant) > 1:
            choices = listed([each.label for each in meant], "or")
            raise Refusal(say("{typed} could be {choices}; type more of it", typed=quoted(typed), choices=choices))
        return meant[0]

    def _whole_log(self, seat: Seat) -> LogView:
        """Returns the log for reading far back, which is not worth keeping in memory."""
        return LogView(self._timeline.game, self._timeline.world, seat, self._timeline.store.log(), keeps=False)
