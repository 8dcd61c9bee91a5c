"""Pasted text made plain: no markup, one kind of dash, every label beside its value."""

import html
import re
from typing import NamedTuple

from engine.text import clean_lines
from games.gurps_common.readers.dice_spellings import respelled
from games.gurps_common.readers.statblocks.labels import FIGURE_NAME, NO_VALUE, SECTION_NAME
from games.gurps_common.readers.statblocks.tables import without_tables
from games.gurps_common.readers.written_damage import SIGNS

HIDDEN = "\0"
"""What a mask has for each character in brackets."""
BOLD_LEVEL = 7
"""The heading level of a line that is all bold: below every heading."""
_BREAK = "\x01"
"""A line break that the source does not have, and that leaves its line numbers as they are."""
_LOST_BREAK = "\x02"
"""A line break of the source that is taken out, and must still count in its line numbers."""
_DEEPEST_BRACKETS = 3
_ENTITY = re.compile(r"&#?\w{2,8};")
# Composing accents costs the square of a run's length, so a run of marks and symbols is cut short.
_LONG_RUN = re.compile(r"([^ -~\w\n]{30})[^ -~\w\n]++")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN_SIGNS = {**_FULL_WIDTH, **SIGNS, **str.maketrans("{}─━═│┃║┌┐└┘├┤┬┴┼", "[]--=|||+++++++++")}
"""Full-width letters, odd dashes, braces and the lines of a drawn table, each with its plain ASCII."""
_TAG = (
    r"(?:b|i|u|strong|em|h\d|p|div|span|table|thead|tbody|tr|td|th|ul|ol|li|a|code|quote|size|color|url|list|spoiler)"
)
"""The names of the tags of HTML and of forums that are dropped."""
_REWRITTEN = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        # A heading of HTML becomes one of Markdown.
        (r"<h([1-6])\b[^<>\n]{0,200}>", lambda tag: f"{_BREAK}{'#' * int(tag[1])} "),
        # The end of a cell becomes a bar.
        (r"(?:</t[dh]>|\[/t[dh]\])(\s{0,40})", lambda tag: "|" + _LOST_BREAK * tag[1].count("\n")),
        # An item of a list becomes a bullet.
        (r"<li\b[^<>\n]{0,200}>|\[\*\]", "- "),
        # A tag that ends a line breaks it, unless it ends there anyway.
        (r"(?:<br ?/?>|</(?:p|li|tr|h\d|div)>|\[/tr\])(?! {0,9}(?:\n|$))", _BREAK),
        # Bold, in any markup.
        (r"</?(?:b|strong)>|\[/?b\]|'''", "**"),
        # Other tags and comments go.
        (rf"\[/?{_TAG}(?:=[^\[\]\n]{{0,200}})?\]|</?(?:{_TAG}|br)\b[^<>\n]{{0,200}}>|<!--[^<>\n]{{0,200}}>", ""),
        # So do pictures, backticks, footnote marks and Markdown's escapes.
        (r"!\[[^\[\]\n]{0,200}\]\([^()\n]{0,300}\)|[`†‡]|\\(?=[-+*_\[\]().#|])", ""),
        # A link of Markdown keeps its words.
        (r"\[([^\[\]\n]{1,100})\]\((?=[^() \n]{0,300}[/#.][a-z])[^() \n]{1,300}\)", r"\1"),
        # So does a wiki's.
        (r"\[\[(?:[^\[\]|\n]{0,100}\|)?([^\[\]|\n]{1,100})\]\]", r"\1"),
        # A cost like `<15>` or `(15 pts)` becomes `[15]`.
        (r"<(-?\d{1,3})>|\((-?\d{1,3}) ?(?:pts?|cp)\.?\)", lambda cost: f"[{cost[1] or cost[2]}]"),
        # Cells that were copied with no gap between them get one: `ST: 10HP: 13`.
        (
            rf"(\d[UF*]??|n/a|\))(?=(?-i:[A-Z]))(?<!1/2)"
            rf"(?={FIGURE_NAME}(?::| ?[+-]?\d)|{SECTION_NAME}:|\w{{3,20}} \(\d)",
            r"\1 ",
        ),
        # A whole block in brackets after a name comes out of them.
        (
            r"\((?= ?ST:? ?[\d-]{1,4}[,; ]{1,2}DX\b)((?:[^()]|\([^()]{0,100}\)){1,1000}+)\)[.,]?",
            rf": \1;{_BREAK}",
        ),
    )
]
"""Kinds of markup, each with what it becomes, in the order in which they are rewritten."""
_FRONT_MATTER = re.compile(
    r"\s{0,20}(---|\+\+\+) *\n(\w{1,30} ?[:=].{0,500}\n(?:.{0,500}\n){0,60}?)\1 *$", re.MULTILINE
)
"""The keys and values at the top of a blog's page, between two lines of `---` or `+++`."""
_PAGE_TITLE = re.compile(r"""^(?:title|name) ?[:=] *["']?(.{1,200}?)["']? *$""", re.IGNORECASE | re.MULTILINE)
_STATES_DX = re.compile(r"\b(?:dx|dexterity)\W{1,4}\d", re.IGNORECASE)
_HEADING = re.compile(r"(#{1,6})(?: |(?=[A-Za-z]))|(={2,6})(?=[^=]{1,100}={2,6}$)")
"""The marks before a heading of Markdown or of a wiki, as many as its level."""
_ALL_BOLD = re.compile(r"(\*\*|__)[^*_]{1,120}\1:?")
_MARGIN = re.compile(r"(?:> ?){0,9}( *+)((?:[-+*•·◦▪●○‣] |[•·◦▪●○‣]|\d{1,2}[.)] (?=[*A-Z])))?")
"""Any marks of a quotation, then the indentation, then any bullet or number."""
_EMPHASIS = re.compile(r"\*(?!\d)|(?<!\d)(?<!\dd)\*|#(?!\d)|__++|(?<!\w)_|_(?!\w)")
"""Stars, hashes and underscores that are markup, and not a part of dice or of a word."""
_LEADERS = re.compile(r"(?<![.=~-])(?:\.{3,}+(?= ?\d)|[=~-]{4,}+)")
"""A row of dots or dashes that leads from a label to its value."""
_RULE = re.compile(r"[-=~:|+_* ]*")
"""A line that is only a rule, or is blank."""
_BRACKETS = re.compile(r"\([^()]{0,400}+\)|\[[^\[\]]{0,100}+\]")
"""A pair of brackets with no other of its kind inside."""
_HYPHENATED = re.compile(rf"\bST ?- ?\d{{1,4}}[,; ]{{1,2}}DX ?- ?\d|^{FIGURE_NAME} - \d")
"""Shows that a line has hyphens between labels and values, as in `ST-10, DX-12`."""
_HYPHENATED_LABEL = re.compile(rf"\b({FIGURE_NAME}) ?- ?(?=\d)")
_UNDERLINES = {"===": 1, "---": 2}
"""The heading level that each kind of underline gives."""
_LABEL_ALONE = re.compile(rf"{FIGURE_NAME} ?:?")
_VALUE_START = re.compile(rf"[+-]?\d|{NO_VALUE}")


