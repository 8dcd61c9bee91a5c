"""From the bytes that people save to text and plain data, within the limits."""

import codecs
import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from engine import limits
from engine.refusal import Refusal
from engine.text import clean

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_TOML_TOKEN = (
    r'"{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'{3}.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*|(?P<space>[\xa0\u2007\u202f])|(?P<word>[\w\u0300-\u036f-]+)"
)
_FENCE = r"^```\w* *$"
_TOO_DEEP = f"it is nested more than {limits.NESTING} levels deep"


def read_bytes(
    path: Path,
    unlimited: Callable[[bytes], bool] = lambda start: False,
    slimmed: Callable[[bytes, BinaryIO], bytes] = lambda start, file: start,
) -> bytes:
    """Returns a file's bytes, within the limit.

    `unlimited` tells from its start whether a file may be of any size, and `slimmed` may read on and leave parts out.
    """
    try:
        if path.is_dir():
            raise Refusal("it is a folder, not a file")
        with path.open("rb") as file:
            start = file.read(limits.FILE_BYTES + 1)
            return start + file.read() if unlimited(start) else within_size(slimmed(start, file))
    except (OSError, ValueError) as error:
        raise Refusal(f"it cannot be read: {getattr(error, 'strerror', None) or error}") from None


def within_size(data: bytes) -> bytes:
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"it is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB")
    return data


def decode(data: bytes) -> str:
    """Returns the text in UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Refusal(f"it starts as {encoding.upper().removesuffix('-SIG')} but is cut off or damaged") from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise Refusal("it is not a text file; save it as plain text or CSV")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    # The fence around text that was copied from a chat; its lines stay, so that line numbers hold.
    return re.sub(_FENCE, "", text, flags=re.MULTILINE) if text.lstrip().startswith("```") else text


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    if head[1::2].count(0) > len(head) / 4:
        return "utf-16-le"
    return "utf-16-be" if head[::2].count(0) > len(head) / 4 else "utf-8"


def parse_toml(text: str) -> dict[str, Any]:
    # A dotted key costs the parser the square of its length, so it is measured first.
    for number, line in enumerate(text.split("\n"), 1):
        key = line.partition("=")[0]
        if key.count(".") > limits.NESTING and ("=" in line or key.lstrip().startswith("[")) and "#" not in key:
            raise Refusal(f"line {number}: {_TOO_DEEP}")
    try:
        document: dict[str, Any] = _parse(tomllib.loads, text, "TOML")
    except Refusal:
        if text.isascii():
            raise
        document = _parse(tomllib.loads, re.sub(_TOML_TOKEN, _mend_token, text, flags=re.DOTALL), "TOML")
    return document


def _mend_token(token: re.Match[str]) -> str:
    """Returns the token as TOML wants it: `nærkamp` in quotes, which no Dane would guess, and a space as a space."""
    if token["space"]:
        return " "
    if token["word"] and not token[0].isascii():
        return f'"{token[0]}"'
    return token[0]


def parse_json(text: str) -> Any:
    return _parse(json.loads, text, "JSON")


def _parse(loads: Callable[[str], Any], text: str, form: str) -> Any:
    try:
        document = loads(text)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except (tomllib.TOMLDecodeError, json.JSONDecodeError) as error:
        last_line = text.rstrip().count("\n") + 1
        cause = clean(str(error)).replace("end of document", f"the end, line {last_line}")
        if len(cause) >= 200:
            cause = f"{cause[:100]}...{cause[-60:]}"
        raise Refusal(f"it is not valid {form}: {cause}") from None
    except ValueError:
        raise Refusal("it holds a number that is far too long") from None
    _check_depth(document)
    return document


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(limits.NESTING + 1):
        deeper: list[object] = []
        for node in level:
            if isinstance(node, dict):
                deeper += node.values()
            elif isinstance(node, list):
                deeper += node
        if not deeper:
            return
        level = deeper
    raise Refusal(_TOO_DEEP)
