"""Stated limits, far above real use, that keep any input quick to take or refuse."""

FILE_BYTES = 5_000_000
NESTING = 64
CHARACTERS = 2_000
COMBATANTS = 2_000
DICE = 200
LINE = 1_000
NAME = 60
TEXT = 10_000
POINTS = 10_000
MODIFIER = 99
ACTIONS = 10
TICKS = 500
SECONDS = 3_650 * 86_400
LAST_YEAR = 9_000
PLACE = 100_000
