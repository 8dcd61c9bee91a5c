"""Stat blocks as people post them, of the third edition or the fourth."""

import re

from campaigns.sheets.imported import Unread
from engine import limits
from engine.refusal import Refusal
from engine.text import counted, quoted
from games.gurps_common.readers.foreign_sheet import ForeignSheet, ForeignSpell, is_combat_reflexes, one_line
from games.gurps_common.readers.statblocks.armor import add_armor, armor_items
from games.gurps_common.readers.statblocks.attacks import add_attacks
from games.gurps_common.readers.statblocks.figures import add_figures, edition_of
from games.gurps_common.readers.statblocks.labels import figure_labels, keys_of, unread
from games.gurps_common.readers.statblocks.lists import split_outside_brackets
from games.gurps_common.readers.statblocks.sections import Contents, Passage, sort_contents
from games.gurps_common.readers.statblocks.skills import add_skills, levels_in
from games.gurps_common.readers.statblocks.splitting import StatBlock, split_blocks
from games.gurps_common.readers.statblocks.text import TextLine, masked, plain_lines, without_front_matter

_LONGEST_BLOCK = 2 * limits.TEXT
_MOST_LINES = 50 * limits.CHARACTERS
_MOST_LINES_OF_A_BLOCK = 800
_UNLESS_DENIED = r"(?<!\bno )(?<!\bnot )(?<!not a )(?<!lacks )(?<!without )"
"""Keeps a trait from matching after `no`, `not` and the like."""
_COMBAT_REFLEXES = re.compile(rf"{_UNLESS_DENIED}\bcombat[ _-]?reflexes\b(?!:? (?:no|false)\b)", re.IGNORECASE)
_CARNIVORE = re.compile(rf"{_UNLESS_DENIED}\bcarnivor(?:e|ous)\b", re.IGNORECASE)
_WILL_TRAIT = re.compile(r"\b(?:(?P<strong>strong)|weak) will ?\(?[+-]?(?P<levels>\d{1,2})\b", re.IGNORECASE)
"""The third edition's `Strong Will +2` or `Weak Will -1`."""
_SHIELD = re.compile(r"\b(?:shield|buckler)\b(?:[^;\n]{0,60}?\bDB:? ?\+?(\d)\b)?", re.IGNORECASE | re.ASCII)
"""A shield, with any DB that follows it."""
_COST = re.compile(r" ?\[[-+]?[\d/ *]{1,8}\]")
"""A trait's cost in points."""
_DESCRIBED_TRAIT = re.compile(r"[^,;(]{1,40}: ")
"""The start of a line that is one trait and its description."""


def read_statblocks(text: str) -> list[ForeignSheet]:
    """Reads every stat block of a text. Each keeps the lines that it came from."""
    if text.count("\n") > _MOST_LINES:
        raise Refusal(f"it has more than the limit of {_MOST_LINES:,} lines")
    page = without_front_matter(text)
    blocks, preamble = split_blocks(plain_lines(page.body), page.title)
    if not blocks:
        raise Refusal("it holds no stat block, like Guard ST 10, DX 12, IQ 9, HT 11, and no roster with a name column")
    source = text.split("\n")
    starts = [0, *(block.first_line for block in blocks[1:])]
    foreign_sheets = [_read_block(block) for block in blocks]
    for foreign, start, end in zip(foreign_sheets, starts, [*starts[1:], len(source)], strict=True):
        foreign.source = "\n".join(line[: limits.TEXT] for line in source[start : max(end, start + 1)])
    foreign_sheets[0].unread += map(unread, page.other_matter)
    if skipped := [line.text for line in preamble if line.text]:
        foreign_sheets[0].tell(f"skipped {counted(len(skipped), 'line')} above its name, from {quoted(skipped[0])}")
        foreign_sheets[0].unread += [Unread(line) for line in skipped[:_MOST_LINES_OF_A_BLOCK]]
    return foreign_sheets


def _read_block(block: StatBlock) -> ForeignSheet:
    foreign = ForeignSheet(one_line(block.name))
    if block.other_name:
        foreign.tell(f"the name is a guess: it could also be {quoted(block.other_name)}")
    read_contents(foreign, sort_contents(_within_limits(foreign, block.lines)))
    return foreign


def _within_limits(foreign: ForeignSheet, lines: list[TextLine]) -> list[TextLine]:
    kept: list[TextLine] = []
    room = _LONGEST_BLOCK
    for line in lines:
        kept.append(line._replace(text=line.text[:room]))
        room -= len(line.text) + 1
        if room < 0:
            foreign.tell(f"skipped the text after the block's first {_LONGEST_BLOCK:,} characters")
            break
        if len(kept) > _MOST_LINES_OF_A_BLOCK:
            foreign.tell(f"skipped the text after the block's first {_MOST_LINES_OF_A_BLOCK} lines")
            break
    return kept


