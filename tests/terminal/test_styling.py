"""From a line to what a terminal is sent."""

import pyte
import pytest

from screens.toolkit.cells import fitted
from screens.toolkit.frames import Panel
from tui.ssh.painter import Painter
from tui.styling import Look


@pytest.mark.parametrize(
    "name", ["Bo ⚔\ufe0f", "❤\ufe0f Bo", "1\ufe0f\u20e3", "👍🏽 Bo", "🧙\u200d♂\ufe0f Bo", "狼", "🐇"]
)
def test_the_border_stays_put_whatever_a_terminal_makes_of_joined_symbols(name):
    row = [*fitted([(name, "")], 12), ("|", "")]
    sent = Painter().paint([Panel(0, 0, 13, [row])], (20, 1), Look("mono", ascii_only=False))
    screen = pyte.Screen(20, 1)
    pyte.Stream(screen).feed(sent)
    assert screen.buffer[0][12].data == "|"
    assert name[0] in sent
    assert not {"\ufe0f", "\u200d", "🏽"} & set(sent)
