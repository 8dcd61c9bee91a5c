"""Makes the README's picture and its recording of a round, by typing into the program's own screen.

usage: python scripts/screenshot.py [OUTPUT GAME WIDTHxHEIGHT LOOK [LINE...]]

LOOK is dark, light, mono or ascii. Each LINE is typed and entered.
"""

import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from html import escape
from pathlib import Path

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style

from games.registry import GAMES
from referee.host import Host
from referee.wording.lines import Line
from screens.shell import Shell
from screens.toolkit.cells import fitted
from screens.toolkit.glyphs import in_ascii
from screens.toolkit.themes import STYLES

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SEED = 32
# In pixels.
CELL = 8.4
ROW = 16.2
BASELINE = 12.6
MARGIN = 10
_DARK = """
    #15171c #c8404a #8fc47a #e5c07b #61afef #cf8be0 #5fbfcb #d4d7dd
    #5c6370 #f2777f #a9dc94 #f0d197 #85c3f5 #e0a7ee #82d5df #ffffff
"""
_LIGHT = """
    #24292f #b3261e #1a7f37 #d9a400 #0b57d0 #8e24aa #00838f #fafafa
    #9aa0a6 #d93025 #1e8e3e #b06000 #1a73e8 #a142f4 #12a4af #ffffff
"""
_FONT = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.95"'
Frame = tuple[list[Line], float]
"""The rows, and the seconds for which they are shown."""


@contextmanager
def demo(game: str) -> Iterator[Shell]:
    with tempfile.TemporaryDirectory() as folder, closing(Host(Path(folder), GAMES, seed=SEED)) as host:
        shell = Shell(host)
        shell.open(host.demo(game))
        yield shell


def rows_of(shell: Shell, size: tuple[int, int]) -> list[Line]:
    """Returns the whole screen, once the odds are in."""
    shell.draw(*size)
    while shell.pause() is not None:
        shell.work()
        shell.draw(*size)
    rows: list[Line] = [[] for _ in range(size[1])]
    for panel in sorted(shell.draw(*size)):
        for y, row in enumerate(panel.rows, panel.y):
            rows[y] += fitted(row, panel.width)
    return rows


def typing(shell: Shell, size: tuple[int, int], lines: Sequence[str]) -> list[Frame]:
    frames: list[Frame] = [(rows_of(shell, size), 2.5)]
    for line in lines:
        for count, key in enumerate(line, 1):
            shell.press(key)
            frames.append((rows_of(shell, size), 0.09 if count < len(line) else 2))
        shell.press("enter")
        frames.append((rows_of(shell, size), 1.2 if line else 2.5))
    return frames


def _colors(look: str) -> tuple[list[str], str, str]:
    """Returns the palette, the ink and the paper."""
    if look == "light":
        palette = _LIGHT.split()
        return palette, palette[0], palette[7]
    palette = _DARK.split()
    return palette, palette[7], palette[0]


def _weight(style: Style) -> str:
    if style.bold:
        return ' font-weight="bold"'
    return ' opacity=".6"' if style.dim else ""


def _shapes(row: Line, look: str) -> str:
    """Returns one row as SVG."""
    palette, default_ink, default_paper = _colors(look)

    def shade(color: Color | None, default: str) -> str:
        return default if color is None or color.number is None else palette[color.number]

    shapes = []
    x = 0
    for text, tone in row:
        if look == "ascii":
            text = in_ascii(text)
        style = Style.parse(STYLES.get(look, STYLES["dark"]).get(tone) or "none")
        ink = shade(style.color, default_ink)
        paper = shade(style.bgcolor, default_paper)
        if style.reverse:
            ink, paper = paper, ink
        if paper != default_paper:
            box = f'x="{x * CELL:.1f}" y="{-BASELINE}" width="{cell_len(text) * CELL:.1f}" height="{ROW}"'
            shapes.append(f'<rect {box} fill="{paper}"/>')
        for word in re.finditer(r"\S+", text):
            span = f'x="{(x + cell_len(text[: word.start()])) * CELL:.1f}" textLength="{cell_len(word[0]) * CELL:.1f}"'
            shapes.append(f'<text {span} fill="{ink}"{_weight(style)}>{escape(word[0])}</text>')
        x += cell_len(text)
    return "".join(shapes)


def svg(frames: list[Frame], width: int, look: str = "dark") -> str:
    """Returns the frames, one under another, with an animation that slides them past. Each row is drawn once."""
    drawn: dict[str, int] = {}
    uses = []
    steps = []
    elapsed = 0.0
    height = len(frames[0][0]) * ROW + 2 * MARGIN
    total = sum(seconds for _, seconds in frames)
    for number, (rows, seconds) in enumerate(frames):
        for y, row in enumerate(rows):
            key = drawn.setdefault(_shapes(row, look), len(drawn))
            uses.append(f'<use href="#r{key}" y="{number * height + MARGIN + y * ROW + BASELINE:.1f}"/>')
        steps.append(f"{elapsed / total:.3%}{{transform:translateY({-number * height:.1f}px)}}")
        elapsed += seconds
    motion = f"@keyframes play{{{''.join(steps)}}} #frames{{animation:play {total:.1f}s step-end infinite}}"
    style = f"<style>{motion}</style>" if len(frames) > 1 else ""
    size = f'width="{width * CELL + 2 * MARGIN:.0f}" height="{height:.0f}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} {_FONT}>',
            f"{style}<defs>",
            *(f'<g id="r{key}" transform="translate({MARGIN})">{shapes}</g>' for shapes, key in drawn.items()),
            f'</defs><rect {size} rx="8" fill="{_colors(look)[2]}"/>',
            f'<g id="frames">{"".join(uses)}</g></svg>\n',
        ]
    )


def picture(game: str, size: tuple[int, int], look: str, lines: Sequence[str]) -> str:
    with demo(game) as shell:
        return svg(typing(shell, size, lines)[-1:], size[0], look)


def recording() -> str:
    with demo("fusion") as shell:
        return svg(typing(shell, (80, 24), ["anna pistol viggo shots 2", "", "", "", "", ""]), 80)


def map_picture() -> str:
    """Returns a fight on a map, with a move and a shot that are typed and not yet entered."""
    size = (80, 24)
    with demo("fusion") as shell:
        typing(shell, size, ["end", "start shipment", "foes auto", "Cleo cover", "Bo close Thug 1"])
        for key in "Anna go I5 and pistol Thug 2":
            shell.press(key)
        return svg([(rows_of(shell, size), 1)], size[0])


def pages() -> dict[str, str]:
    return {
        "screenshot.svg": picture("fusion", (80, 24), "dark", ["round", "round"]),
        "round.svg": recording(),
        "map.svg": map_picture(),
    }


if __name__ == "__main__":
    if sys.argv[1:]:
        output, game, size, look, *lines = sys.argv[1:]
        columns, _, rows = size.partition("x")
        Path(output).write_text(picture(game, (int(columns), int(rows)), look, lines), "utf-8")
    else:
        for name, text in pages().items():
            (IMAGES / name).write_text(text, "utf-8")