def read_contents(foreign: ForeignSheet, contents: Contents) -> None:
    """Reads a block's figures and passages into the sheet."""
    left_over = add_figures(foreign, contents)
    _add_listed_traits(foreign, contents)
    own_text = _own_text(contents)
    has_combat_reflexes = bool(_COMBAT_REFLEXES.search(own_text))
    _settle_combat_reflexes(foreign, has_combat_reflexes)
    if _CARNIVORE.search(own_text):
        foreign.carnivore_because = "the block calls it one"
    _add_will_from_trait(foreign, own_text)
    foreign.edition = edition_of(foreign, contents, has_combat_reflexes)
    add_skills(foreign, contents.texts("skills"))
    spells = levels_in(foreign, contents.texts("spells"), heading="Spells")
    foreign.spells = [ForeignSpell(name, level) for name, level in spells]
    armor = add_armor(foreign, left_over.dr, hide=_armor_in(contents, "traits"), worn=_armor_in(contents, "gear"))
    add_attacks(foreign, contents.passages, left_over, armor)
    _add_shield(foreign, contents)
    _add_notes(foreign, contents)


def _armor_in(contents: Contents, kind: str) -> list[str]:
    passages = [passage for passage in contents.passages if passage.kind == kind]
    return [item for passage in passages for item in armor_items(passage.text, passage.is_bullet)]


def _add_notes(foreign: ForeignSheet, contents: Contents) -> None:
    kept = [passage for passage in contents.passages if passage.kind not in ("skills", "spells", "traits")]
    for passage in kept:
        foreign.note(str(passage))
        if passage.kind in ("notes", "aside"):
            foreign.unread.append(unread(passage.text))


def _add_listed_traits(foreign: ForeignSheet, contents: Contents) -> None:
    for text in contents.texts("traits"):
        items = [text] if _DESCRIBED_TRAIT.match(text) else split_outside_brackets(text)
        for item in items:
            trait = _COST.sub("", item).strip(" ;,.").removeprefix("and ")
            if not trait:
                continue
            shortened = one_line(trait)
            foreign.traits.append(shortened)
            if len(trait) > len(shortened):
                foreign.note(trait)
            if _is_a_stray_figure(shortened):
                foreign.unread.append(unread(shortened))
    foreign.traits = list(dict.fromkeys(foreign.traits))  # A racial template and its figures may both list one.


def _is_a_stray_figure(trait: str) -> bool:
    """Says whether an item of a list of traits is a figure, like `Dodge 9`. A DR there is read as hide."""
    labels = figure_labels(masked(trait))
    return bool(labels) and labels[0].start() == 0 and keys_of(labels[0]["label"])[0] not in ("dr", "pd", "reserve")


def _is_about_itself(passage: Passage) -> bool:
    """Says whether a trait named in the passage is this creature's. Notes often describe variants."""
    return passage.kind not in ("notes", "aside") or "type" in passage.heading.lower()


def _own_text(contents: Contents) -> str:
    passages = [passage.text for passage in contents.passages if _is_about_itself(passage)]
    return "\n".join([*passages, *(figure.value for figure in contents.figures)])


def _settle_combat_reflexes(foreign: ForeignSheet, has_combat_reflexes: bool) -> None:
    """Makes the list of traits agree with the text, which may name them elsewhere or say `Combat Reflexes: no`."""
    if not has_combat_reflexes:
        foreign.traits = [trait for trait in foreign.traits if not is_combat_reflexes(trait)]
    elif not any(map(is_combat_reflexes, foreign.traits)):
        foreign.traits.append("Combat Reflexes")
        foreign.tell("it has Combat Reflexes, as its text names them")


def _add_will_from_trait(foreign: ForeignSheet, text: str) -> None:
    trait = _WILL_TRAIT.search(text)
    if not trait or "will" in foreign.figures:
        return
    levels = int(trait["levels"])
    offset = levels if trait["strong"] else -levels
    foreign.figures["will"] = foreign.figures.get("IQ", 10) + offset
    foreign.tell(f"{trait[0]} gives Will {foreign.figures['will']:g}")


def _add_shield(foreign: ForeignSheet, contents: Contents) -> None:
    shields = [shield for text in contents.texts("gear") for shield in _SHIELD.finditer(text)]
    elsewhere = _SHIELD.finditer(_own_text(contents))
    shields += [shield for shield in elsewhere if shield[1]]
    foreign.has_shield = bool(shields)
    if db := max((int(shield[1] or 0) for shield in shields), default=0):
        foreign.figures["db"] = db
        says_only_that = re.compile(rf"(?:\D*(?i:shield|buckler)(?: \(\d+\))?)?\W*DB:? ?\+?{db}\W*")
        foreign.unread = [piece for piece in foreign.unread if not says_only_that.fullmatch(piece.text)]
        foreign.tell(f"it has a shield with DB {db}; any Dodge, Parry or Block that it states is taken to hold that")
