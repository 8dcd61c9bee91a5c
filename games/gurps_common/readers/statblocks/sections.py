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
from games.gurps_common.readers.statblocks.lists import PROSE, list_kind, split_outside_brackets
from games.gurps_common.readers.statblocks.text import BOLD_LEVEL, TextLine, masked
from games.gurps_common.readers.statblocks.wrapping import unwrapped

_COMMON_HEADING = r"(?ai:attributes|traits|advantages|disadvantages|skills|equipment|gear|attacks|weapons|notes)"
"""The headings that are known even without a colon."""
_HEADING = re.compile(
    r"(?P<name>[^\W\d_][^\d:;.()\[]{1,45}?)(?: ?(?!\(\d\d?\))[\[(](?P<remark>[^\])]{0,30})[\])])?(?: ?: ?|$| - )"
)
"""Words that open a line and could be a heading, with any cost after them, up to a colon or a dash."""
_COST = re.compile(r"[-+\d ]*(?:pts?|points?|cp)?\.?", re.IGNORECASE)
_HEADING_WITHOUT_COLON = re.compile(rf"(?P<name>{_COMMON_HEADING}) (?=[A-Z])")
_INLINE_HEADING = re.compile(
    rf"(?<=[ .;])(?:(?:Hand|Melee|Ranged|Natural|Combat|Primary|Secondary|Other) )?{SECTION_NAME}"
    rf"(?:/{SECTION_NAME}){{0,3}} ?:"
    rf"|(?<=[.;] )(?=[A-Z]){_COMMON_HEADING} (?=[A-Z])"
)
"""A heading in the middle of a line."""
_OTHER_LABEL = re.compile(r"[^\d:;,(]{1,40}: (?:\D|\d+d)")
"""A label with words or dice after it, which is no skill or trait."""
_RANGED = re.compile(r"ranged|missile", re.IGNORECASE)
_SENTENCE_END = re.compile(r"\. (?=[A-Z])")
_PROSE_BEFORE = re.compile(r"\b(?:has|have|with|its|their|his|her|to|as|of|at|is|are|than|gains?|gets?|ignores?) $")
"""A word before a label that puts it in a sentence, as in `has DR 2`."""
_SENTENCE_BEFORE = re.compile(r"\b[a-z]+ [a-z]+ $")
"""Two words in lower case right before a label, as in `which gives DR 2`."""
_OWN_FIGURE = re.compile(r"(?:st|dx|iq|ht|hp|dodge|basic|speed|move)\b", re.IGNORECASE)
"""A label that never opens an item of a list, as `DR 2` may."""
_NOT_IN_A_NAME = re.compile(r"[:;]|\w{4}\. ")
_SURE_HEADING = re.compile(rf"{_COMMON_HEADING}|Setting|Class|Spells|Maneuvers|Techniques")
"""A heading of one word that begins a section even right after another word."""
_LONGEST_HEADING = 46
_VITAL = ("ST", "DX", "hp", "speed", "move", "basic move", "dodge", "pd", "will")
"""Figures that show that a sentence is about the creature's own numbers."""
_AFTER_A_WEAPON = ("DX", "hp", "speed", "move", "basic move", "dodge", "pd", "will", "dr")
"""Figures that end an attack, since no weapon has them."""
_OF_A_WEAPON = {"damage", "other", "ST", "parry"}


class StatedFigure(NamedTuple):
    """A label, the keys of the figures that it names, and all the text up to the next label."""

    keys: list[str]
    label: str
    value: str


class Passage(NamedTuple):
    """A piece of a block that is no figure, such as a list or an attack's line."""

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


class Contents(NamedTuple):
    """All that a block says, sorted but not yet read."""

    figures: list[StatedFigure]
    passages: list[Passage]

    def texts(self, kind: str) -> list[str]:
        return [passage.text for passage in self.passages if passage.kind == kind]


class _Section(NamedTuple):
    """The section that the lines are in, while they are being sorted."""

    kind: str = ""
    heading: str = ""
    is_run_in: bool = False
    """Its list began on the line of its heading, and so ends with a full stop."""
    heading_level: int = 0
    """Under a heading of a page it lasts until the next, blank lines or not."""
    is_empty: bool = False


def sort_contents(lines: list[TextLine]) -> Contents:
    contents = Contents(figures=[], passages=[])
    section = _Section()
    after_blank = False
    above: list[TextLine] = []  # The lines that the next could be indented under, the nearest last.
    for line in unwrapped(lines):
        if not line.text:
            after_blank = True
            continue
        if _ends(section, line, after_blank):
            section = _Section()
        while above and not _stands_under(line, above[-1]):
            above.pop()
        parent = above[-1].text if above and (line.is_bullet or line.depth) else ""
        section = _add_line(contents, line, section, parent)
        if not section_kind(line.text.rstrip(":")) and not opens_with_figure(masked(line.text[:200])):
            above.append(line._replace(text=line.text[:200]))
        after_blank = False
    return contents


