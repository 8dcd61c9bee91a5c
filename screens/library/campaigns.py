"""Choosing a campaign."""

from engine.text import listed
from referee.host import SavedCampaign
from referee.preparing import subjects
from referee.wording.lines import Line
from screens.toolkit.cells import sized
from screens.toolkit.choice import Keys
from screens.toolkit.form import FormPage
from screens.toolkit.listing import ListPage
from screens.toolkit.page import BaseShell

_NEW = "new"


class CampaignsPage(ListPage[SavedCampaign | str]):
    """Saved campaigns, then a demo for each game, then a new one."""

    title = "Campaigns"
    purpose = "Your campaigns. Each is saved as you play."
    needs_campaign = False

    def __init__(self, shell: BaseShell) -> None:
        super().__init__(shell)
        self._host = shell.host
        self._look()

    def _look(self, at: str = "") -> None:
        """Reads the library again, and moves to the campaign with the key `at`."""
        self._saved = self._host.campaigns()
        self._deleted = self._host.last_deleted()
        self.index = next((index for index, saved in enumerate(self._saved) if saved.key == at), self.index)

    def entries(self) -> list[SavedCampaign | str]:
        return [*self._saved, *self._host.games.titles, _NEW]

    def row(self, entry: SavedCampaign | str, width: int) -> Line:
        if entry == _NEW:
            return [(sized("New campaign", 27), "accent")]
        if isinstance(entry, str):
            title, about = self._host.games.titles[entry]
            return [(sized(f"Demo: {title}", 27), "accent"), (f" {about}", "dim")]
        game = sized(entry.game, max(len(saved.game) for saved in self._saved))
        status = sized(entry.status, max(len(saved.status) for saved in self._saved))
        return [(sized(entry.name, 27), ""), (f" {game}  {status}  ", ""), (listed(entry.party), "dim")]

    def about(self, entry: SavedCampaign | str) -> str:
        if isinstance(entry, str):
            return "Start from nothing, in any of the games" if entry == _NEW else "A ready fight; Enter alone plays it"
        return "This one is open" if entry.key == self._host.open_key else ""

    def keys(self, entry: SavedCampaign | str | None) -> Keys:
        host = self._host
        keys: Keys = {"enter": ("open", lambda: self._open(entry)), "n": ("new", self._new)}
        if isinstance(entry, SavedCampaign):

            def rename(name: str) -> None:
                self._look(host.rename(entry.key, name))

            def copy(name: str) -> None:
                self._look(host.copy(entry.key, name))

            keys["r"] = ("rename", lambda: self.ask(f"A new name for {entry.name}?", rename, entry.name))
            keys["c"] = ("copy", lambda: self.ask("A name for the copy?", copy, host.library.free_name(entry.name)))
            keys["d"] = ("delete", lambda: self._delete(entry))
        if self._deleted:
            keys["u"] = (f"undelete {sized(self._deleted, 20).strip()}", self._undelete)
            keys["ctrl+z"] = ("", self._undelete)
        return keys

    def _undelete(self) -> None:
        self._look(self._host.take_back())

    def _open(self, entry: SavedCampaign | str | None) -> None:
        host = self._host
        if entry == _NEW:
            self._new()
        elif isinstance(entry, str):
            host.check_saved()
            host.close()  # It may be this very demo.
            self.shell.open(host.demo(entry))
        elif entry and entry.key == host.open_key:
            del self.shell.pages[1:]
        elif entry:
            self.shell.open(host.saved(entry.key))

    def _new(self) -> None:
        def make(name: str, game: str, language: str) -> None:
            self.shell.open(self._host.new(name, game, language))
            self.shell.open_page("roster")

        self.shell.push(FormPage(self.shell, subjects.campaign_form(self._host, make)))

    def _delete(self, campaign: SavedCampaign) -> None:
        self._host.delete(campaign.key)
        self._look()
        self.shell.notify(f"Deleted {campaign.name}; u takes that back, today or later")
