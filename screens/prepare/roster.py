"""The roster: every character and template."""

from engine.text import fold
from referee.preparing import lists, subjects
from referee.preparing.forms import Subject
from referee.preparing.lists import RosterEntry
from referee.wording.lines import Line
from screens.prepare.importing import ImportPage
from screens.toolkit.cells import sized
from screens.toolkit.choice import Keys
from screens.toolkit.form import FormPage
from screens.toolkit.listing import ListPage


class RosterPage(ListPage[RosterEntry]):
    title = "Roster"
    purpose = "The characters, and the templates of which fights get numbered copies."
    empty = (
        "Nobody yet. Press n for a new character, s to start from a stock kind, or i to import; or paste a stat block."
    )

    def entries(self) -> list[RosterEntry]:
        return lists.characters(self.shell.session)

    def row(self, entry: RosterEntry, width: int) -> Line:
        tone = "party" if entry.party else "foe"
        if entry.retired:
            tone = "dim"
        return [(sized(entry.name, 18), tone), (f" {sized(entry.state, 18)} ", ""), (entry.outline(), "dim")]

    def about(self, entry: RosterEntry) -> str:
        return entry.outline()

    def keys(self, entry: RosterEntry | None) -> Keys:
        session = self.shell.session
        general: Keys = {
            "n": ("new", lambda: self.edit(subjects.sheet_form(session, None))),
            "s": ("from stock", lambda: self.shell.push(StockPage(self))),
            "i": ("import", lambda: self.shell.push(ImportPage(self.shell))),
            "e": ("encounters", self._to_encounters),
        }
        if entry is None:
            return general
        who = entry.who
        return {
            "enter": ("edit", lambda: self.edit(subjects.sheet_form(session, who))),
            **general,
            "c": ("copy", lambda: self.edit(subjects.sheet_form(session, None, lists.copy_of(session, who)))),
            "t": (
                "not a template" if entry.template else "make template",
                lambda: lists.flip(session, who, "template"),
            ),
            "r": ("bring back" if entry.retired else "retire", lambda: lists.flip(session, who, "retired")),
            "d": ("delete", lambda: self._delete(entry)),
        }

    def _to_encounters(self) -> None:
        self.shell.open_page("encounters")
        self.shell.leave(self)

    def edit(self, subject: Subject) -> None:
        def select_saved() -> None:
            key = fold(str(page.form.raw["name"]))
            names = [fold(entry.name) for entry in self.entries()]
            if key in names:
                self.index = names.index(key)

        page = FormPage(self.shell, subject, select_saved)
        self.shell.push(page)

    def _delete(self, entry: RosterEntry) -> None:
        lists.delete_character(self.shell.session, entry.who)
        self.shell.notify(f"Deleted {entry.name}; Ctrl+Z takes that back")

    def paste(self, text: str) -> None:
        self.shell.push(ImportPage(self.shell, text))


class StockPage(ListPage[RosterEntry]):
    title = "Start from a stock kind"
    purpose = "Ready-made kinds. In a fight, add brings them in by name."

    def __init__(self, roster: RosterPage) -> None:
        super().__init__(roster.shell)
        self._roster = roster
        self._kinds = lists.stock_kinds(self.shell.session)

    def entries(self) -> list[RosterEntry]:
        return self._kinds

    def row(self, entry: RosterEntry, width: int) -> Line:
        return [(sized(entry.name, 12), ""), (f" {entry.outline()}", "dim")]

    def about(self, entry: RosterEntry) -> str:
        return entry.outline()

    def keys(self, entry: RosterEntry | None) -> Keys:
        name = entry.name if entry else ""

        def start(template: bool) -> None:
            session = self.shell.session
            self.shell.leave(self)
            self._roster.edit(subjects.sheet_form(session, None, lists.from_stock(session, name, template)))

        return {
            "enter": ("one character", lambda: start(template=False)),
            "t": ("a template", lambda: start(template=True)),
        }
