"""The prepared encounters."""

from engine.text import in_quotes
from referee.preparing import lists
from referee.preparing.lists import EncounterEntry
from referee.wording.lines import Line
from screens.prepare.encounter_form import EncounterFormPage
from screens.prepare.forecast import ForecastPage
from screens.toolkit.cells import sized
from screens.toolkit.choice import Keys
from screens.toolkit.listing import ListPage


class EncountersPage(ListPage[EncounterEntry]):
    title = "Encounters"
    purpose = "Prepared fights. The command start begins one by name."
    empty = "None yet. Press n to prepare one."

    def entries(self) -> list[EncounterEntry]:
        return lists.encounters(self.shell.session)

    def row(self, entry: EncounterEntry, width: int) -> Line:
        return [(sized(entry.name, 18), ""), (f" {entry.entrants}", "dim")]

    def about(self, entry: EncounterEntry) -> str:
        return entry.notes.replace("\n", " ")

    def keys(self, entry: EncounterEntry | None) -> Keys:
        new: Keys = {"n": ("new", lambda: self._edit(None))}
        if entry is None:
            return new
        name = in_quotes(entry.name)

        def balance(kind: str) -> None:
            self.shell.command(f"/balance {name} {kind}", stay=True)

        return {
            "enter": ("edit", lambda: self._edit(entry.name)),
            "s": ("start", lambda: self.shell.command(f"start {name}")),
            **new,
            "f": ("forecast", lambda: self.shell.push(ForecastPage(self.shell, entry.name))),
            "b": ("balance", lambda: self.ask("How many of which kind can the party take?", balance, entry.kind)),
            "d": ("delete", lambda: self._delete(entry.name)),
        }

    def _edit(self, name: str | None) -> None:
        def select_saved() -> None:
            if not name:  # A new one comes last.
                self.index = len(self.entries())

        self.shell.push(EncounterFormPage(self.shell, name, select_saved))

    def _delete(self, name: str) -> None:
        lists.delete_encounter(self.shell.session, name)
        self.shell.notify(f"Deleted {name}; Ctrl+Z takes that back")
