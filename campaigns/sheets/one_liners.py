"""A sheet written in one line, as far as the games read it alike."""

import re
from collections.abc import Callable
from itertools import pairwise

from campaigns.sheets.imported import Imported
from campaigns.sheets.schema import Leaf, put
from campaigns.sheets.sheet_format import H, P, SheetFormat
from campaigns.sheets.written_out import WrittenOut, name_above
from engine import limits
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import nearest, quoted, with_suggestion

NUMBER = re.compile(r"[+-]?\d{1,6}([.,]\d{1,3})?|\d{1,6}[-–]\d{1,6}", re.ASCII)
LONGEST_LABEL = 3
"""In words."""
_MOST_LINES_ABOVE = 50


def middle(label: str, figure: str, notices: list[str]) -> str:
    """Returns the figure, or for a range such as `5-7` its middle, rounded down."""
    if match := re.fullmatch(r"(\d{1,6}) ?[-–] ?(\d{1,6})", figure.strip(), re.ASCII):
        value = (int(match[1]) + int(match[2])) // 2
        notices.append(
            say("{label} {figure} is a range; took its middle, {value}", label=label, figure=figure, value=value)
        )
        return str(value)
    return figure


def split_name(sheets: SheetFormat[P, H], text: str) -> tuple[str, str]:
    """Returns the name in `Guard STY 4` and its figures, which start after a colon or at the first known label."""
    name, colon, figures = text.partition(":")
    if colon and not sheets.path_for((name.split() or [""])[-1]):
        return name.strip(), figures
    words = _words(text)
    for start in range(1, len(words)):
        for end in range(start + 1, min(start + LONGEST_LABEL + 1, len(words))):
            if sheets.path_for(" ".join(words[start:end])) and NUMBER.fullmatch(words[end]):
                return " ".join(words[:start]).rstrip(" ,"), " ".join(words[start:])
    return text, ""


def _words(text: str) -> list[str]:
    """Returns the words, with each comma as one of its own, and `STY4` as two."""
    spaced = re.sub(r"(?<!\d),|,(?!\d)|;", " , ", re.sub(r"[:=]", " ", text))
    return re.sub(r"\b([A-Za-zÆØÅæøå]{2,})(?<!thr)(?<!sw)(\d+)\b", r"\1 \2", spaced).rstrip(". ").split()


def read_figures(
    sheets: SheetFormat[P, H], house: H, text: str, read_gear: Callable[[list[str], Imported], int]
) -> Imported:
    """Reads a sheet without its name.

    `read_gear` takes a weapon or the like off the front of the words, and returns how many it used, or 0.
    """
    found = Imported({}, [])
    words = _words(text)
    while words:
        if words[0] == ",":
            used = 1
        else:
            used = (
                _read_known(sheets, words, found)
                or read_gear(words, found)
                or _read_unknown(sheets, house, words, found)
            )
        words = words[used:]
    return found


def _ends_a_label(word: str) -> bool:
    return word == "," or NUMBER.fullmatch(word) is not None


def _read_known(sheets: SheetFormat[P, H], words: list[str], found: Imported) -> int:
    """Reads a known label and its figure. Returns how many words it used, or 0."""
    for length in range(min(LONGEST_LABEL, len(words)), 0, -1):
        label = " ".join(words[:length])
        path = sheets.path_for(label)
        if path is None or (length > 1 and _ends_a_label(words[length - 1])):
            continue
        node = sheets.character.fields[str(path[0])]
        if isinstance(node, Leaf) and "yes" in node.choices:
            put(found.raw, path, value=True)
            return length
        if len(path) == 1 and not isinstance(node, Leaf):
            return length  # A heading, as in `weapons: pistol`.
        if len(words) == length:
            raise Refusal(say("{label} needs a figure after it", label=term(label)))
        put(found.raw, path, middle(label, words[length], found.notices))
        return length + 1
    return 0


def _read_unknown(sheets: SheetFormat[P, H], house: H, words: list[str], found: Imported) -> int:
    """Keeps an unknown label and its figure as a trait, unless it looks like a typo. Returns the words used."""
    length = next((position for position, word in enumerate(words) if _ends_a_label(word)), len(words))
    label = " ".join(words[:length])
    known = [*sheets.labels, *(raw["name"] for key in sheets.gear for raw in sheets.stock[key])]
    has_figure = length < len(words) and words[length] != ","
    if not (label and has_figure) or nearest(label, known, cutoff=0.8):
        word = label or words[0]
        problem = say("{typed} is not a trait with a figure, nor stock gear", typed=quoted(word))
        raise Refusal(with_suggestion(problem, word, known))
    path = sheets.guess_label(label, house)
    put(found.raw, path, middle(label, words[length], found.notices))
    found.notices.append(
        say("{label} is not a word of the rules; kept under {heading}", label=label, heading=term(str(path[0])))
    )
    return length + 1


def read_one_liners(sheets: SheetFormat[P, H], house: H, text: str) -> list[Imported]:
    """Reads a character from each line, or from several that are written out under a name.

    Other lines are noted on the character above, or else below.
    """
    people: list[Imported] = []
    skipped: list[str] = []
    sheet: WrittenOut[P, H] | None = None
    stripped = (line.strip().lstrip("-*• ") for line in text.split("\n"))
    lines = [(number, line) for number, line in enumerate(stripped, 1) if line]
    for (number, line), (_, next_line) in pairwise([*lines, (0, "")]):
        if len(line) > limits.LINE or len(people) > limits.CHARACTERS:
            raise Refusal(f"line {number}: the limits are {limits.LINE:,} letters and {limits.CHARACTERS:,} characters")
        name, figures = split_name(sheets, line)
        has_figures = any(char.isdigit() for char in figures)
        own_name = "" if has_figures else name_above(sheets, line, next_line[: limits.LINE])
        if own_name:
            sheet = WrittenOut(sheets, house, own_name, skipped)
            people.append(sheet.imported)
            skipped = []
        elif sheet and sheet.goes_on_with(line, name):
            sheet.read(line)
            people[-1] = sheet.imported
        elif has_figures:
            found = _figures_on_line(sheets, house, figures, number)
            people.append(Imported({"name": name, **found.raw}, skipped + found.notices, source=line))
            sheet = None
            skipped = []
        else:
            notices = people[-1].notices if people else skipped
            notices.append(f"line {number} has no figures; skipped {quoted(line)}")
        if len(skipped) > _MOST_LINES_ABOVE:
            break
    if not people:
        raise Refusal("it is not a campaign file, a roster with a name column, or lines like Guard: STY 5, SMI 2")
    return people


def _figures_on_line(sheets: SheetFormat[P, H], house: H, figures: str, number: int) -> Imported:
    try:
        return sheets.read_figures(figures, house)
    except Refusal as refusal:
        raise Refusal(f"line {number}: {refusal}") from None
