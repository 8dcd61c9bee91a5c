"""Makes docs/screenshot.svg from the real app.

usage: python scripts/screenshot.py [OUTPUT [GAME [WIDTHxHEIGHT [KEY...]]]]
"""

import asyncio
import re
import sys
import tempfile
from html import escape
from pathlib import Path

from rich.cells import cell_len
from rich.color import Color

from campaigns.library import Library
from referee.demo import open_demo
from screens.shell import Shell
from tui.terminal.app import Holmgang

CELL, ROW, MARGIN = 8.4, 17, 10
INK, PAPER = "#d4d7dd", "#15171c"
_PALETTE = """
    #15171c #c8404a #8fc47a #e5c07b #61afef #cf8be0 #5fbfcb #d4d7dd
    #5c6370 #f2777f #a9dc94 #f0d197 #85c3f5 #e0a7ee #82d5df #ffffff
"""
_KEYS = ["enter"] * 6 + [*"t2 hurt 2 hd"]


def _hex(color: Color | None, default: str) -> str:
    return default if color is None or color.number is None else _PALETTE.split()[color.number]


def _svg(app: Holmgang) -> str:
    width, height = app.size
    shapes = []
    for y, strip in enumerate(app.screen._compositor.render_strips()):
        x = 0
        for text, style, _ in strip:
            ink, paper = (_hex(style.color, INK), _hex(style.bgcolor, PAPER)) if style else (INK, PAPER)
            ink, paper = (paper, ink) if style and style.reverse else (ink, paper)
            if paper != PAPER:
                box = f'x="{x * CELL:.1f}" y="{y * ROW}" width="{cell_len(text) * CELL:.1f}" height="{ROW}"'
                shapes.append(f'<rect {box} fill="{paper}"/>')
            weight = ' font-weight="bold"' if style and style.bold else ' opacity=".62"' if style and style.dim else ""
            for word in re.finditer(r"\S+", text):
                left, length = x + cell_len(text[: word.start()]), cell_len(word[0])
                place = f'x="{left * CELL:.1f}" y="{y * ROW + 13}" textLength="{length * CELL:.1f}"'
                shapes.append(f'<text {place} fill="{ink}"{weight}>{escape(word[0])}</text>')
            x += cell_len(text)
    size = f'width="{width * CELL + 2 * MARGIN:.0f}" height="{height * ROW + 2 * MARGIN}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.95"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>\n<rect {size} rx="8" fill="{PAPER}"/>\n'
        f'<g transform="translate({MARGIN} {MARGIN})">\n' + "\n".join(shapes) + "\n</g>\n</svg>\n"
    )


async def picture(game: str, size: tuple[int, int], keys: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        shell = Shell(Library(Path(folder)))
        shell.open(lambda access: open_demo(shell.library, game, access, True, None, 12))
        app = Holmgang(shell)
        async with app.run_test(size=size) as pilot:
            await pilot.press(*["space" if key == " " else key for key in keys])
            await pilot.pause(0.5)
            return _svg(app)


if __name__ == "__main__":
    defaults = [str(Path(__file__).parent.parent / "docs" / "screenshot.svg"), "fusion", "80x24"]
    output, game, size, *keys = sys.argv[1:] + defaults[len(sys.argv) - 1 :]
    columns, _, rows = size.partition("x")
    Path(output).write_text(asyncio.run(picture(game, (int(columns), int(rows)), keys or _KEYS)), "utf-8")
