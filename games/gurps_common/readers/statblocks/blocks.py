"""Stat blocks as people post them, of the third edition or the fourth."""

import re

from engine import limits
from engine.refusal import Refusal
from engine.text import counted, loose_words, quoted
from games.gurps_common.readers.foreign_sheet import ForeignSheet, one_line
from games.gurps_common.readers.statblocks.armor import add_armor, armor_items
from games.gurps_common.readers.statblocks.attacks import add_attacks
from games.gurps_common.readers.statblocks.figures import add_figures, edition_of
from games.gurps_common.readers.statblocks.lists import split_outside_brackets
from games.gurps_common.readers.statblocks.sections import Parts, sort_parts
from games.gurps_common.readers.statblocks.skills import add_skills
from games.gurps_common.readers.statblocks.splitting import Block, split_blocks
from games.gurps_common.readers.statblocks.text import Line, plain_lines, without_front_matter

_LONGEST_BLOCK = 2 * limits.TEXT
_MOST_LINES = 50 * limits.CHARACTERS
_MOST_LINES_OF_A_BLOCK = 800
_UNLESS_DENIED = r"(?<!\bno )(?<!\bnot )(?<!not a )(?<!lacks )(?<!without )"
_COMBAT_REFLEXES = re.compile(rf"{_UNLESS_DENIED}\bcombat[ _-]?reflexes\b(?!:? (?:no|false)\b)", re.IGNORECASE)
_CARNIVORE = re.compile(rf"{_UNLESS_DENIED}\bcarnivor(?:e|ous)\b", re.IGNORECASE)
_WILL_TRAIT = re.compile(r"\b(?:(?P<strong>strong)|weak) will ?\(?[+-]?(?P<levels>\d{1,2})\b", re.IGNORECASE)
_SHIELD = re.compile(r"\b(?:shield|buckler)\b(?:[^;]{0,40}?\bDB:? ?\+?(\d)\b)?", re.IGNORECASE | re.ASCII)
_COST = re.compile(r" ?\[[-+]?[\d/ *]{1,8}\]")


def read_statblocks(text: str) -> list[ForeignSheet]:
    if text.count("\n") > _MOST_LINES:
        raise Refusal(f"it has more than the limit of {_MOST_LINES:,} lines")
    body, page_title = without_front_matter(text)
    blocks, preamble = split_blocks(plain_lines(body))
    if not blocks:
        raise Refusal("it holds no stat block, like Guard ST 10, DX 12, IQ 9, HT 11, and no roster with a name column")
    source = text.split("\n")
    starts = [0, *(block.first_line for block in blocks[1:])]
    foreign_sheets = [_read_block(block, page_title) for block in blocks]
    for foreign, start, end in zip(foreign_sheets, starts, [*starts[1:], len(source)], strict=True):
        foreign.source = "\n".join(line[: limits.TEXT] for line in source[start : max(end, start + 1)])
    if skipped := [line.text for line in preamble if line.text]:
        foreign_sheets[0].tell(f"skipped {counted(len(skipped), 'line')} above its name, from {quoted(skipped[0])}")
    return foreign_sheets


def _read_block(block: Block, page_title: str) -> ForeignSheet:
    foreign = ForeignSheet(one_line(block.name or page_title))
    if block.other_name:
        foreign.tell(f"the name is a guess: it could also be {quoted(block.other_name)}")
    lines: list[Line] = []
    room = _LONGEST_BLOCK
    for line in block.lines:
        lines.append(line._replace(text=line.text[:room]))
        if (room := room - len(line.text) - 1) < 0 or len(lines) > _MOST_LINES_OF_A_BLOCK:
            limit = f"{_LONGEST_BLOCK:,} characters" if room < 0 else f"{_MOST_LINES_OF_A_BLOCK} lines"
            foreign.tell(f"skipped the text after the block's first {limit}")
            break
    read_parts(foreign, sort_parts(lines))
    return foreign


def read_parts(foreign: ForeignSheet, parts: Parts) -> None:
    left_over = add_figures(foreign, parts)
    foreign.edition = edition_of(foreign, parts, has_combat_reflexes=_add_traits(foreign, parts))
    add_skills(foreign, parts.texts("skills"))
    hide, worn = (
        [item for each in parts.passages if each.kind == kind for item in armor_items(each.text, each.is_bullet)]
        for kind in ("traits", "gear")
    )
    add_armor(foreign, left_over.dr, hide, worn)
    _add_shield(foreign, parts)
    add_attacks(foreign, parts.passages, left_over)
    kept = [passage for passage in parts.passages if passage.kind not in ("skills", "traits")]
    for passage in kept:
        foreign.note(str(passage))
    if any(passage.kind not in ("attack", "damage") for passage in kept):
        foreign.tell("its gear and other text are in the notes, as written")


def _add_traits(foreign: ForeignSheet, parts: Parts) -> bool:
    """True if it has Combat Reflexes."""
    for text in parts.texts("traits"):
        items = [text] if re.match(r"[^,;(]{1,40}: ", text) else split_outside_brackets(text)
        for item in items:
            if trait := _COST.sub("", item).strip(" ;,.").removeprefix("and "):
                foreign.traits.append(one_line(trait))
                foreign.note(trait if len(trait) > len(foreign.traits[-1]) else "")
    foreign.traits = list(dict.fromkeys(foreign.traits))  # A racial template and its figures may both list one.
    # Notes often describe variants, so a trait named only there is not this creature's.
    own = [
        each.text for each in parts.passages if each.kind not in ("notes", "aside") or "type" in each.heading.lower()
    ]
    text = "\n".join([*own, *(figure.value for figure in parts.figures)])
    has_combat_reflexes = bool(_COMBAT_REFLEXES.search(text))
    is_listed = [loose_words(trait)[:2] == ("combat", "reflexes") for trait in foreign.traits]
    if has_combat_reflexes and not any(is_listed):
        foreign.traits.append("Combat Reflexes")
        foreign.tell("it has Combat Reflexes, as its text names them")
    elif not has_combat_reflexes:
        foreign.traits = [trait for trait, denied in zip(foreign.traits, is_listed, strict=True) if not denied]
    if _CARNIVORE.search(text):
        foreign.carnivore_because = "the block calls it one"
    if (will := _WILL_TRAIT.search(text)) and "will" not in foreign.figures:
        foreign.figures["will"] = foreign.figures.get("IQ", 10) + int(will["levels"]) * (1 if will["strong"] else -1)
        foreign.tell(f"{will[0]} gives Will {foreign.figures['will']:g}")
    return has_combat_reflexes


def _add_shield(foreign: ForeignSheet, parts: Parts) -> None:
    shields = [shield for text in parts.texts("gear") for shield in _SHIELD.finditer(text)]
    foreign.has_shield = bool(shields)
    if db := max((int(shield[1] or 0) for shield in shields), default=0):
        foreign.figures["db"] = db
