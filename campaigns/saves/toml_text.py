"""Plain tables as TOML. Every command writes a save, and with a general writer that is most of a crowd's round."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from json.encoder import encode_basestring

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def _string(text: str) -> str:
    """JSON's escapes are TOML's too, but JSON lets DEL through."""
    return encode_basestring(text).replace("\x7f", "\\u007f")


@lru_cache(maxsize=1024)
def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _string(key)


def _value(value: object) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, float, datetime)):
        return str(value)
    if isinstance(value, dict):
        return f"{{ {', '.join([f'{_key(key)} = {_value(entry)}' for key, entry in value.items()])} }}"
    if isinstance(value, (list, tuple)):
        entries = [_value(entry) for entry in value]
        if len(entries) > 1 and isinstance(value[0], dict):
            return "[\n  " + ",\n  ".join(entries) + ",\n]"
        return f"[{', '.join(entries)}]"
    raise TypeError(f"TOML has no {type(value).__name__}")


def table_text(table: Mapping[str, object], *path: str) -> str:
    """With its heading, unless it has no path, and with a heading for each table in it."""
    lines, inner = [], []
    for key, value in table.items():
        if isinstance(value, dict):
            inner.append(table_text(value, *path, key))
        else:
            lines.append(f"{_key(key)} = {_value(value)}\n")
    heading = f"[{'.'.join(map(_key, path))}]\n" if path and (lines or not inner) else ""
    return "".join([heading, *lines, "\n" if heading or lines else "", *inner])
