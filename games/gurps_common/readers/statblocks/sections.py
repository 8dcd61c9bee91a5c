"""Sorting the lines of one stat block into figures, lists, attack lines and prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, SECTION_NAME, SECTIONS, figure_labels, keys_of
from games.gurps_common.readers.statblocks.text import masked
from games.gurps_common.readers.draft import ATTRIBUTES

_HEADING = re.compile(rf"(?P<name>{SECTION_NAME})(?: \[[^\]]{{0,20}}\])?(?: ?: ?|$| (?=[A-Z])(?![^:;,.]{{0,40}}\d\):))")
_INLINE_HEADING = re.compile(rf"(?<=[ .;]){SECTION_NAME} ?:|(?<=[.;] )(?=[A-Z]){SECTION_NAME} (?=[A-Z])")
_LEVEL_AND_COLON = re.compile(r"\((?:[Ss]kill )?\d{1,3}(?:[ ,/][^():]{0,30})?\) ?:")
_ATTACK_NAME = re.compile(r"(?<!\S)(?!N/A|C\b|No(?:ne)?\b|lbs?\b)[^\W\d_](?:[\w'’ -]|\0|[./](?=\w)|,(?= [A-Z])){0,60}$")
_SENTENCE_END = re.compile(r"\. (?=[A-Z])")
_WRAPPED_AT = 40


class Figure(NamedTuple):
    keys: list[str]
    label: str
    value: str


class Passage(NamedTuple):
    kind: str
    """A kind of section, `attack` for the line of one weapon, or `prose`."""
    heading: str
    text: str

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}" if self.heading else self.text


class Parts(NamedTuple):
    figures: list[Figure]
    passages: list[Passage]

    def texts(self, kind: str) -> list[str]:
        return [passage.text for passage in self.passages if passage.kind == kind]


def sort_parts(lines: list[str]) -> Parts:
    parts = Parts([], [])
    section: Passage | None = None
    is_empty = is_run_in = False
    for piece in (piece for line in _unwrapped(lines) for piece in _pieces(line)):
        labels = figure_labels(masked(piece))
        opens_with_figure = bool(labels) and labels[0].start() == 0
        if not opens_with_figure and (heading := _HEADING.match(piece)):
            kind, piece = SECTIONS[heading["name"].lower()], piece[heading.end() :]
            section = None if kind == "figures" else Passage(kind, heading["name"], "")
            is_empty, is_run_in = True, bool(piece)
        elif opens_with_figure or (not piece and not is_empty):
            section = None
        if not piece:
            continue
        if _is_attack_line(piece):
            parts.passages.append(Passage("attack", "", piece))
        elif section:
            parts.passages.append(section._replace(heading=section.heading if is_empty else "", text=piece))
        else:
            _add_loose_text(parts, piece)
        is_empty = False
        if is_run_in and piece.endswith("."):
            section = None
    return parts


def _unwrapped(lines: list[str]) -> list[str]:
    joined: list[str] = []
    for line in lines:
        above = joined[-1] if joined else ""
        tail = above[-400:]
        is_cut_short = tail.endswith((",", "):", "-", " or")) or tail.rfind("(") > tail.rfind(")")
        runs_on = len(above) > _WRAPPED_AT and not above.endswith(".") and (line[:1].islower() or line[:1] in "([")
        in_mid_list = ";" in tail[-60:] and tail[-1].isalpha() and ":" not in line and ";" in line
        if above and line and (is_cut_short or runs_on or in_mid_list):
            joined[-1] = f"{above} {line}"
        else:
            joined.append(line)
    return joined


def _pieces(line: str) -> Iterator[str]:
    """A block all on one line, cut where its author would have begun a new one."""
    mask = masked(line)
    labels = figure_labels(mask)
    headings = [match.start() for match in _INLINE_HEADING.finditer(mask) if not _ends_heading(mask, match)]
    cuts = {0, len(line), *headings}
    sentence_starts = {match.end() for match in _SENTENCE_END.finditer(mask)}
    cuts |= {label.start() for label in labels if label.start() in sentence_starts and _is_vital(label)}
    cuts |= _first_attribute(labels)
    value_starts = [0, *(label.end() for label in labels)]
    for level in _LEVEL_AND_COLON.finditer(line):
        window = max(level.start() - 60, value_starts[bisect_right(value_starts, level.start()) - 1])
        if name := _ATTACK_NAME.search(mask[window : level.start()]):
            cuts.add(window + name.start())
    for start, end in pairwise(sorted(cuts)):
        yield line[start:end].strip()
    if not line:
        yield ""


def _first_attribute(labels: list[re.Match[str]]) -> set[int]:
    """Attributes end whatever came before them on the line, such as `Setting: the fens`."""
    starts = {keys_of(label)[0]: label.start() for label in reversed(labels)}
    attributes = [starts[name] for name in ATTRIBUTES if name in starts]
    return {min(attributes)} if len(attributes) > 2 else set()


def _ends_heading(mask: str, match: re.Match[str]) -> bool:
    """The second word of `Combat Skills:` or `Sneak Attack:` begins nothing."""
    if SECTIONS[match[0].rstrip(": ").lower()] == "attacks":
        return mask[max(0, match.start() - 2) : match.start() - 1].isalpha()
    word_before = mask[max(0, match.start() - 20) : match.start()].lower().split()[-1:]
    return " ".join([*word_before, match[0].rstrip(": ").lower()]) in SECTIONS or word_before == ["and"]


def _is_vital(label: re.Match[str]) -> bool:
    return keys_of(label)[0] in ("ST", "DX", "hp", "speed", "move", "dodge", "pd", "will")


def _is_attack_line(piece: str) -> bool:
    level = _LEVEL_AND_COLON.search(piece[:120])
    return bool(level and level.start() and not re.search(r"[:;]", piece[: level.start()]))


def _add_loose_text(parts: Parts, text: str) -> None:
    labels = figure_labels(masked(text))
    front = text[: labels[0].start()] if labels else text
    keys = {key for label in labels for key in keys_of(label)}
    describes_weapon = DICE_IN_TEXT.search(front) or (front and keys <= {"damage", "Reach", "ST", "Parry", "Weight"})
    if front and not {"DX", "IQ"} <= keys and (describes_weapon or len(labels) < 2):
        parts.passages.append(Passage("prose", "", text))
        return
    if front.strip(" :;,.-"):
        parts.passages.append(Passage("prose", "", front.strip()))
    ends = [*(label.start() for label in labels[1:]), len(text)]
    for label, end in zip(labels, ends, strict=True):
        parts.figures.append(Figure(keys_of(label), label["label"], text[label.end() : end].strip(" ;,")))


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    """The items of a list, each with the separator that ended it."""
    cuts = [0, *(match.end() for match in separator.finditer(masked(text))), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if text[start:end].strip()]
