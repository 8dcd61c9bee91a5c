"""Sorting the lines of one stat block into figures, lists, attack lines and prose."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.gurps_common.readers.foreign_sheet import ATTRIBUTES
from games.gurps_common.readers.statblocks.armor import names_armor
from games.gurps_common.readers.statblocks.attack_starts import LEVEL_AND_COLON, attack_starts
from games.gurps_common.readers.statblocks.labels import (
    DICE_IN_TEXT,
    SECTION_NAME,
    figure_labels,
    keys_of,
    opens_with_figure,
    section_kind,
)
from games.gurps_common.readers.statblocks.lists import PROSE, list_kind
from games.gurps_common.readers.statblocks.text import BOLD, Line, masked
from games.gurps_common.readers.statblocks.wrapping import unwrapped

_COMMON_HEADING = r"(?ai:attributes|traits|advantages|disadvantages|skills|equipment|gear|attacks|weapons|notes)"
_HEADING = re.compile(
    r"(?P<name>[^\W\d_][^\d:;,.()\[]{1,45}?)(?: ?(?!\(\d\d?\))[\[(][^\])]{0,30}[\])])?(?: ?: ?|$| - )"
)
_HEADING_WITHOUT_COLON = re.compile(rf"(?P<name>{_COMMON_HEADING}) (?=[A-Z])")
_INLINE_HEADING = re.compile(
    rf"(?<=[ .;])(?:(?:Hand|Melee|Ranged|Natural|Combat|Primary|Secondary|Other) )?{SECTION_NAME} ?:"
    rf"|(?<=[.;] )(?=[A-Z]){_COMMON_HEADING} (?=[A-Z])"
)
_OTHER_LABEL = re.compile(r"[^\d:;,(]{1,40}: (?:\D|\d+d)")
_RANGED = re.compile(r"ranged|missile", re.IGNORECASE)
_SENTENCE_END = re.compile(r"\. (?=[A-Z])")
_PROSE_BEFORE = re.compile(r"\b(?:has|have|with|its|their|his|her|to|as|of|at|is|are|than|gains?|gets?|ignores?) $")
_VITAL = ("ST", "DX", "hp", "speed", "move", "basic move", "dodge", "pd", "will")
_OF_A_WEAPON = {"damage", "other", "ST", "parry"}


class Figure(NamedTuple):
    keys: list[str]
    label: str
    value: str


class Passage(NamedTuple):
    kind: str
    """A kind of section, `attack` for the line of one weapon, `damage` for the value of that label, or `prose`."""
    heading: str
    text: str
    is_bullet: bool = False
    parent: str = ""
    """The line that it is indented under."""
    is_ranged: bool = False
    """Its section is one of ranged attacks."""

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}" if self.heading else self.text


class Parts(NamedTuple):
    figures: list[Figure]
    passages: list[Passage]

    def texts(self, kind: str) -> list[str]:
        return [passage.text for passage in self.passages if passage.kind == kind]


class _Section(NamedTuple):
    kind: str = ""
    heading: str = ""
    is_run_in: bool = False
    """Its list began on the line of its heading, and so ends with a full stop."""
    rank: int = 0
    """Under a heading of a page it lasts until the next, blank lines or not."""
    is_empty: bool = False


def sort_parts(lines: list[Line]) -> Parts:
    parts, section, after_blank = Parts([], []), _Section(), False
    above: list[Line] = []
    for line in unwrapped(lines):
        if not line.text:
            after_blank = True
            continue
        if _ends(section, line, after_blank):
            section = _Section()
        while above and (line.rank or (above[-1].depth >= line.depth and not above[-1].rank)):
            above.pop()
        parent = above[-1].text if above and (line.is_bullet or line.depth) else ""
        for piece in _pieces(line.text):
            section, piece = _section_of(piece, line, section)
            if piece:
                heading, is_ranged = section.heading * section.is_empty, bool(_RANGED.match(section.heading))
                _add_piece(parts, Passage(section.kind, heading, piece, line.is_bullet, parent, is_ranged))
                section = _Section() if section.is_run_in and piece.endswith(".") else section._replace(is_empty=False)
        if not section_kind(line.text.rstrip(":")) and not opens_with_figure(masked(line.text[:200])):
            above.append(line._replace(text=line.text[:200]))
        after_blank = False
    return parts


def _ends(section: _Section, line: Line, after_blank: bool) -> bool:
    if section.rank:
        return 0 < line.rank <= section.rank or (0 < line.rank < BOLD and section.kind in ("traits", "skills"))
    if section.is_empty:
        return 0 < line.rank < BOLD
    if (
        section.is_run_in
        and section.kind in ("skills", "traits")
        and not line.is_bullet
        and _OTHER_LABEL.match(line.text)
    ):
        return True
    return bool(line.rank) or (after_blank and not (line.is_bullet and not section.is_run_in))


def _section_of(piece: str, line: Line, section: _Section) -> tuple[_Section, str]:
    """The section that a piece of a line is in, and the piece without a heading."""
    if opens_with_figure(masked(piece[:200])):
        is_an_item = section.kind in ("traits", "gear", "skills") and (line.is_bullet or section.is_empty)
        is_an_item &= not re.match(r"(?i)(?:st|dx|iq|ht|hp|dodge|basic|speed|move)\b", piece)
        return (section if is_an_item or section.kind == "aside" else _Section()), piece
    heading = _HEADING.match(piece)
    if not (heading and section_kind(heading["name"])):
        heading = None if LEVEL_AND_COLON.search(piece[:60].partition(";")[0]) else _HEADING_WITHOUT_COLON.match(piece)
    if not heading or (section.kind == "aside" and section.rank and not line.rank):
        return section, piece
    kind, rest = section_kind(heading["name"]), piece[heading.end() :]
    if kind == "figures":
        return _Section(), rest
    return _Section(kind, heading["name"], bool(rest), 0 if rest or line.rank == BOLD else line.rank, True), rest


def _pieces(line: str) -> Iterator[str]:
    """A block all on one line, cut where its author would have begun a new one."""
    mask = masked(line)
    labels = figure_labels(mask)
    cuts = {0, len(line), *_first_attribute(labels)}
    cuts |= {match.start() for match in _INLINE_HEADING.finditer(mask) if not _ends_heading(mask, match)}
    sentence_starts = {match.end() for match in _SENTENCE_END.finditer(mask)}
    cuts |= {label.start() for label in labels if label.start() in sentence_starts and _key(label) in _VITAL}
    if labels and not labels[0].start():
        cuts |= set(sorted(start for start in sentence_starts if start > labels[-1].end())[:1])
    # Everything up to a line's first level is that attack's name, unless something else clearly stands there.
    other = re.search(r"[:;]|\w{4}\. ", mask)
    first = min(
        len(line), *(match.start() for match in (*labels[:1], other, DICE_IN_TEXT.search(mask)) if match), len(line)
    )
    cuts |= {start for start in attack_starts(line, mask, LEVEL_AND_COLON) if start > first}
    for start, end in pairwise(sorted(cuts)):
        yield line[start:end].strip()


def _key(label: re.Match[str]) -> str:
    return keys_of(label["label"])[0]


def _first_attribute(labels: list[re.Match[str]]) -> set[int]:
    """Attributes end whatever came before them on the line, such as `Setting: the fens`."""
    starts = {_key(label): label for label in reversed(labels)}
    attributes = sorted((starts[name] for name in ATTRIBUTES if name in starts), key=lambda label: label.start())
    return {attributes[0].start()} if len(attributes) > 2 and not _is_in_prose(attributes[0]) else set()


def _is_in_prose(label: re.Match[str]) -> bool:
    return bool(_PROSE_BEFORE.search(label.string, max(0, label.start() - 10), label.start()))


def _ends_heading(mask: str, match: re.Match[str]) -> bool:
    """The second word of `Weapon Skills:` or `Sneak Attack:` begins nothing, and neither does a word of a sentence."""
    before = mask[max(0, match.start() - 46) : match.start()]
    if not before[-2:-1].isalpha():
        return False
    is_one_heading = match.start() < 46 and section_kind(before + match[0].rstrip(": "))
    is_weapon = section_kind(match[0].rstrip(": ")) == "attacks" and not match[0].rstrip(": ").endswith("s")
    is_common = re.match(rf"{_COMMON_HEADING}|Setting|Class|Maneuvers|Techniques", match[0]) or " " in match[0].strip()
    return bool(is_one_heading) or is_weapon or match[0].islower() or not is_common or before.endswith(" and ")


def _add_piece(parts: Parts, passage: Passage) -> None:
    text = passage.text
    level = LEVEL_AND_COLON.search(text[:120])
    is_attack_line = level is not None and level.start() > 0 and not re.search(r"[:;]", text[: level.start()])
    if is_attack_line and passage.kind != "aside" and (passage.kind != "traits" or DICE_IN_TEXT.search(text)):
        parts.passages.append(passage._replace(kind="attack"))
    elif passage.kind:
        parts.passages.append(passage)
    else:
        _add_loose_text(parts, passage)


def _add_loose_text(parts: Parts, passage: Passage) -> None:
    """Text under no heading. Attacks may run on among its figures, with nothing between them."""
    text, mask = passage.text, masked(passage.text)
    labels = figure_labels(mask)
    starts = [start for start in attack_starts(text, mask) if labels and start > labels[0].start()]
    if not starts or DICE_IN_TEXT.search(text, 0, labels[0].start()):
        _add_figures_or_prose(parts, passage)
        return
    _add_figures_or_prose(parts, passage._replace(text=text[: starts[0]].strip()))
    for start, end in pairwise([*starts, len(text)]):
        later = [label for label in figure_labels(mask[start:end]) if _key(label) in (*_VITAL[1:], "dr")]
        cut = start + later[0].start() if later and not _is_in_prose(later[0]) else end
        parts.passages.append(Passage("prose", "", text[start:cut].strip()))
        if cut < end:
            _add_figures_or_prose(parts, Passage("", "", text[cut:end].strip()))


def _add_figures_or_prose(parts: Parts, passage: Passage) -> None:
    text = passage.text
    labels = figure_labels(masked(text))
    front = text[: labels[0].start()] if labels else text
    keys = {key for label in labels for key in keys_of(label["label"])}
    if front and names_armor(front) and "DR" in text and keys <= {"dr", "pd", "other"} and not PROSE.search(front):
        parts.passages.append(passage._replace(kind="gear"))
        return
    is_about_something_else = DICE_IN_TEXT.search(front) or keys <= _OF_A_WEAPON or len(labels) < 2
    has_attributes = {"DX", "IQ"} <= keys and not any(figure.keys[0] == "DX" for figure in parts.figures[:40])
    if front and not has_attributes and (is_about_something_else or _is_in_prose(labels[0])):
        parts.passages.append(passage._replace(kind=list_kind(text) or "prose"))
        return
    if front.strip(" :;,.-"):
        parts.passages.append(Passage("prose", "", front.strip()))
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(text)], strict=True):
        value = text[label.end() : end].strip(" ;,")
        if _key(label) == "dr":  # `Skull DR 4` and `DR (skull): 4` name the place in the label.
            place = text[label.start() : label.start("label")] + text[label.end("label") : label.end()]
            value = f"{place.strip(' :=()[]')} {value}".strip()
        parts.figures.append(Figure(keys_of(label["label"]), label["label"], value))
