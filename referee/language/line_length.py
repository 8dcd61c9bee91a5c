"""The limit on a typed line."""

from engine import limits
from engine.refusal import Refusal
from engine.speech import say


def check_length(line: str, length: int = 0) -> None:
    """Refuses a line that is too long. `length` is that of the whole line, where only its start has been kept."""
    length = max(len(line), length)
    if length > limits.LINE:
        raise Refusal(
            say("A line is at most {most:,} characters, and that was {count:,}", most=limits.LINE, count=length)
        )
