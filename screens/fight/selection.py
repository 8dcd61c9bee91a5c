"""Who is selected, which follows the turn, and whose body is shown."""

from referee.seat import Seat
from referee.session import Session
from referee.views.fight_view import FightView, Row


class Selection:
    """It also keeps the view, since a folded kind gives the selected one a row of their own."""

    def __init__(self, session: Session, seat: Seat) -> None:
        self._session, self._seat = session, seat
        self._chosen: int | str | None = next(iter(seat.characters), None)
        self._followed: int | None = None
        self._view: FightView | None = None
        self._moved_by_hand = False

    def campaign_changed(self) -> None:
        self._view, self._moved_by_hand = None, False

    @property
    def view(self) -> FightView:
        if self._view is None:
            view = self._session.view(self._seat)
            due = [ask.who for ask in view.asks if ask.mine] + [t.who for t in view.turns if t.status == "now"]
            now = next((who for who in due if who > 0 and (self._seat.is_gm or who in self._seat.characters)), None)
            if now and now != self._followed:
                self._chosen = now
            self._followed = now
            self._view = self._session.view(self._seat, now) if now and self._chosen == now else view
        return self._view

    @property
    def row(self) -> Row | None:
        rows, chosen = self.view.rows, self._chosen
        found = next((row for row in rows if row.key == chosen), None)
        first = rows[0] if rows and self._seat.is_gm else None
        return found or next((row for row in rows if chosen in row.ids), first)

    @property
    def actor(self) -> Row | None:
        """Who acts when a line names nobody. A player may look at anyone, but acts only as their own."""
        row, own = self.row, self._seat.characters
        if self._seat.is_gm or (row and row.key in own):
            return row
        return next((row for row in self.view.rows if row.key in own), None)

    def choose(self, who: int) -> None:
        self._chosen, self._moved_by_hand = who, True
        self._view = self._session.view(self._seat, who)

    def move(self, step: int) -> None:
        if rows := self.view.rows:
            self._chosen = rows[(rows.index(self.row) + step) % len(rows) if self.row else 0].key
            self._moved_by_hand = True

    def shown(self, hit: tuple[int, ...]) -> int | None:
        """Whoever was just hit, until the selection is moved. A player's own body comes first."""
        row, actor = self.row, self.actor
        chosen, own = row.ids[:1] if row else (), actor.ids[:1] if actor else ()
        order = (*chosen, *own) if self._moved_by_hand else (*own, *hit) if self._seat.characters else (*hit, *chosen)
        return next(filter(self.view.name_of, order), None)
