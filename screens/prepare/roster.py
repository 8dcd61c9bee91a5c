"""The roster: every character and template."""

from typing import Any

from campaigns.sheets import roster
from engine.text import fold
from engine.world import PARTY, Person
from referee.preparing import subjects
from referee.wording.lines import Line
from screens.prepare.importing import ImportPage
from screens.toolkit.cells import sized
from screens.toolkit.form import FormPage
from screens.toolkit.listing import Keys, ListPage


class RosterPage(ListPage[Person]):
    title = "Roster"
    empty = (
        "Nobody yet. Press n for a new character, s to start from a stock kind, or i to import; or paste a stat block."
    )

    def entries(self) -> list[Person]:
        people = [person for person in self.shell.referee.world.people.values() if not person.kind]
        return sorted(people, key=lambda person: (person.retired, person.template, person.side != PARTY))

    def row(self, entry: Person, width: int) -> Line:
        marks = {
            "template": entry.template,
            "retired": entry.retired,
            "dead": entry.dead,
            "real dice": entry.dice == "table",
        }
        tone = "dim" if entry.retired else "party" if entry.side == PARTY else "foe"
        state = ", ".join([entry.side, *(word for word, true in marks.items() if true)])
        return [(sized(entry.name, 18), tone), (f" {sized(state, 18)} ", ""), (self.about(entry), "dim")]

    def about(self, entry: Person) -> str:
        return self.shell.referee.game.sheets.outline(entry)

    def keys(self, entry: Person | None) -> Keys:
        referee = self.shell.referee
        general: Keys = {
            "n": ("new", lambda: self.edit(None)),
            "s": ("from stock", lambda: self.shell.push(StockPage(self))),
            "i": ("import", lambda: self.shell.push(ImportPage(self.shell))),
            "e": ("encounters", self._to_encounters),
        }
        if entry is None:
            return general
        return {
            "enter": ("edit", lambda: self.edit(entry)),
            **general,
            "c": ("copy", lambda: self.edit(None, subjects.copy_of(referee, entry))),
            "t": (
                "not a template" if entry.template else "make template",
                lambda: subjects.flip(referee, entry, "template"),
            ),
            "r": ("bring back" if entry.retired else "retire", lambda: subjects.flip(referee, entry, "retired")),
            "d": ("delete", lambda: self._delete(entry)),
        }

    def _to_encounters(self) -> None:
        self.shell.open_page("encounters")
        self.shell.leave(self)

    def edit(self, person: Person | None, start: dict[str, Any] | None = None) -> None:
        def select_saved() -> None:
            key = fold(str(view.form.raw["name"]))
            self.index = next((n for n, each in enumerate(self.entries()) if fold(each.name) == key), self.index)

        view = FormPage(self.shell, subjects.sheet_form(self.shell.referee, person, start), select_saved)
        self.shell.push(view)

    def _delete(self, person: Person) -> None:
        subjects.change(
            self.shell.referee, f"delete {person.name}", lambda scene: roster.delete_character(scene, person.id)
        )
        self.shell.say(f"Deleted {person.name}; Ctrl+Z takes that back")

    def paste(self, text: str) -> None:
        self.shell.push(ImportPage(self.shell, text))


class StockPage(ListPage[Person]):
    title = "Start from a stock kind"

    def __init__(self, roster_view: RosterPage) -> None:
        super().__init__(roster_view.shell)
        self._roster, referee = roster_view, self.shell.referee
        sheets, house = referee.game.sheets, referee.world.house
        self._kinds = [kind for name in sheets.stock_names if (kind := sheets.stock_kind(name, house))]

    def entries(self) -> list[Person]:
        return self._kinds

    def row(self, entry: Person, width: int) -> Line:
        return [(sized(entry.name, 12), ""), (f" {self.about(entry)}", "dim")]

    def about(self, entry: Person) -> str:
        return self._roster.about(entry)

    def keys(self, entry: Person | None) -> Keys:
        def start(template: bool) -> None:
            referee = self.shell.referee
            self.shell.leave(self)
            self._roster.edit(
                None, {**referee.game.sheets.character_raw(entry, referee.world.house), "template": template}
            )

        return {"enter": ("one character", lambda: start(False)), "t": ("a template", lambda: start(True))}
