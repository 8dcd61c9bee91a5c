"""What a stat block is called: the words in front of its figures, or the title above them."""

import re
from itertools import takewhile

from engine import limits
from games.gurps_common.readers.statblocks.labels import (
    DICE_IN_TEXT,
    FIGURE_NAME,
    SECTION_NAME,
    figure_labels,
    opens_with_figure,
    section_kind,
)
from games.gurps_common.readers.statblocks.text import BOLD, Line, masked

_FURTHEST_NAME = 60
_LONGEST_TITLE = 120
_INLINE_HEADING = re.compile(rf"\b(?:(?i:basic|primary) )?{SECTION_NAME}(?: ?:|$)")
_NAME_LABEL = re.compile(r"(?:(?:character )?name|character|creature|monster|npc) ?: ?(?=\S)", re.IGNORECASE)
_POINTS = re.compile(
    r"[-,(\[ ]{0,3}(?<!\w)\d{1,5}[ -]?(?:(?:character )?points?|pts|cp)\b\.?[)\]]?| \[[^\[\]]{0,50}\d\]", re.IGNORECASE
)
_NAME_END = re.compile(r":| - |;|(?<=\w{4})\. ")
_ONLY_LABELS = re.compile(
    rf"(?:(?:{SECTION_NAME}|{FIGURE_NAME}|(?i:basic|primary|secondary|derived|main|core|other|base|and|gurps|\de|"
    r"value|score|cost|level|points|total|character|sheet|info|information|general|data|attribute|stat|"
    r"physical|mental))\b[ :/&-]*+)++"
)
_ABOUT_FIGURES = re.compile(
    r"[\[( ]*(?:(?:the|vital|core|combat|game|quick|key|full|basic|primary|main|ability|its) )?"
    r"(?:stats|statistics|attributes|characteristics|scores|numbers|profile)[\]) ]*",
    re.IGNORECASE,
)
_ABOUT_THE_PAGE = re.compile(
    r"(?i:(?:posted|written|created|published|updated|edited|art|submitted) (?:by|on|at|in)\b"
    r"|by |page \d|back to |https?:|www\.)|.*\b(?:19|20)\d\d\b(?!\w)"
)
_SIZE_AND_KIND = re.compile(r"(?:tiny|small|medium|large|huge) (?:animal|beast|carnivore|humanoid|monster)\b", re.I)
_SENTENCE = re.compile(r"\b(?:an?|is|are|with|meets?|[a-z]{2,}s the) ")
_TEMPLATE = re.compile(r"attribute modifiers", re.IGNORECASE)


def name_in_front(line: str) -> tuple[str, str]:
    """The name of a block that starts on the line of its attributes, and the line without it."""
    labels = figure_labels(masked(line[: limits.LINE]))
    front = line[: labels[0].start()].rstrip() if labels else ""
    if heading := _INLINE_HEADING.search(front):
        front = front[: heading.start()]
    if re.match(r"(?:ST|DX|IQ|HT)\b", front) or _ONLY_LABELS.fullmatch(_POINTS.sub("", front).strip()):
        return "", line
    name, rest = name_and_rest(front)
    words = name.split()
    if not rest and len(words) > 2 and _SENTENCE.search(name):
        # It ends a sentence, as in `At the ford they meet a Bog Otter (ST 8 ...)`.
        last = list(takewhile(lambda word: word[0].isupper(), reversed(words[1:])))[::-1]
        name, rest = (" ".join(last), " ".join(words[: -len(last)])) if last else (name, rest)
    return name, f"{rest} {line[len(front) :].strip()}".strip()


def name_and_rest(text: str, is_whole_line: bool = False) -> tuple[str, str]:
    text = _POINTS.sub("", text[label.end() :] if (label := _NAME_LABEL.match(text)) else text)
    name, *rest = _NAME_END.split(text, maxsplit=1)
    if is_whole_line and rest and text[len(name)] == ":" and _is_personal_name(rest[0]) and len(text) <= limits.NAME:
        return text.strip(), ""
    words = name.split()
    capitalized = list(takewhile(lambda word: not word.islower(), words))
    if len(words) > 6 and name.rstrip().endswith(".") and 1 < len(capitalized) < len(words):
        # A sentence follows the name with nothing between them; its first word is the last capitalized one.
        name, rest = " ".join(capitalized[:-1]), [*words[len(capitalized) - 1 :], *rest]
    return name.strip(" ,.-"), " ".join(rest).strip()


