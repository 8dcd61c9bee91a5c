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
from games.gurps_common.readers.statblocks.lists import is_title_case
from games.gurps_common.readers.statblocks.text import BOLD_LEVEL, TextLine, masked

_FURTHEST_NAME = 60
_LONGEST_TITLE = 120
_INLINE_HEADING = re.compile(rf"\b(?:(?i:basic|primary) )?{SECTION_NAME}(?: ?:|$)")
"""A section's heading between a name and its figures, like `Basic Attributes:`."""
_NAME_LABEL = re.compile(r"(?:(?:character )?name|character|creature|monster|npc) ?: ?(?=\S)", re.IGNORECASE)
"""`Name:` and the like, before a name."""
_CAPTION = re.compile(
    r"(?i:(?:[\w']{1,20} ){0,2}(?:stats|statistics|stat ?block|bestiary|example|sample|write-?up|"
    r"(?:monster|creature|npc) of the \w{3,5})(?: #?\d{1,3})?(?: ?: | - | for (?:an? |the )?))(?=[A-Z])"
)
"""Words before a name that say what the text is, like `Sample Stats - `."""
_POINTS = re.compile(
    r"[-,(\[ ]{0,3}(?<!\w)\d{1,5}[ -]?(?:(?:character )?points?|pts|cp)\b\.?[)\]]?| \[[^\[\]]{0,50}\d\]", re.IGNORECASE
)
"""A total of character points beside a name, like `(150 points)` or `[75]`."""
_NAME_END = re.compile(r":| - |;|(?<=\w{4})\. ")
"""What parts a name from the words that describe it."""
_ONLY_LABELS = re.compile(
    rf"(?:(?:{SECTION_NAME}|{FIGURE_NAME}|(?i:basic|primary|secondary|derived|main|core|other|base|and|gurps|\de|"
    r"value|score|cost|level|points|total|character|sheet|info|information|general|data|attribute|stat|"
    r"physical|mental))\b[ :/&-]*+)++"
)
"""A line made of labels and the words of a blank form, like `Primary Attributes / Cost`."""
_ABOUT_FIGURES = re.compile(
    r"[\[( ]*(?:(?:the|vital|core|combat|game|quick|key|full|basic|primary|main|ability|its) )?"
    r"(?:stats|statistics|attributes|characteristics|scores|numbers|profile|crunch|mechanics)[\]) ]*"
    r"|in (?:combat|play|gurps|the game|game terms)",
    re.IGNORECASE,
)
"""A heading over the figures, like `Vital Statistics`."""
_ABOUT_THE_PAGE = re.compile(
    r"(?i:(?:posted|written|created|published|updated|edited|art|submitted) (?:by|on|at|in)\b"
    r"|by |page \d|back to |https?:|www\.)|.*\b(?:19|20)\d\d\b(?!\w)"
)
"""A byline, a link or a date."""
_SIZE_AND_KIND = re.compile(r"(?:tiny|small|medium|large|huge) (?:animal|beast|carnivore|humanoid|monster)\b", re.I)
"""A line like `Large Animal`, which describes the name above it."""
_SENTENCE = re.compile(r"\b(?:an?|is|are|with|meets?|[a-z]{2,}s the) ")
"""Words that show that a name stands in a sentence."""
_TEMPLATE = re.compile(r"attribute modifiers", re.IGNORECASE)
"""How a racial template begins."""
_ATTRIBUTE = re.compile(r"(?:ST|DX|IQ|HT)\b")
_NOT_IN_A_PERSONAL_NAME = re.compile(r"[\d:;]")
_LIST_OF_SKILLS = re.compile(r";|[a-z)]-\d")


