"""The menu, and the way from a request to its page."""

from collections.abc import Callable
from functools import partial

from referee import requests
from referee.preparing import subjects
from referee.wording.lines import Line
from screens.library.campaigns import CampaignsPage
from screens.library.obstacles import where_to_listen
from screens.library.snapshots import SnapshotsPage
from screens.prepare.balance import BalancePage
from screens.prepare.encounters import EncountersPage
from screens.prepare.importing import ImportPage
from screens.prepare.roster import RosterPage
from screens.toolkit.choice import Keys
from screens.toolkit.form import FormPage
from screens.toolkit.listing import ListPage
from screens.toolkit.page import BaseShell, Page

_PAGES = ("roster", "encounters", "options", "snapshots", "campaigns", "help")


class MenuPage(ListPage[str]):
    """A list of the commands that open a screen."""

    title = "Menu"
    purpose = "All the screens. Most are also a command of the same name."

    def entries(self) -> list[str]:
        return [*_PAGES, "seats", "recap", "quit"]

    def row(self, entry: str, width: int) -> Line:
        summary = self.shell.session.parser(self.shell.seat).commands[entry].summary
        key = entry[0] if entry in _PAGES else " "
        return [(f"{key}  {entry:12}", ""), (f" {summary}", "dim")]

    def about(self, entry: str) -> str:
        return f"On the fight screen, typing {entry} does the same"

    def keys(self, entry: str | None) -> Keys:
        keys: Keys = {name[0]: ("", partial(self.shell.command, f"/{name}")) for name in _PAGES}
        return {"enter": ("open", partial(self.shell.command, f"/{entry}")), **keys}


def page_named(shell: BaseShell, name: requests.PageName) -> Page:
    pages: dict[requests.PageName, Callable[[BaseShell], Page]] = {
        "menu": MenuPage,
        "roster": RosterPage,
        "encounters": EncountersPage,
        "snapshots": SnapshotsPage,
        "campaigns": CampaignsPage,
        "options": lambda shell: FormPage(shell, subjects.options_form(shell.session)),
    }
    return pages[name](shell)


def page_for(shell: BaseShell, request: requests.ScreenRequest | str) -> Page:
    """Returns the page that carries out a request. Text is a pasted sheet."""
    match request:
        case requests.EditSheet(who):
            return FormPage(shell, subjects.sheet_form(shell.session, who))
        case requests.StartForecast():
            return BalancePage(shell, request)
        case requests.AskWhereToListen(line):
            return where_to_listen(shell, line)
    assert isinstance(request, str)
    return ImportPage(shell, request)
