"""Stat blocks as people post them, of the third edition or the fourth."""

import re

from campaigns.sheets.imported import Imported
from engine import limits
from engine.refusal import Refusal
from engine.text import fold
from games.gurps_common.readers.statblocks.attacks import add_attacks
from games.gurps_common.readers.statblocks.figures import add_figures
from games.gurps_common.readers.statblocks.sections import Parts, sort_parts
from games.gurps_common.readers.statblocks.skills import add_skills
from games.gurps_common.readers.statblocks.splitting import Block, split_blocks
from games.gurps_common.readers.statblocks.text import plain_lines
from games.gurps_common.readers.draft import Draft

_LONGEST_BLOCK = 2 * limits.TEXT
_MOST_LINES = 50 * limits.CHARACTERS
_UNLESS_DENIED = r"(?<!\bno )(?<!\bnot )(?<!not a )(?<!lacks )(?<!without )"
_COMBAT_REFLEXES = re.compile(rf"{_UNLESS_DENIED}\bcombat\s+reflexes\b", re.IGNORECASE)
_CARNIVORE = re.compile(rf"{_UNLESS_DENIED}\bcarnivor(?:e|ous)\b", re.IGNORECASE)
_WILL_TRAIT = re.compile(r"\b(?:(?P<strong>strong)|weak) will ?\(?[+-]?(?P<levels>\d{1,2})\b", re.IGNORECASE)


def read_statblocks(text: str, fallback_name: str, keep_dodge: bool) -> list[Imported]:
    if text.count("\n") > _MOST_LINES:
        raise Refusal(f"it has more than the limit of {_MOST_LINES:,} lines")
    blocks = split_blocks(plain_lines(text))
    if not blocks:
        raise Refusal("it holds no stat block; one needs attributes, like ST 10, DX 12, IQ 9, HT 11")
    uses: dict[str, int] = {}
    found = []
    for block in blocks:
        draft = Draft(block.name, fallback_name)
        _number_namesake(draft, uses)
        _read_block(draft, block, keep_dodge)
        found.append(draft.finish())
    return found


def _number_namesake(draft: Draft, uses: dict[str, int]) -> None:
    name, key = draft.name, fold(draft.name)
    while fold(draft.name) in uses:
        uses[key] += 1
        draft.name = f"{name[: limits.NAME - 5].rstrip()} {uses[key]}"
    if draft.name != name:
        draft.tell(f"named {draft.name}, as an earlier block is called {name}")
    uses[fold(draft.name)] = 1


def _read_block(draft: Draft, block: Block, keep_dodge: bool) -> None:
    text = "\n".join(block.lines)
    if len(text) > _LONGEST_BLOCK:
        draft.tell(f"skipped the text after the block's first {_LONGEST_BLOCK:,} characters")
    parts = sort_parts(text[:_LONGEST_BLOCK].split("\n"))
    _add_traits(draft, parts)
    weapon_skill = add_figures(draft, parts, keep_dodge)
    add_skills(draft, parts.texts("skills"))
    add_attacks(draft, parts, weapon_skill)
    kept = [passage for passage in parts.passages if passage.kind != "skills"]
    for passage in kept:
        draft.note(str(passage))
    if any(passage.kind not in ("attack", "damage") for passage in kept):
        draft.tell("its traits, gear and other text are in the notes, as written")


def _add_traits(draft: Draft, parts: Parts) -> None:
    # Notes often describe variants, so a trait named only there is not this creature's.
    own = [passage.text for passage in parts.passages if passage.kind != "notes" or "type" in passage.heading.lower()]
    text = "\n".join([*own, *(figure.value for figure in parts.figures)])
    if _COMBAT_REFLEXES.search(text):
        draft.figures["combat_reflexes"] = True
    if _CARNIVORE.search(text):
        draft.figures["carnivore"] = True
        draft.tell("it counts as a carnivore, as the block calls it one")
    if trait := _WILL_TRAIT.search(text):
        draft.set_figure("will", int(trait["levels"]) * (1 if trait["strong"] else -1))
        draft.tell(f"{trait[0]} is kept as Will at IQ{draft.figures['will']:+}")
