"""Who is selected, which follows the turn, and whose body is shown."""

from referee.seat import Seat
from referee.session import Session
from referee.views.fight_view import FightView
from referee.views.rows import Row


def _first_in(row: Row | None) -> tuple[int, ...]:
    return row.ids[:1] if row else ()


class Selection:
    """One seat's selected row. It keeps the view too, since a folded kind gives the selected one a row."""

    def __init__(self, session: Session, seat: Seat) -> None:
        self._session = session
        self._seat = seat
        self._chosen: int | str | None = next(iter(seat.characters), None)
        self._followed: int | None = None
        self._view: FightView | None = None
        self._moved_by_hand = False

    def campaign_changed(self) -> None:
        self._view = None
        self._moved_by_hand = False

    @property
    def view(self) -> FightView:
        if self._view is None:
            view = self._session.view(self._seat)
            due = self._whose_turn(view)
            if due and due != self._followed:
                self._chosen = due
            self._followed = due
            self._view = self._session.view(self._seat, due) if due and self._chosen == due else view
        return self._view

    def _whose_turn(self, view: FightView) -> int | None:
        """Returns the first of this seat's people who is asked for dice, or else who acts now."""
        asked = [ask.who for ask in view.asks if ask.mine]
        acting = [turn.who for turn in view.turns if turn.status == "now"]
        for who in (*asked, *acting):
            is_a_person = who > 0  # And not a bare pool, or a kind that only visits.
            if is_a_person and (self._seat.is_gm or who in self._seat.characters):
                return who
        return None

    @property
    def row(self) -> Row | None:
        """The chosen row, or the folded one that they are in. The GM always has one, if there is any."""
        rows = self.view.rows
        own_row = next((row for row in rows if row.key == self._chosen), None)
        first = rows[0] if rows and self._seat.is_gm else None
        return own_row or next((row for row in rows if self._chosen in row.ids), first)

    @property
    def actor(self) -> Row | None:
        """Who acts when a line names nobody. A player may look at anyone, but acts only as their own."""
        row = self.row
        own = self._seat.characters
        if self._seat.is_gm or (row and row.key in own):
            return row
        return next((row for row in self.view.rows if row.key in own), None)

    def choose(self, who: int) -> None:
        self._chosen = who
        self._moved_by_hand = True
        self._view = self._session.view(self._seat, who)

    def move(self, step: int) -> None:
        if rows := self.view.rows:
            position = rows.index(self.row) + step if self.row else 0
            self._chosen = rows[position % len(rows)].key
            self._moved_by_hand = True

    def shown(self, hit: tuple[int, ...]) -> int | None:
        """Returns whose body to draw: whoever was just hit, until the selection moves. A player's own comes first."""
        chosen = _first_in(self.row)
        own = _first_in(self.actor)
        if self._moved_by_hand:
            order = (*chosen, *own)
        elif self._seat.characters:
            order = (*own, *hit)
        else:
            order = (*hit, *chosen)
        return next(filter(self.view.name_of, order), None)
