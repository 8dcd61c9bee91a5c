"""What one seat, and all of them together, may ask of the host."""

SEATS = 12
CONNECTIONS = 24
WATCHERS = 8
"""On the audience's one code. With every seat taken, there is still room for someone to log in again."""
WRONG_CODES = 3
"""On one connection."""
SECONDS_A_WRONG_CODE = 1.0
"""Counted across all connections."""
LONGEST_WAIT_FOR_A_CODE = 30
"""In seconds, however many wrong codes are in the queue."""
LOGIN_SECONDS = 600
"""Time to compare the host key with the invitation, and perhaps to ask the GM about it."""
SECONDS_TO_SIT_DOWN = 30
"""From a right code to a seat."""
IDLER_SECONDS = 5
"""After this, a connection with no seat gives way to a new one at a full table."""
KEEPALIVE_SECONDS = 15
COMMANDS_A_SECOND = 10
LINES_AT_ONCE = 100
KEYS_AT_ONCE = 2_000
PASTE_CHARACTERS = 2_000
PASTE_LINES = 10
WINDOW = (300, 100)
INPUT_BYTES = 8_000_000
"""On one connection of a player's, with all that the protocol adds."""
UNCONFIRMED_BYTES = 16_384
SHARE_OF_TIME = 0.1