def name_in_front(line: str) -> tuple[str, str]:
    """Returns the name of a block that starts on the line of its attributes, and the line without it."""
    labels = figure_labels(masked(line[: limits.LINE]))
    front = line[: labels[0].start()].rstrip() if labels else ""
    caption = _CAPTION.match(front)
    if heading := _INLINE_HEADING.search(front, caption.end() if caption else 0):
        front = front[: heading.start()]
    if _ATTRIBUTE.match(front) or _ONLY_LABELS.fullmatch(_POINTS.sub("", front).strip()):
        return "", line
    name, rest = name_and_rest(front)
    if not rest:
        name, rest = _name_ending_a_sentence(name)
    return name, f"{rest} {line[len(front) :].strip()}".strip()


def _name_ending_a_sentence(text: str) -> tuple[str, str]:
    """Parts `At the ford they meet a Bog Otter` into the name and the rest. Any other text is all name."""
    words = text.split()
    if len(words) > 2 and _SENTENCE.search(text):
        capitalized = list(takewhile(lambda word: word[0].isupper(), reversed(words[1:])))
        if capitalized:
            start = len(words) - len(capitalized)
            return " ".join(words[start:]), " ".join(words[:start])
    return text, ""


def name_and_rest(text: str, is_whole_line: bool = False) -> tuple[str, str]:
    """Parts a title into the name and the words that describe it. A whole line like `Guard: Sam Hill` is one name."""
    if label := _NAME_LABEL.match(text) or _caption_of(text):
        text = text[label.end() :]
    text = _POINTS.sub("", text)
    name, *rest = _NAME_END.split(text, maxsplit=1)
    if is_whole_line and rest and text[len(name)] == ":" and _is_personal_name(rest[0]) and len(text) <= limits.NAME:
        return text.strip(), ""
    words = name.split()
    capitalized = list(takewhile(lambda word: not word.islower(), words))
    if len(words) > 6 and name.rstrip().endswith(".") and 1 < len(capitalized) < len(words):
        # A sentence follows the name with nothing between them; its first word is the last capitalized one.
        name = " ".join(capitalized[:-1])
        rest = [*words[len(capitalized) - 1 :], *rest]
    return name.strip(" ,.-"), " ".join(rest).strip()


def _caption_of(text: str) -> re.Match[str] | None:
    caption = _CAPTION.match(text)
    return caption if caption and _is_headline(_NAME_END.split(text[caption.end() :])[0]) else None


def name_in_page_title(title: str) -> str:
    """Returns the name in a page's title, which may have that of a series in front."""
    name, rest = name_and_rest(title)
    return rest if _is_personal_name(rest) and title.startswith(f"{name}:") else name


def find_title(lines: list[TextLine], last_anchor: int, anchor: int) -> tuple[int | None, str]:
    """Returns the row that names a block, and another name that it could have.

    `anchor` is the row of its attributes, and `last_anchor` that of the block before, or -1.
    """
    is_first = last_anchor < 0
    # A racial template has its traits above the figures.
    anchor = next((row for row in range(last_anchor + 1, anchor) if _TEMPLATE.match(lines[row].text)), anchor)
    rows = range(_end_of_block(lines, last_anchor, anchor), anchor)
    if labelled := [row for row in rows if _NAME_LABEL.match(lines[row].text)]:
        return labelled[-1], ""
    heading = _heading_above(lines, range(last_anchor + 1, anchor))
    if heading is not None:
        rows = range(max(heading + 1, rows.start), anchor)
    plain = _plain_titles(lines, rows, opens_text=is_first)
    if heading is not None and not (plain and _outranks_heading(lines, heading, plain[-1], anchor)):
        return heading, ""
    if not plain and is_first:
        plain = _plain_titles(lines, range(min(anchor, _FURTHEST_NAME)), opens_text=True)
    if not plain:
        return None, ""
    rival = plain[-2] if len(plain) > 1 else heading
    if rival is None:
        return plain[-1], ""
    other_name, _ = name_and_rest(lines[rival].text)
    return plain[-1], other_name


