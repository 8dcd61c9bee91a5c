"""Users' text in the Markdown that we write."""

import re

from engine.text import clean

_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<>#|~&@$]     # Markdown, HTML, mentions and mathematics
    | :(?=/|[a-z_]+:)       # a link's scheme, or an emoji's name
    | (?<=www)\.
    """,
    re.VERBOSE,
)
_LIST_MARKER = re.compile(r"^(\d*)([-+=.)])(?=\s|$|[-=])")


def as_text(text: str) -> str:
    """Returns the text escaped, so that Markdown, HTML, links and mentions in it all stay text."""
    escaped = _MARKUP.sub(r"\\\g<0>", clean(text).strip())
    return _LIST_MARKER.sub(r"\1\\\2", escaped)
