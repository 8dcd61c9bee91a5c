"""The language that one login reads in."""

from collections.abc import Callable

from campaigns.translations.catalogs import catalog_of
from engine.speech import NAMES
from engine.world import ENGLISH
from referee.seat import Seat
from referee.session import Session


class SeatLanguage:
    """A catalog that follows a seat's own choice, or else whichever campaign is open."""

    def __init__(self, seat: Seat, session: Callable[[], Session | None]) -> None:
        self._seat = seat
        self._session = session
        self._chosen = ""

    @property
    def code(self) -> str:
        session = self._session()
        if self._chosen or session is None:
            return self._chosen or ENGLISH
        return session.players_languages.get(self._seat.characters) or session.world.language

    def choose(self, language: str) -> None:
        """Takes a seat's own choice. A player's outlasts a dropped link, but each of the audience chooses alone."""
        self._chosen = language
        session = self._session()
        if session and self._seat.characters:
            session.players_languages[self._seat.characters] = language

    def gettext(self, message: str, /) -> str:
        return catalog_of(self.code).gettext(message)

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return catalog_of(self.code).ngettext(singular, plural, count)

    def pgettext(self, context: str, message: str, /) -> str:
        language = self.code
        session = self._session()
        if session and context == NAMES and language != ENGLISH:
            return session.catalog(self._seat, language).pgettext(context, message)
        return catalog_of(language).pgettext(context, message)
