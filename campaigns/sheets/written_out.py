"""A sheet written out over several lines: the name, then the attributes, then lists under headings like `Skills:`."""

import re
from typing import Generic

from campaigns.sheets.imported import Imported
from campaigns.sheets.schema import Named, Raw
from campaigns.sheets.sheet_format import H, P, SheetFormat
from campaigns.sheets.values import key_of
from engine.refusal import Refusal

_HEADING = r"(?P<word>[^\d:]{1,30}?)\s*(?::\s*(?P<rest>.*))?"
_RATED = r"[\s,;]*(?P<name>[^\d,;:=]+?)[\s:=]*(?P<figure>\d{1,6})\b[\s,;.]*"
_MOST_LINES_SHOWN = 100
_FIRST_WORD = r"[^\W\d]*"


def _heading(sheets: SheetFormat[P, H], line: str) -> tuple[str, str]:
    """Returns the key of the sheet that a line begins with as a heading, if any, and the rest of the line."""
    match = re.fullmatch(_HEADING, line)
    key = sheets.character.keys.get(key_of(match["word"]), "") if match else ""
    return (key, match["rest"] or "") if match and key else ("", line)


def _begins_the_attributes(sheets: SheetFormat[P, H], line: str) -> bool:
    first_word = re.match(_FIRST_WORD, line)
    path = sheets.path_for(first_word[0]) if first_word else None
    return _heading(sheets, line)[0] == "attributes" or (path is not None and path[0] == "attributes")


def name_above(sheets: SheetFormat[P, H], line: str, next_line: str) -> str:
    """Returns the name, if the line is one that stands above a sheet's attributes."""
    key, name = _heading(sheets, line)
    if key == "name":
        return name
    is_plain = not (key or _begins_the_attributes(sheets, line) or re.search(r"\d\D", line))
    return line.strip(":#* ") if is_plain and _begins_the_attributes(sheets, next_line) else ""


class WrittenOut(Generic[P, H]):
    """One such sheet, as far as its lines have been read."""

    def __init__(self, sheets: SheetFormat[P, H], house: H, name: str, notices: list[str]) -> None:
        self._sheets = sheets
        self._house = house
        self._raw: Raw = {"name": name}
        self._notices = notices
        self._lines = [name]
        self._key = ""
        """That of the latest heading."""

    @property
    def imported(self) -> Imported:
        return Imported(self._raw, self._notices, source="\n".join(self._lines[:_MOST_LINES_SHOWN]))

    def goes_on_with(self, line: str, name: str) -> bool:
        """Whether a line that would be someone of that name, if it stood alone, is more of this sheet."""
        rest = line.removeprefix(name).lstrip(":,; ")
        is_someone_else = _begins_the_attributes(self._sheets, rest) and not _heading(self._sheets, line)[0]
        return not is_someone_else or _begins_the_attributes(self._sheets, line)

    def read(self, line: str) -> None:
        self._lines.append(line)
        key, rest = _heading(self._sheets, line)
        self._key = key or self._key
        node = self._sheets.character.fields.get(self._key)
        if not rest:
            return
        if self._key == "notes":
            self._note(rest)
        elif isinstance(node, Named) and not node.closed and not re.sub(_RATED, "", rest):
            self._raw.setdefault(self._key, {}).update(re.findall(_RATED, rest))
        else:
            self._read_figures(rest if self._key in self._sheets.gear else line)

    def _read_figures(self, line: str) -> None:
        try:
            found = self._sheets.read_figures(line, self._house)
        except Refusal as refusal:
            self._note(line)
            self._notices.append(f"{refusal}; the notes keep that line")
            return
        self._notices += found.notices
        for key, value in found.raw.items():
            if isinstance(value, dict):
                self._raw.setdefault(key, {}).update(value)
            elif isinstance(value, list):
                self._raw.setdefault(key, []).extend(value)
            else:
                self._raw[key] = value

    def _note(self, text: str) -> None:
        self._raw["notes"] = f"{self._raw.get('notes', '')}\n{text}".strip()