def _stands_under(line: TextLine, other: TextLine) -> bool:
    if line.heading_level:
        return False
    return bool(other.heading_level) or line.depth > other.depth


def _add_line(contents: Contents, line: TextLine, section: _Section, parent: str) -> _Section:
    """Adds each piece of a line, and returns the section that is open after it."""
    for piece in _pieces(line.text):
        section, text = _section_of(piece, line, section)
        if text != piece:
            contents.passages.extend(_remark_in_the_heading(piece))
        if not text:
            continue
        heading = section.heading if section.is_empty else ""
        is_ranged = bool(_RANGED.match(section.heading))
        passage = Passage(section.kind, heading, text, line.is_bullet, parent, is_ranged)
        if section.kind == "traits" and "skills" in section.heading.lower():
            contents.passages.extend(_skills_and_traits(passage))
        else:
            _add_piece(contents, passage)
        is_over = section.is_run_in and text.endswith(".")
        section = _Section() if is_over else section._replace(is_empty=False)
    return section


def _skills_and_traits(passage: Passage) -> Iterator[Passage]:
    """Sorts the items of a list under a heading like `Traits and Skills`."""
    for item in split_outside_brackets(passage.text):
        kind = "skills" if list_kind(item) == "skills" else "traits"
        yield passage._replace(kind=kind, text=item)


def _remark_in_the_heading(piece: str) -> list[Passage]:
    """Returns what a heading says in brackets, as in `Attacks (+2 by night)`, unless that is a cost in points."""
    heading = _HEADING.match(piece)
    if heading is None or _COST.fullmatch(heading["remark"] or ""):
        return []
    return [Passage("aside", heading["name"], heading["remark"])]


def _ends(section: _Section, line: TextLine, after_blank: bool) -> bool:
    """Says whether the section is over before this line."""
    is_heading = 0 < line.heading_level < BOLD_LEVEL
    is_list = section.kind in ("skills", "spells", "traits")
    if section.heading_level:
        return 0 < line.heading_level <= section.heading_level or (is_heading and is_list)
    if section.is_empty:
        return is_heading
    if section.is_run_in and is_list and not line.is_bullet and _OTHER_LABEL.match(line.text):
        return True
    is_next_bullet = line.is_bullet and not section.is_run_in
    return bool(line.heading_level) or (after_blank and not is_next_bullet)


def _heading_of(piece: str) -> re.Match[str] | None:
    heading = _HEADING.match(piece)
    if heading and section_kind(heading["name"]):
        return heading
    if LEVEL_AND_COLON.search(piece[:60].partition(";")[0]):
        return None
    return _HEADING_WITHOUT_COLON.match(piece)


def _section_of(piece: str, line: TextLine, section: _Section) -> tuple[_Section, str]:
    """Returns the section that a piece of a line is in, and the piece without a heading."""
    if opens_with_figure(masked(piece[:200])):
        could_be_item = section.kind in ("traits", "gear", "skills") and (line.is_bullet or section.is_empty)
        if section.kind == "aside" or (could_be_item and not _OWN_FIGURE.match(piece)):
            return section, piece
        return _Section(), piece
    heading = _heading_of(piece)
    is_inside_an_aside = section.kind == "aside" and section.heading_level and not line.heading_level
    if not heading or is_inside_an_aside:
        return section, piece
    kind = section_kind(heading["name"])
    rest = piece[heading.end() :]
    if kind == "figures":
        return _Section(), rest
    level = 0 if rest or line.heading_level == BOLD_LEVEL else line.heading_level
    return _Section(kind, heading["name"], is_run_in=bool(rest), heading_level=level, is_empty=True), rest


def _pieces(line: str) -> Iterator[str]:
    """Cuts a block that is all on one line where its author would have begun a new one."""
    mask = masked(line)
    labels = figure_labels(mask)
    cuts = {0, len(line), *_first_attribute(labels)}
    cuts |= {match.start() for match in _INLINE_HEADING.finditer(mask) if not _ends_heading(mask, match)}
    cuts |= _sentences_around_figures(mask, labels)
    # Everything up to a line's first level is that attack's name, unless something else clearly stands there.
    others = (*labels[:1], _NOT_IN_A_NAME.search(mask), DICE_IN_TEXT.search(mask))
    first_other = min((match.start() for match in others if match), default=len(line))
    cuts |= {start for start in attack_starts(line, mask, LEVEL_AND_COLON) if start > first_other}
    for start, end in pairwise(sorted(cuts)):
        yield line[start:end].strip()


def _sentences_around_figures(mask: str, labels: list[re.Match[str]]) -> set[int]:
    """Returns where sentences begin that open with a vital figure, and the first after a line's opening figures."""
    sentence_starts = {match.end() for match in _SENTENCE_END.finditer(mask)}
    cuts = {label.start() for label in labels if label.start() in sentence_starts and _key(label) in _VITAL}
    if labels and labels[0].start() == 0:
        later = [start for start in sentence_starts if start > labels[-1].end()]
        if later:
            cuts.add(min(later))
    return cuts


