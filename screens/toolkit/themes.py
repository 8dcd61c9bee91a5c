"""How each tone looks. Only the terminal's own 16 colors are used, on its own background."""

_WITHOUT_COLOR = {
    "dim": "dim",
    "frame": "dim",
    "working": "",
    "strong": "bold",
    "title": "bold",
    "key": "bold",
    "step": "underline",
    "question": "bold",
    "bad": "bold",
    "selected": "reverse",
    "loud": "bold reverse",
    "call": "bold reverse",
    "said": "italic",
}
_DARK = {
    **_WITHOUT_COLOR,
    "frame": "bright_black",
    "working": "dim",
    "title": "bold cyan",
    "accent": "cyan",
    "key": "cyan",
    "step": "cyan",
    "question": "bold yellow",
    "call": "bold black on yellow",
    "said": "italic cyan",
    "party": "green",
    "foe": "magenta",
    "good": "green",
    "warn": "yellow",
    "bad": "bright_red",
    "loud": "bold bright_white on red",
}
_LIGHT = {
    **_DARK,
    "title": "bold blue",
    "accent": "blue",
    "key": "blue",
    "step": "blue",
    "question": "bold blue",
    "said": "italic blue",
    "warn": "magenta",
    "foe": "red",
    "bad": "bold red",
}
STYLES = {"dark": _DARK, "light": _LIGHT, "mono": _WITHOUT_COLOR}
