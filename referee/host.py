"""The program's hold on the data directory: which campaign is open, and opening, making and managing them."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from campaigns.library import Library, Summary
from campaigns.opening import READ_ONLY, Access, LooksMoved, Opened, create, open_campaign, open_folder, reopen
from campaigns.saves import disk
from campaigns.saves.folder import Folder
from campaigns.saves.lock import Busy
from campaigns.translations.catalogs import language_of_locale
from engine.refusal import Refusal
from engine.world import DiceMode
from referee.demo import open_demo
from referee.language.registry import Registry
from referee.seat import AUDIENCE
from referee.seat_language import SeatLanguage
from referee.session import Session

Opener = Callable[[Access], Opened]
"""A way to open one campaign, which can be tried again with other access."""


class NotOpened(Struct, frozen=True):
    """Why a campaign was not opened, where the GM can decide to go ahead."""

    kind: Literal["busy", "moved"]
    reason: str
    opener: Opener


class SavedCampaign(Struct, frozen=True):
    """A campaign as the screens list it. Its key is the name of its folder."""

    key: str
    name: str
    game: str
    party: tuple[str, ...]
    status: str


class Host:
    """The library, and the one campaign of it that is open for writing."""

    def __init__(
        self, root: Path, games: Registry, dice: DiceMode | None = None, seed: int | None = None, locale: str = ""
    ) -> None:
        self.library = Library(root, games)
        self.games = games
        self.dice = dice
        self.seed = seed
        self._locale = locale
        self.session: Session | None = None
        self.listeners: list[Callable[[], None]] = []
        """Each is called when another campaign, or none, has become the open one."""

    @property
    def usual_language(self) -> str:
        """What a new campaign is told in, unless the GM chooses."""
        return language_of_locale(self._locale)

    def named(self, target: str) -> Opener:
        """Returns the opener for a saved campaign's name, or for the path of a campaign file."""
        return lambda access: open_campaign(self.library, target, access)

    def saved(self, key: str) -> Opener:
        return lambda access: reopen(self.library, self._folder(key), access)

    def demo(self, game: str, fresh: bool = False) -> Opener:
        return lambda access: open_demo(self.library, self.games, game, access, fresh, self.seed, self.usual_language)

    def new(self, name: str, game: str, language: str = "") -> Opener:
        from campaigns.files.campaign_file import new_world  # Not needed to start.

        language = language or self.usual_language
        return lambda access: Opened(*create(self.library, new_world(self.games, name, game, language), access))

    def last(self) -> Opener | None:
        key = self.library.setting("last")
        return self.saved(key) if key in disk.files_in(self.library.campaigns) else None

    def open(
        self, opener: Opener, take_over: bool = False, moved_file: Literal["ask", "carry on", "new"] = "ask"
    ) -> NotOpened | None:
        """Makes a campaign the open one. If that fails, whatever was open stays open."""
        self.check_saved()
        access = Access(take_over=take_over, moved_file=moved_file)
        try:
            session = Session(opener(access), self.games, self.dice, self.seed)
        except Busy as refusal:
            return NotOpened("busy", str(refusal), opener)
        except LooksMoved as refusal:
            return NotOpened("moved", str(refusal), opener)
        self.close()
        self._switch_to(session)
        return None

    def remember_as_last(self) -> None:
        self.library.remember("last", self.open_key)

    def read(self, opener: Opener) -> Session:
        """Returns a session that takes no lock and is never written."""
        return Session(opener(READ_ONLY), self.games, self.dice, self.seed)

    def close(self) -> None:
        if session := self.session:
            self._switch_to(None)
            session.close()

    def _switch_to(self, session: Session | None) -> None:
        self.session = session
        for listener in list(self.listeners):
            listener()

    @property
    def open_key(self) -> str:
        return self.session.store.folder.path.name if self.session else ""

    @property
    def trouble(self) -> str:
        """Why the open campaign is not saved; empty if it is."""
        return self.session.store.trouble if self.session else ""

    def try_saving_again(self) -> None:
        if self.session:
            self.session.store.flush()

    def check_saved(self) -> None:
        if self.trouble:
            raise Refusal(f"The open campaign is not saved ({self.trouble}); put that right first")

    def _folder(self, key: str) -> Folder:
        return Folder(self.library.campaigns / key, self.games)

    def campaigns(self) -> list[SavedCampaign]:
        return [_listed(summary) for summary in self.library.summaries()]

    def last_deleted(self) -> str:
        summary = self.library.last_deleted()
        return summary.name if summary else ""

    def take_back(self) -> str:
        """Brings back the campaign that was deleted last, and returns its key."""
        summary = self.library.last_deleted()
        return self.library.take_back(summary).path.name if summary else ""

    def rename(self, key: str, name: str) -> str:
        return self._while_closed(key, lambda: self.library.rename(self._folder(key), name), follow=True)

    def copy(self, key: str, name: str) -> str:
        return self._while_closed(key, lambda: self.library.copy(self._folder(key), name), follow=False)

    def delete(self, key: str) -> None:
        self._close_if_open(key)
        self.library.delete(self._folder(key))

    def _close_if_open(self, key: str) -> bool:
        was_open = key == self.open_key
        if was_open:
            self.check_saved()
            self.close()
        return was_open

    def _while_closed(self, key: str, change: Callable[[], Folder], follow: bool) -> str:
        """Makes a change with the campaign closed, and returns the resulting key. With `follow`, that is reopened."""
        was_open = self._close_if_open(key)
        try:
            changed = change().path.name
            if follow:
                key = changed
            return changed
        finally:
            if was_open:
                self.open(self.saved(key))
                self.remember_as_last()


def _listed(summary: Summary) -> SavedCampaign:
    return SavedCampaign(summary.folder.path.name, *summary[1:])


class Watched:
    """A campaign that another program plays, followed through its saves."""

    def __init__(self, host: Host, target: str | Opener) -> None:
        self._host = host
        if isinstance(target, str):
            target = partial(open_campaign, host.library, target, follow_file=False)
        self._opener = target
        self._seen: object = None
        self._folder_identity: os.stat_result | None = None
        self.gone = False
        self.session = self._read()
        self.language = SeatLanguage(AUDIENCE, lambda: self.session)

    def _read(self) -> Session:
        opened = self._open_same_folder() or self._opener(READ_ONLY)
        with suppress(OSError):
            self._folder_identity = opened.store.folder.path.stat()
        return Session(replace(opened, edition=None), self._host.games)

    def _open_same_folder(self) -> Opened | None:
        """Opens the folder that was read last, even if it has been renamed."""
        if self._folder_identity is None:
            return None
        for folder in self._host.library.folders():
            with suppress(OSError):
                if os.path.samestat(folder.path.stat(), self._folder_identity):
                    return open_folder(folder, READ_ONLY)
        return None

    def look(self) -> bool:
        """Reads the campaign again if it has changed, and returns whether it has."""
        # The list of campaigns too, in case the GM has yet to open this one, or renames it.
        signature = [disk.signature(path) for path in (self.session.store.folder.current, self._host.library.campaigns)]
        if signature == self._seen:
            return False
        self._seen = signature
        try:
            self.session = self._read()
            self.gone = False
        except Refusal:
            self.gone = True
        return True
