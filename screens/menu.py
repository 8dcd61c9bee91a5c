"""The menu, and the way from a page's name to the page."""

from functools import partial
from typing import TYPE_CHECKING, Any

from referee.commands.all_commands import commands_of
from referee.preparing import subjects
from referee.wording.lines import Line
from screens.library.campaigns import CampaignsPage
from screens.library.snapshots import SnapshotsPage
from screens.prepare.encounters import EncountersPage
from screens.prepare.importing import ImportPage
from screens.prepare.roster import RosterPage
from screens.toolkit.form import FormPage
from screens.toolkit.listing import Keys, ListPage
from screens.toolkit.page import Page

if TYPE_CHECKING:
    from screens.shell import Shell

_PAGES = ("roster", "encounters", "options", "snapshots", "campaigns", "help")


class MenuPage(ListPage[str]):
    title = "Menu"

    def entries(self) -> list[str]:
        return [*_PAGES, "recap", "quit"]

    def row(self, entry: str, width: int) -> Line:
        key = entry[0] if entry in _PAGES else " "
        return [(f"{key}  {entry:12}", ""), (f" {commands_of(self.shell.referee.world.rules)[entry].summary}", "dim")]

    def about(self, entry: str) -> str:
        return f"On the fight screen, typing {entry} does the same"

    def keys(self, entry: str | None) -> Keys:
        keys: Keys = {name[0]: ("", partial(self.shell.command, name)) for name in _PAGES}
        return {"enter": ("open", partial(self.shell.command, entry or "")), **keys}


def page_named(shell: "Shell", name: str, argument: Any) -> Page:
    if name == "edit":
        return FormPage(shell, subjects.sheet_form(shell.referee, shell.referee.world.people[argument]))
    if name == "import":
        return ImportPage(shell, argument)
    if name == "options":
        return FormPage(shell, subjects.options_form(shell.referee))
    lists: dict[str, type[ListPage[Any]]] = {
        "menu": MenuPage,
        "roster": RosterPage,
        "encounters": EncountersPage,
        "snapshots": SnapshotsPage,
        "campaigns": CampaignsPage,
    }
    return lists[name](shell)
