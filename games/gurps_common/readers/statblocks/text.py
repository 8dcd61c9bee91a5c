"""Pasted text made plain: no markup, one kind of dash, every label beside its value."""

import html
import re
from typing import NamedTuple

from engine.text import clean_lines
from games.gurps_common.readers.statblocks.labels import FIGURE_NAME, NO_VALUE
from games.gurps_common.readers.statblocks.tables import without_tables
from games.gurps_common.readers.written_damage import SIGNS

HIDDEN = "\0"
BOLD = 7
"""The rank of a line that is all bold: below every heading."""
_BREAK = "\x01"
"""A line break that the source does not have, and that leaves its line numbers as they are."""
# Composing accents costs the square of a run's length, so a run of marks and symbols is cut short.
_LONG_RUN = re.compile(r"([^ -~\w\n]{30})[^ -~\w\n]++")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_COSTS_AND_SIGNS = {**_FULL_WIDTH, **SIGNS, **str.maketrans("{}─━═│┃║┌┐└┘├┤┬┴┼", "[]--=|||+++++++++")}
_TAG = (
    r"(?:b|i|u|strong|em|h\d|p|div|span|table|thead|tbody|tr|td|th|ul|ol|li|a|code|quote|size|color|url|list|spoiler)"
)
_REWRITTEN = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"<h([1-6])\b[^<>\n]{0,200}>", lambda tag: f"{_BREAK}{'#' * int(tag[1])} "),
        (r"(?:</t[dh]>|\[/t[dh]\])(\s{0,40})", lambda tag: "|" + "\x02" * tag[1].count("\n")),
        (r"<li\b[^<>\n]{0,200}>|\[\*\]", "- "),
        (r"(?:<br ?/?>|</(?:p|li|tr|h\d|div)>|\[/tr\])(?! {0,9}(?:\n|$))", _BREAK),
        (r"</?(?:b|strong)>|\[/?b\]|'''", "**"),
        (rf"\[/?{_TAG}(?:=[^\[\]\n]{{0,200}})?\]|</?(?:{_TAG}|br)\b[^<>\n]{{0,200}}>|<!--[^<>\n]{{0,200}}>", ""),
        (r"!\[[^\[\]\n]{0,200}\]\([^()\n]{0,300}\)|[`†‡]|\\(?=[-+*_\[\]().#|])", ""),
        (r"\[([^\[\]\n]{1,100})\]\((?=[^() \n]{0,300}[/#.][a-z])[^() \n]{1,300}\)", r"\1"),
        (r"\[\[(?:[^\[\]|\n]{0,100}\|)?([^\[\]|\n]{1,100})\]\]", r"\1"),
        (r"<(-?\d{1,3})>|\((-?\d{1,3}) ?(?:pts?|cp)\.?\)", lambda cost: f"[{cost[1] or cost[2]}]"),
        (r"\((\d{1,3}d6? ?[+-] ?\d{1,3})\) ?(?=[x*] ?\d)", r"\1"),
        (r"(?<=\dd)(\([\d.]{1,4}\))(x\d{1,3})\b", r"\2\1"),
        (r"(?<=\d)(d6?(?:[+-]\d{1,2})?) ?\(1/([25]|10)\)", lambda dice: f"{dice[1]}({1 / int(dice[2]):g})"),
        (
            r"\((?= ?ST:? ?[\d-]{1,4}[,; ]{1,2}DX\b)((?:[^()]|\([^()]{0,100}\)){1,1000}+)\)[.,]?",
            rf": \1;{_BREAK}",
        ),
    )
]
_FRONT_MATTER = re.compile(
    r"\s{0,20}(---|\+\+\+) *\n(\w{1,30} ?[:=].{0,500}\n(?:.{0,500}\n){0,60}?)\1 *$", re.MULTILINE
)
_PAGE_TITLE = re.compile(r"""^(?:title|name) ?[:=] *["']?(.{1,200}?)["']? *$""", re.IGNORECASE | re.MULTILINE)
_HEADING = re.compile(r"(#{1,6})(?: |(?=[A-Za-z]))|(={2,6})(?=[^=]{1,100}={2,6}$)")
_ALL_BOLD = re.compile(r"(\*\*|__)[^*_]{1,120}\1:?")
_MARGIN = re.compile(r"(?:> ?){0,9}( *+)((?:[-+*•·◦▪●○‣] |[•·◦▪●○‣]|\d{1,2}[.)] (?=[*A-Z])))?")
_EMPHASIS = re.compile(r"\*(?!\d)|(?<!\d)(?<!\dd)\*|#(?!\d)|__++|(?<!\w)_|_(?!\w)")
_LEADERS = re.compile(r"(?<![.=~-])(?:\.{3,}+(?= ?\d)|[=~-]{4,}+)")
_RULE = re.compile(r"[-=~:|+_* ]*")
_BRACKETS = re.compile(r"\([^()]{0,400}+\)|\[[^\[\]]{0,100}+\]")
_HYPHENATED = re.compile(rf"\bST ?- ?\d{{1,4}}[,; ]{{1,2}}DX ?- ?\d|^{FIGURE_NAME} - \d")
_HYPHENATED_LABEL = re.compile(rf"\b({FIGURE_NAME}) ?- ?(?=\d)")
_LABEL_ALONE = re.compile(rf"{FIGURE_NAME} ?:?")
_VALUE_START = re.compile(rf"[+-]?\d|{NO_VALUE}")