def _end_of_block(lines: list[TextLine], last_anchor: int, anchor: int) -> int:
    """Returns the row after the last one that clearly belongs to the earlier block."""
    floor = max(last_anchor + 1, anchor - _FURTHEST_NAME)
    if last_anchor < 0:
        return floor
    last = anchor - 1
    while last >= floor and lines[last].text and opens_with_figure(masked(lines[last].text[: limits.LINE])):
        last -= 1  # Hit points or the like may stand above the attributes.
    if last < floor:
        last = anchor - 1
    for row in reversed(range(floor, last + 1)):
        text = lines[row].text[: limits.LINE]
        heading, _, rest = text.partition(":")
        if section_kind(heading) not in ("", "figures", "notes"):
            rows_of_the_list = 1 if rest else 2
            return min(row + rows_of_the_list, anchor)
        if opens_with_figure(masked(text)) or DICE_IN_TEXT.search(text[:40]):
            return row + 1
    return floor


def _heading_above(lines: list[TextLine], rows: range) -> int | None:
    """Returns the row of the nearest heading, or of the one that the nearest sections stand under."""
    headings = [row for row in reversed(rows) if 0 < lines[row].heading_level < BOLD_LEVEL]
    names = [row for row in headings if _could_be_title(lines[row].text, is_heading=True)]
    if not names:
        return None
    sections = [lines[row].heading_level for row in headings if row > names[0]]
    return next((row for row in names if lines[row].heading_level < min(sections, default=BOLD_LEVEL)), names[0])


def _plain_titles(lines: list[TextLine], rows: range, opens_text: bool) -> list[int]:
    """Returns the rows that could be the title, the likeliest last. In a paragraph, only the first can be."""
    titles = [
        row
        for row in rows
        if not lines[row].is_bullet and _could_be_title(lines[row].text, is_heading=opens_text and row == 0)
    ]
    if bold := [row for row in titles if lines[row].heading_level]:
        return [row for row in bold if row - 1 not in bold]
    headlines = [row for row in titles if _is_headline(lines[row].text)] or titles
    opening = [row for row in headlines if row == rows.start or not lines[row - 1].text]
    return opening or headlines[:1]


def _outranks_heading(lines: list[TextLine], heading: int, title: int, anchor: int) -> bool:
    """Says whether the heading is the whole page's, as the title stands apart from it and right above the figures."""
    above = lines[heading + 1 : title]
    below = lines[title + 1 : anchor]
    if not _is_headline(lines[title].text) or any(line.heading_level for line in below):
        return False
    if above and title + 1 == anchor:
        return True
    has_text_above = any(line.text for line in above)
    has_text_below = any(line.text for line in below)
    return has_text_above and (not has_text_below or lines[title].heading_level == BOLD_LEVEL)


def _is_headline(text: str) -> bool:
    return is_title_case(_POINTS.sub("", text))


def _is_personal_name(text: str) -> bool:
    words = text.split()
    return (
        0 < len(words) <= 5
        and words[0][0].isupper()
        and _is_headline(text)
        and not _NOT_IN_A_PERSONAL_NAME.search(text)
    )


def _could_be_title(line: str, is_heading: bool) -> bool:
    """Says whether a line could name a block. A colon needs a heading, the text's first line, or a point total."""
    if not 0 < len(line) <= _LONGEST_TITLE:
        return False
    if caption := _caption_of(line):
        line = line[caption.end() :]
    title = _POINTS.sub("", line).removesuffix(":").strip()
    front, colon, rest = title.partition(":")
    if not any(map(str.isalpha, front)) or _ONLY_LABELS.fullmatch(masked(front).strip("\0 ")) or section_kind(front):
        return False
    is_about_something_else = _ABOUT_FIGURES.fullmatch(title) or _ABOUT_THE_PAGE.match(title)
    if is_about_something_else or _SIZE_AND_KIND.match(title) or figure_labels(masked(title)):
        return False
    if colon and not ((is_heading or title != line) and front[0].isupper() and ":" not in rest):
        return False
    if _LIST_OF_SKILLS.search(title):
        return False
    name, _ = name_and_rest(title)
    most_words = 3 if title.endswith((".", "!", "?", ",")) else 9
    return len(name.split()) <= most_words
