"""The prepared encounters."""

from campaigns import roster
from campaigns.encounters import entrant_text
from referee import preparing
from referee.lines import Line
from referee.reader import in_quotes
from rulebook.world import Encounter
from screens.cells import sized
from screens.form import FormView
from screens.listing import Keys, ListView


class EncountersView(ListView[Encounter]):
    title = "Encounters"
    empty = "None yet. Press n to prepare one."

    def entries(self) -> list[Encounter]:
        return list(self.desk.referee.world.encounters)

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
            "s": ("start", lambda: self.desk.command(f"start {name}")),
            **new,
            "f": ("forecast", lambda: self.desk.command(f"forecast {name}")),
            "d": ("delete", lambda: self._delete(entry)),
        }

    def _edit(self, encounter: Encounter | None) -> None:
        def select_saved() -> None:
            self.index = self.index if encounter else len(self.entries())

        self.desk.push(FormView(self.desk, preparing.encounter_form(self.desk.referee, encounter), select_saved))

    def _delete(self, encounter: Encounter) -> None:
        preparing.change(
            self.desk.referee, f"delete {encounter.name}", lambda scene: roster.put_encounter(scene, encounter, None)
        )
        self.desk.say(f"Deleted {encounter.name}; Ctrl+Z takes that back")
