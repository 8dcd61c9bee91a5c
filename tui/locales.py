"""What the locale says of the user's language and the terminal's encoding."""

import codecs
import locale
import os
import sys
from collections.abc import Mapping


def locale_name(environment: Mapping[str, str]) -> str:
    return next((value for name in ("LC_ALL", "LC_CTYPE", "LANG") if (value := environment.get(name))), "")


def locale_of_messages(environment: Mapping[str, str]) -> str:
    return next((value for name in ("LC_ALL", "LC_MESSAGES", "LANG") if (value := environment.get(name))), "")


def names_utf8(name: str) -> bool:
    return "utf8" in name.lower().replace("-", "")


def _ctype_at_start() -> str:
    """Returns LC_CTYPE as the user had it. Python makes it C.UTF-8 if the locale is plain C, or is not installed."""
    try:
        with open("/proc/self/environ", "rb") as file:  # As it was when the process started.
            settings = os.fsdecode(file.read()).split("\0")
    except OSError:
        by_default = sys.version_info >= (3, 15) or "PYTHONUTF8" in os.environ
        return "" if sys.flags.utf8_mode and not by_default else "C.UTF-8"
    return next((each.removeprefix("LC_CTYPE=") for each in settings if each.startswith("LC_CTYPE=")), "")


def locale_is_utf8() -> bool:
    """Whether the terminal takes UTF-8. Python's own choice says little, since it prefers UTF-8."""
    environment = dict(os.environ)
    if environment.get("LC_CTYPE") == "C.UTF-8":
        environment["LC_CTYPE"] = _ctype_at_start()
    return names_utf8(locale_name(environment))


def older_encoding() -> str | None:
    """Returns the locale's encoding, if it is one like Latin-1 and the user has not chosen another for Python."""
    name = locale_name(os.environ)
    if names_utf8(name) or "PYTHONIOENCODING" in os.environ:
        return None
    codeset = name.partition(".")[2].partition("@")[0]  # As in da_DK.ISO-8859-15@euro.
    try:
        encoding = codecs.lookup(codeset or locale.getencoding()).name
    except LookupError:
        return None
    return None if encoding == "ascii" else encoding
