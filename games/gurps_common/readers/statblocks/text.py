"""Pasted text made plain: no markup, one kind of dash, every label beside its value."""

import re

from engine.text import clean_lines
from games.gurps_common.readers.statblocks.labels import FIGURE_NAME
from games.gurps_common.readers.written_damage import SIGNS

# Composing accents costs the square of a run's length, so text is cleaned in slices.
_SLICE = 500
_TAG = r"/?(?:b|i|u|strong|em|h\d|p|div|span|table|tbody|tr|td|th|code|quote|size|color)\b"
_MARKUP = re.compile(rf"\[{_TAG}(?:=[^\[\]\n]{{0,20}})?\]|<{_TAG}[^<>\n]{{0,200}}>|[`†‡]|\*(?!\d)|(?<!\d)\*|#(?!\d)")
_UNDERLINING = re.compile(r"(?<![^\W_])_++|_++(?![^\W_])")
_MARGIN = re.compile(r"[ >•·]*+(?:[-+] )?")
_RULE = re.compile(r"[-=~:| ]*")
_BRACKETS = re.compile(r"\([^()]{0,400}\)|\[[^\[\]]{0,100}\]")
_BRACKETED_BLOCK = re.compile(r"\((?= ?ST:? ?\d{1,4}[,; ]{1,2}DX\b)((?:[^()]|\([^()]{0,100}\)){1,400}+)\)")
_HYPHENATED = re.compile(r"\bST ?- ?\d{1,4}[,; ]{1,2}DX ?- ?\d")
_HYPHENATED_LABEL = re.compile(rf"\b({FIGURE_NAME}) ?- ?(?=\d)")
_LABEL_ALONE = re.compile(rf"{FIGURE_NAME} ?:?", re.IGNORECASE)
_VALUE_START = re.compile(r"[+-]?\d|n/a|none\b", re.IGNORECASE)
HIDDEN = "\0"


def masked(text: str) -> str:
    """The text at the same length with everything in brackets hidden, for finding what stands outside them."""
    for _ in range(3):
        text = _BRACKETS.sub(lambda match: HIDDEN * len(match[0]), text)
    return text


def plain_lines(text: str) -> list[str]:
    text = "".join(clean_lines(text[start : start + _SLICE]) for start in range(0, len(text), _SLICE))
    text = _UNDERLINING.sub(" ", _MARKUP.sub("", text.translate(SIGNS).replace("<br>", "\n")))
    lines: list[str] = []
    last_written = -1
    for line in map(_plain_line, text.split("\n")):
        if not line:
            if lines and lines[-1]:
                lines.append("")
        elif lines and (joined := _joined(lines[last_written], line)):
            lines[last_written:] = [joined]
        else:
            last_written = len(lines)
            lines.append(line)
    return lines


def _plain_line(line: str) -> str:
    if _RULE.fullmatch(line):
        return ""
    line = " ".join(_MARGIN.sub("", line.replace("|", " "), count=1).split()).strip("= ")
    if _HYPHENATED.search(line):
        line = _HYPHENATED_LABEL.sub(r"\1 ", line)
    return _BRACKETED_BLOCK.sub(r": \1;", line)


def _joined(above: str, line: str) -> str:
    """One line for a label above its value, or for a row of labels above a row of values."""
    if len(above) > 120:
        return ""
    if _LABEL_ALONE.fullmatch(above):
        awaits_any_value = above.endswith(":") and ":" not in line and not _LABEL_ALONE.match(line)
        is_value = _VALUE_START.match(line) or above.lower().startswith(("dam", "reach", "habitat", "origin"))
        return f"{above.rstrip(': ')}: {line}" if is_value or awaits_any_value else ""
    if not line[0].isdigit():
        return ""
    labels, values = above.replace("Basic ", "").split(), line.split()
    if len(labels) == len(values) and all(map(_LABEL_ALONE.fullmatch, labels)):
        return " ".join(f"{label.rstrip(':')}: {value}" for label, value in zip(labels, values, strict=True))
    return ""