class Line(NamedTuple):
    text: str
    number: int
    """Its place in the source, from 0."""
    rank: int = 0
    """1 for the largest heading, and 0 for a line that is none."""
    depth: int = 0
    """Greater for a line that is further indented, or has a bullet."""
    is_bullet: bool = False


def masked(text: str) -> str:
    """The text at the same length with everything in brackets hidden, for finding what stands outside them."""
    for _ in range(3 if "(" in text or "[" in text else 0):
        text = _BRACKETS.sub(lambda match: HIDDEN * len(match[0]), text)
    return text


def plain_signs(text: str) -> str:
    """With one kind of dash and of bracket, and nothing that a terminal would obey."""
    return clean_lines(_LONG_RUN.sub(r"\1", text)).translate(_COSTS_AND_SIGNS)


def without_front_matter(text: str) -> tuple[str, str]:
    """A page's text, and the title from its front matter. Front matter that holds the attributes is the stat block."""
    matter = _FRONT_MATTER.match(text)
    if not matter or re.search(r"(?i)\b(?:dx|dexterity)\W{1,4}\d", matter[2]):
        return text, ""
    title = _PAGE_TITLE.search(matter[2])
    return "\n" * matter[0].count("\n") + text[matter.end() :], title[1] if title else ""


def plain_lines(text: str) -> list[Line]:
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]).replace("\n", " "), text)
    text = plain_signs("\n".join(map(_tabs_as_cells, text.split("\n"))))
    for pattern, plain in _REWRITTEN:
        text = pattern.sub(plain, text)
    lines, number = [], 0
    for written in text.split("\n"):
        lines += [_marked(part, number) for part in written.replace("\x02", "").split(_BREAK)]
        number += 1 + written.count("\x02")
    rows = without_tables([line.text for line in lines])
    untabled = [Line(row, *line[1:]) for line, own in zip(lines, rows, strict=True) for row in own]
    return _labels_beside_values(_without_rules(untabled))


def _tabs_as_cells(line: str) -> str:
    text = line.lstrip("\t")
    return "    " * (len(line) - len(text)) + text.replace("\t", "|")


def _marked(written: str, number: int) -> Line:
    """Turns the marks of a heading or a list into the line's rank and depth."""
    if _RULE.fullmatch(written):
        return Line(written.strip(), number)
    margin = _MARGIN.match(written)
    assert margin is not None
    text = written[margin.end() :].strip()
    heading = _HEADING.match(text)
    rank = len(heading[1] or heading[2]) if heading else BOLD if _ALL_BOLD.fullmatch(text) and not margin[2] else 0
    text = _EMPHASIS.sub(lambda marks: " " * marks[0].startswith("_"), text).strip("= ")
    return Line(text, number, rank, len(margin[1]) + bool(margin[2]), bool(margin[2]))


def _without_rules(lines: list[Line]) -> list[Line]:
    """A rule becomes a blank line, or makes a heading of the one line above it."""
    kept: list[Line] = []
    for line in lines:
        above = kept[-1].text if kept else ""
        if not _RULE.fullmatch(line.text) or (line.text in ("-", "--", "---") and _LABEL_ALONE.fullmatch(above)):
            text = " ".join(_LEADERS.sub(" ", line.text.replace("|", " ")).split())
            text = _HYPHENATED_LABEL.sub(r"\1 ", text) if "-" in text and _HYPHENATED.search(text) else text
            kept.append(line if text == line.text else line._replace(text=text))
        elif above:
            stands_alone = len(kept) == 1 or not kept[-2].text
            if stands_alone and line.text[:3] in ("===", "---") and above[-1].isalpha() and ":" not in above:
                kept[-1] = kept[-1]._replace(rank=kept[-1].rank or (1 if line.text[0] == "=" else 2))
            kept.append(Line("", line.number))
    return kept


def _labels_beside_values(lines: list[Line]) -> list[Line]:
    """A pasted web table has each cell on a line: a label and then its value, or all the labels and then the values."""
    written = [index for index, line in enumerate(lines) if line.text]
    texts = [lines[index].text for index in written]
    joined: list[Line | None] = list(lines)
    start = 0
    while start < len(texts):
        end = start
        while end < len(texts) and _LABEL_ALONE.fullmatch(texts[end]):
            end += 1
        values = texts[end : 2 * end - start]
        if len(values) < end - start or not all(map(_VALUE_START.match, values)):
            start, values = end - 1, values[:1]
            if not values or not _is_value_of(texts[start], values[0]):
                values = []
        for offset, value in enumerate(values):
            label = lines[written[start + offset]]
            joined[written[start + offset]] = label._replace(text=f"{label.text.rstrip(': ')}: {value}", rank=0)
        if values:
            first, last = written[end - 1] + 1, written[end + len(values) - 1] + 1
            joined[first:last] = [None] * (last - first)
        start = end + max(1, len(values))
    return [line for line in joined if line]


def _is_value_of(label: str, line: str) -> bool:
    takes_words = label.lower().startswith(("dam", "reach", "habitat", "origin"))
    return takes_words or bool(_VALUE_START.match(line)) or (label.endswith(":") and ":" not in line)
