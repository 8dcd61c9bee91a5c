"""The menu, and the way from a page's name to the page."""

from functools import partial
from typing import TYPE_CHECKING, Any

from referee import preparing
from referee.commands.table import commands_of
from referee.lines import Line
from screens.campaigns import CampaignsView
from screens.encounters import EncountersView
from screens.form import FormView
from screens.importing import ImportView
from screens.listing import Keys, ListView
from screens.roster import RosterView
from screens.snapshots import SnapshotsView
from screens.view import View

if TYPE_CHECKING:
    from screens.desk import Desk

_PAGES = ("roster", "encounters", "options", "snapshots", "campaigns", "help")


class MenuView(ListView[str]):
    title = "Menu"

    def entries(self) -> list[str]:
        return [*_PAGES, "recap", "quit"]

    def row(self, entry: str, width: int) -> Line:
        key = entry[0] if entry in _PAGES else " "
        return [(f"{key}  {entry:12}", ""), (f" {commands_of(self.desk.referee.world.rules)[entry].summary}", "dim")]

    def about(self, entry: str) -> str:
        return f"On the fight screen, typing {entry} does the same"

    def keys(self, entry: str | None) -> Keys:
        keys: Keys = {name[0]: ("", partial(self.desk.command, name)) for name in _PAGES}
        return {"enter": ("open", partial(self.desk.command, entry or "")), **keys}


def page_named(desk: "Desk", name: str, argument: Any) -> View:
    if name == "edit":
        return FormView(desk, preparing.sheet_form(desk.referee, desk.referee.world.people[argument]))
    if name == "import":
        return ImportView(desk, argument)
    if name == "options":
        return FormView(desk, preparing.options_form(desk.referee))
    lists: dict[str, type[ListView[Any]]] = {
        "menu": MenuView,
        "roster": RosterView,
        "encounters": EncountersView,
        "snapshots": SnapshotsView,
        "campaigns": CampaignsView,
    }
    return lists[name](desk)
