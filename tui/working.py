"""How a screen says that a slow command is under way."""

SLOW_SECONDS = 0.2
WORKING = "\x1b[9999;1H\x1b[0;7m Working... Ctrl+C cancels \x1b[0m\x1b[K"
"""Written over the last row, past whatever draws the screen, since that is waiting too."""
