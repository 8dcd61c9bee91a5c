"""Keeping old lines' meaning as the language grows: a keyword never takes a line that an earlier release took.

Each keyword knows the release that brought it. A line is read with the first release's words, and only if that fails
with the next release's as well, and so on.
"""

FIRST_RELEASE = 1
LATEST_RELEASE = 3
"""Releases are counted by their save formats: 1 is version 1.0, 2 is version 1.1, and 3 is version 1.2."""


class KnownWords:
    """The keywords that count in one reading of a line."""

    def __init__(self, release: int = LATEST_RELEASE) -> None:
        self.release = release
        self.met_a_newer_word = False
        """Whether a later release might read the line otherwise."""

    def has(self, since: int) -> bool:
        """Whether a word of that release counts. Ask only when the line has such a word."""
        if since > self.release:
            self.met_a_newer_word = True
            return False
        return True
