"""A sheet's figures in the reader's words."""

from engine.speech import term

_FREE_TEXT = ("name", "notes")


def figure_name(label: str) -> str:
    """Returns what `set` calls a figure. One like `knife damage` is put together of two terms."""
    words = label.split()
    if term(label) != label:
        return term(label)
    for cut in range(1, len(words)):
        first, second = " ".join(words[:cut]), " ".join(words[cut:])
        if term(second) != second:
            return f"{term(first)} {term(second)}"
    return label


def figure_value(label: str, value: str) -> str:
    """Returns a figure's value, which may be a word of the rules or a list of them."""
    return value if label in _FREE_TEXT else ", ".join(map(term, value.split(", ")))


def terms_in(notation: str) -> str:
    """Returns something like `1d+1 cut` with the words after its dice in the reader's language."""
    dice, *words = notation.split(" ")
    return " ".join([dice, *map(term, words)])