class TextLine(NamedTuple):
    """One line of plain text, with what its markup said of it."""

    text: str
    number: int
    """Its line in the source, from 0."""
    heading_level: int = 0
    """1 for the largest heading, and 0 for a line that is none."""
    depth: int = 0
    """Greater for a line that is further indented, or has a bullet."""
    is_bullet: bool = False


def masked(text: str) -> str:
    """Returns the text at the same length with everything in brackets hidden, for finding what stands outside them."""
    if "(" in text or "[" in text:
        for _ in range(_DEEPEST_BRACKETS):
            text = _BRACKETS.sub(lambda match: HIDDEN * len(match[0]), text)
    return text


def plain_signs(text: str) -> str:
    """Returns the text with one kind of dash and of bracket, and nothing that a terminal would obey."""
    return clean_lines(_LONG_RUN.sub(r"\1", text)).translate(_PLAIN_SIGNS)


class PartedText(NamedTuple):
    """A text, parted from its front matter."""

    body: str
    title: str = ""
    other_matter: tuple[str, ...] = ()
    """The lines of the front matter besides the title."""


def without_front_matter(text: str) -> PartedText:
    """Parts a page from its front matter. If that holds the attributes, it is the block."""
    matter = _FRONT_MATTER.match(text)
    if not matter or _STATES_DX.search(matter[2]):
        return PartedText(text)
    title = _PAGE_TITLE.search(matter[2])
    others = tuple(line for line in plain_signs(matter[2]).splitlines() if line.strip() and not _PAGE_TITLE.match(line))
    blank_lines = "\n" * matter[0].count("\n")  # They keep the line numbers.
    return PartedText(blank_lines + text[matter.end() :], title[1] if title else "", others)


