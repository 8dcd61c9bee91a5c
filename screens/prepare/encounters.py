"""The prepared encounters."""

from campaigns.sheets import roster
from campaigns.sheets.encounters import entrant_text
from engine.world import Encounter
from referee.language.reader import in_quotes
from referee.preparing import subjects
from referee.wording.lines import Line
from screens.toolkit.cells import sized
from screens.toolkit.form import FormPage
from screens.toolkit.listing import Keys, ListPage


class EncountersPage(ListPage[Encounter]):
    title = "Encounters"
    empty = "None yet. Press n to prepare one."

    def entries(self) -> list[Encounter]:
        return list(self.shell.referee.world.encounters)

    def row(self, entry: Encounter, width: int) -> Line:
        who = ", ".join(entrant_text(entrant) + " (hidden)" * entrant.hidden for entrant in entry.entrants)
        return [(sized(entry.name, 18), ""), (f" {who}", "dim")]

    def about(self, entry: Encounter) -> str:
        return entry.notes.replace("\n", " ")

    def keys(self, entry: Encounter | None) -> Keys:
        new: Keys = {"n": ("new", lambda: self._edit(None))}
        if entry is None:
            return new
        name = in_quotes(entry.name)
        return {
            "enter": ("edit", lambda: self._edit(entry)),
            "s": ("start", lambda: self.shell.command(f"start {name}")),
            **new,
            "f": ("forecast", lambda: self.shell.command(f"forecast {name}")),
            "d": ("delete", lambda: self._delete(entry)),
        }

    def _edit(self, encounter: Encounter | None) -> None:
        def select_saved() -> None:
            self.index = self.index if encounter else len(self.entries())

        self.shell.push(FormPage(self.shell, subjects.encounter_form(self.shell.referee, encounter), select_saved))

    def _delete(self, encounter: Encounter) -> None:
        subjects.change(
            self.shell.referee, f"delete {encounter.name}", lambda scene: roster.put_encounter(scene, encounter, None)
        )
        self.shell.say(f"Deleted {encounter.name}; Ctrl+Z takes that back")