def _key(label: re.Match[str]) -> str:
    return keys_of(label["label"])[0]


def _first_attribute(labels: list[re.Match[str]]) -> set[int]:
    """Returns where the attributes begin, if they do. They end what came before, such as `Setting: the fens`."""
    starts = {_key(label): label for label in reversed(labels)}
    attributes = sorted((starts[name] for name in ATTRIBUTES if name in starts), key=lambda label: label.start())
    return {attributes[0].start()} if len(attributes) > 2 and not _is_in_prose(attributes[0]) else set()


def _is_in_prose(label: re.Match[str]) -> bool:
    return bool(_PROSE_BEFORE.search(label.string, max(0, label.start() - 10), label.start()))


def _ends_heading(mask: str, match: re.Match[str]) -> bool:
    """Says whether a seeming heading only ends a longer one, as in `Weapon Skills:`, or a name or a sentence."""
    before = mask[max(0, match.start() - _LONGEST_HEADING) : match.start()]
    words = match[0].rstrip(": ")
    if match.start() < _LONGEST_HEADING and section_kind(before + words):
        return True
    if not before[-2:-1].isalpha() and not before.endswith("& "):
        return False
    is_weapon = section_kind(words) == "attacks" and not words.endswith("s")  # As in `Sneak Attack:`.
    is_in_a_sentence = match[0].islower() or before.endswith(" and ")
    is_sure = _SURE_HEADING.match(match[0]) or " " in match[0].strip()
    return is_weapon or is_in_a_sentence or not is_sure


def _is_attack_line(passage: Passage) -> bool:
    """Says whether a passage opens like `Bite (14):`. A trait may too, so there dice must follow."""
    level = LEVEL_AND_COLON.search(passage.text[:120])
    if level is None or passage.kind == "aside":
        return False
    name = passage.text[: level.start()]
    if not name or ":" in name or ";" in name:
        return False
    return passage.kind != "traits" or bool(DICE_IN_TEXT.search(passage.text))


def _add_piece(contents: Contents, passage: Passage) -> None:
    if _is_attack_line(passage):
        contents.passages.append(passage._replace(kind="attack"))
    elif passage.kind:
        contents.passages.append(passage)
    else:
        _add_loose_text(contents, passage)


def _add_loose_text(contents: Contents, passage: Passage) -> None:
    """Adds text that is under no heading. Attacks may run on among its figures, with nothing between them."""
    text = passage.text
    mask = masked(text)
    labels = figure_labels(mask)
    starts = [start for start in attack_starts(text, mask) if labels and start > labels[0].start()]
    if not starts or DICE_IN_TEXT.search(text, 0, labels[0].start()):
        _add_figures_or_prose(contents, passage)
        return
    _add_figures_or_prose(contents, passage._replace(text=text[: starts[0]].strip()))
    for start, end in pairwise([*starts, len(text)]):
        later = [label for label in figure_labels(mask[start:end]) if _key(label) in _AFTER_A_WEAPON]
        cut = start + later[0].start() if later and not _is_in_prose(later[0]) else end
        contents.passages.append(Passage("prose", "", text[start:cut].strip()))
        if cut < end:
            _add_figures_or_prose(contents, Passage("", "", text[cut:end].strip()))


def _add_figures_or_prose(contents: Contents, passage: Passage) -> None:
    """Adds text as figures if its labels are the creature's own, and otherwise as gear, a list or prose."""
    text = passage.text
    labels = figure_labels(masked(text))
    front = text[: labels[0].start()] if labels else text
    keys = {key for label in labels for key in keys_of(label["label"])}
    if front and names_armor(front) and "DR" in text and keys <= {"dr", "pd", "other"} and not PROSE.search(front):
        contents.passages.append(passage._replace(kind="gear"))
        return
    is_about_something_else = DICE_IN_TEXT.search(front) or keys <= _OF_A_WEAPON or len(labels) < 2
    has_attributes = {"DX", "IQ"} <= keys and not any(figure.keys[0] == "DX" for figure in contents.figures[:40])
    is_sentence = _SENTENCE_BEFORE.search(front[-40:]) and keys.isdisjoint(_VITAL)
    if front and not has_attributes and (is_about_something_else or is_sentence or _is_in_prose(labels[0])):
        contents.passages.append(passage._replace(kind=list_kind(text) or "prose"))
        return
    if front.strip(" :;,.-"):
        contents.passages.append(Passage("prose", "", front.strip()))
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(text)], strict=True):
        value = text[label.end() : end].strip(" ;,")
        # `Skull DR 4`, `DR (skull): 4` and `Parry (Axe): 9` say in the label what the figure is for.
        around = text[label.start() : label.start("label")] + text[label.end("label") : label.end()]
        subject = around.strip(" :=()[]")
        if _key(label) == "dr":
            value = f"{subject} {value}".strip()
        elif any(map(str.isalpha, subject)):
            value = f"{value} ({subject})"
        contents.figures.append(StatedFigure(keys_of(label["label"]), label["label"], value))
