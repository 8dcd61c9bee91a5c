"""The one error that is meant for the user."""


class Refusal(Exception):
    """Something cannot be done. The message says why and what would work, and nothing has changed."""