def plain_lines(text: str) -> list[TextLine]:
    """Returns the lines of a pasted text, without markup, tables or rules."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), text)
    text = plain_signs("\n".join(map(_tabs_as_cells, text.split("\n"))))
    for pattern, plain in _REWRITTEN:
        text = pattern.sub(plain, text)
    lines = _numbered_lines(respelled(text))
    rewritten = without_tables([line.text for line in lines])
    untabled = [line._replace(text=row) for line, rows in zip(lines, rewritten, strict=True) for row in rows]
    return _labels_beside_values(_without_rules(untabled))


def _numbered_lines(text: str) -> list[TextLine]:
    lines = []
    number = 0
    for written in text.split("\n"):
        lines += [_with_level_and_depth(piece, number) for piece in written.replace(_LOST_BREAK, "").split(_BREAK)]
        number += 1 + written.count(_LOST_BREAK)
    return lines


def _tabs_as_cells(line: str) -> str:
    """Makes indentation of the tabs that open a line, and bars of the others."""
    text = line.lstrip("\t")
    indentation = line[: len(line) - len(text)]
    return indentation.expandtabs(4) + text.replace("\t", "|")


def _with_level_and_depth(written: str, number: int) -> TextLine:
    """Turns the marks of a heading or a list into the line's heading level and depth."""
    if _RULE.fullmatch(written):
        return TextLine(written.strip(), number)
    margin = _MARGIN.match(written)
    assert margin is not None
    is_bullet = bool(margin[2])
    text = written[margin.end() :].strip()
    level = 0
    if heading := _HEADING.match(text):
        level = len(heading[1] or heading[2])
    elif _ALL_BOLD.fullmatch(text) and not is_bullet:
        level = BOLD_LEVEL
    text = _EMPHASIS.sub(lambda marks: " " if marks[0].startswith("_") else "", text).strip("= ")
    return TextLine(text, number, level, depth=len(margin[1]) + int(is_bullet), is_bullet=is_bullet)


def _tidied(line: TextLine) -> TextLine:
    """Returns the line without bars, leaders, or hyphens between labels and their values."""
    text = " ".join(_LEADERS.sub(" ", line.text.replace("|", " ")).split())
    if "-" in text and _HYPHENATED.search(text):
        text = _HYPHENATED_LABEL.sub(r"\1 ", text)
    return line if text == line.text else line._replace(text=text)


def _without_rules(lines: list[TextLine]) -> list[TextLine]:
    """Makes a blank line of each rule, and a heading of a lone line that one underlines."""
    kept: list[TextLine] = []
    for line in lines:
        above = kept[-1].text if kept else ""
        is_blank_value = line.text in ("-", "--", "---") and _LABEL_ALONE.fullmatch(above)
        if is_blank_value or not _RULE.fullmatch(line.text):
            kept.append(_tidied(line))
        elif above:
            stands_alone = len(kept) == 1 or not kept[-2].text
            level = _UNDERLINES.get(line.text[:3])
            if level and stands_alone and above[-1].isalpha() and ":" not in above:
                kept[-1] = kept[-1]._replace(heading_level=kept[-1].heading_level or level)
            kept.append(TextLine("", line.number))
    return kept


def _labels_beside_values(lines: list[TextLine]) -> list[TextLine]:
    """Joins the cells of a pasted web table: a label and then its value, or all the labels and then the values."""
    rows = [row for row, line in enumerate(lines) if line.text]
    texts = [lines[row].text for row in rows]
    joined: list[TextLine | None] = list(lines)
    start = 0
    while start < len(texts):
        end = start
        while end < len(texts) and _LABEL_ALONE.fullmatch(texts[end]):
            end += 1
        values = _values_for(texts[start:end], following=texts[end : 2 * end - start])
        for label_row, value in zip(rows[end - len(values) : end], values, strict=True):
            label = lines[label_row]
            joined[label_row] = label._replace(text=f"{label.text.rstrip(': ')}: {value}", heading_level=0)
        if values:
            for row in range(rows[end - 1] + 1, rows[end + len(values) - 1] + 1):
                joined[row] = None
        start = end + max(1, len(values))
    return [line for line in joined if line]


def _values_for(labels: list[str], following: list[str]) -> list[str]:
    """Returns a value for each of the labels, or for the last alone, or none."""
    if len(following) == len(labels) and all(map(_VALUE_START.match, following)):
        return following
    if following and _is_value_of(labels[-1], following[0]):
        return following[:1]
    return []


def _is_value_of(label: str, line: str) -> bool:
    takes_words = label.lower().startswith(("dam", "reach", "habitat", "origin"))
    return takes_words or bool(_VALUE_START.match(line)) or (label.endswith(":") and ":" not in line)