def find_title(lines: list[Line], last_anchor: int, anchor: int) -> tuple[int | None, str]:
    """The row that names the block whose attributes are at `anchor`, and another name that it could have."""
    # A racial template has its traits above the figures.
    anchor = next((row for row in range(last_anchor + 1, anchor) if _TEMPLATE.match(lines[row].text)), anchor)
    rows = range(_end_of_block(lines, last_anchor, anchor), anchor)
    if labelled := [row for row in rows if _NAME_LABEL.match(lines[row].text)]:
        return labelled[-1], ""
    heading = _heading_above(lines, range(last_anchor + 1, anchor))
    below = rows if heading is None else range(max(heading + 1, rows.start), anchor)
    plain = _plain_titles(lines, below, opens_text=last_anchor < 0)
    if heading is not None and not (plain and _outranks_heading(lines, heading, plain[-1], anchor)):
        return heading, ""
    if not plain and last_anchor < 0:
        plain = _plain_titles(lines, range(min(anchor, _FURTHEST_NAME)), opens_text=True)
    rivals = [row for row in (heading, *plain[:-1]) if row is not None]
    return (plain[-1] if plain else None), name_and_rest(lines[rivals[-1]].text)[0] if rivals else ""


def _end_of_block(lines: list[Line], last_anchor: int, anchor: int) -> int:
    """The row after the last one that clearly belongs to the earlier block."""
    floor = max(last_anchor + 1, anchor - _FURTHEST_NAME)
    last = anchor - 1
    while last >= floor and lines[last].text and opens_with_figure(masked(lines[last].text[: limits.LINE])):
        last -= 1  # Hit points or the like may stand above the attributes.
    for row in range(last if last >= floor else anchor - 1, floor - 1, -1) if last_anchor >= 0 else ():
        text = lines[row].text[: limits.LINE]
        heading, _, rest = text.partition(":")
        if section_kind(heading) not in ("", "figures", "notes"):
            return min(row + (1 if rest else 2), anchor)
        if opens_with_figure(masked(text)) or DICE_IN_TEXT.search(text[:40]):
            return row + 1
    return floor


def _heading_above(lines: list[Line], rows: range) -> int | None:
    """The nearest heading, or the one that the nearest headings of sections stand under."""
    headings = [row for row in reversed(rows) if 0 < lines[row].rank < BOLD]
    names = [row for row in headings if _could_be_title(lines[row].text, is_heading=True)]
    if not names:
        return None
    sections = [lines[row].rank for row in headings if row > names[0]]
    return next((row for row in names if lines[row].rank < min(sections, default=BOLD)), names[0])


def _plain_titles(lines: list[Line], rows: range, opens_text: bool) -> list[int]:
    """The likeliest last. Of several in a paragraph the first is the name, and the others describe it."""
    titles = [
        row for row in rows if not lines[row].is_bullet and _could_be_title(lines[row].text, opens_text and not row)
    ]
    if bold := [row for row in titles if lines[row].rank]:
        return [row for row in bold if row - 1 not in bold]
    headlines = [row for row in titles if _is_headline(lines[row].text)] or titles
    opening = [row for row in headlines if row == rows.start or not lines[row - 1].text]
    return opening or headlines[:1]


def _outranks_heading(lines: list[Line], heading: int, title: int, anchor: int) -> bool:
    """A heading may be that of the whole page, if the title stands apart from it and right above the figures."""
    between = [line.text for line in lines[heading + 1 : title]]
    is_right_above = not any(line.text for line in lines[title + 1 : anchor])
    if not _is_headline(lines[title].text) or any(line.rank for line in lines[title + 1 : anchor]):
        return False
    return (any(between) and (is_right_above or lines[title].rank == BOLD)) or (bool(between) and title + 1 == anchor)


def _is_headline(text: str) -> bool:
    return not any(word.islower() and len(word) > 3 for word in _POINTS.sub("", text).split())


def _is_personal_name(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 5 and words[0][0].isupper() and _is_headline(text) and not re.search(r"[\d:;]", text)


def _could_be_title(line: str, is_heading: bool) -> bool:
    """A heading or a text's first line may hold a colon; another line only if it has a point total."""
    if not 0 < len(line) <= _LONGEST_TITLE:
        return False
    title = _POINTS.sub("", line).removesuffix(":").strip()
    front, colon, rest = title.partition(":")
    if not any(map(str.isalpha, front)) or _ONLY_LABELS.fullmatch(masked(front).strip("\0 ")) or section_kind(front):
        return False
    is_about_something_else = _ABOUT_FIGURES.fullmatch(title) or _ABOUT_THE_PAGE.match(title)
    if is_about_something_else or _SIZE_AND_KIND.match(title) or figure_labels(masked(title)):
        return False
    if colon and not ((is_heading or title != line) and front[0].isupper() and ":" not in rest):
        return False
    if re.search(r";|[a-z)]-\d", title):
        return False
    return len(name_and_rest(title)[0].split()) <= (3 if title.endswith((".", "!", "?", ",")) else 9)
