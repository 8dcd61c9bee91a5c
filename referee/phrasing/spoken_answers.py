"""Sixes and ones as they are said: `2 sixes 1 one`, `to seksere og en etter`, `no sixes`."""

from referee.phrasing.wording import Wording

_LONGEST_LINE = 100


def _count_at(wording: Wording, at: int) -> list[tuple[int, str]]:
    counts = wording.numbers(at)
    counts += [(end, "0") for end in wording.ends_of("none", at)]
    return counts + [(end, "1") for end in wording.ends_of("a", at)]


def _counted(wording: Wording, at: int) -> dict[str, str] | None:
    """Returns how many sixes and ones the words from there on give, or None if they say anything else."""
    found: dict[str, str] = {}
    while at < len(wording.words):
        if found and (joints := wording.ends_of("and", at) or wording.ends_of("comma", at)):
            at = joints[0]
        counts = _count_at(wording, at)
        faces = [face for face in ("sixes", "ones") if counts and wording.ends_of(face, counts[0][0])]
        if not faces or faces[0] in found:
            return None
        end, found[faces[0]] = counts[0]
        at = end + 1
    return found


def in_figures(line: str) -> str | None:
    """Returns the line with such an ending as `2/1`, or None if it has none. What is not mentioned is 0."""
    wording = Wording(line if len(line) <= _LONGEST_LINE else "")
    for at, word in enumerate(wording.words):
        if found := _counted(wording, at):
            return f"{line[: word.start]}{found.get('sixes', 0)}/{found.get('ones', 0)}"
    return None
