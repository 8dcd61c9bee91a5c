"""The base of every stored value."""

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Saves leave defaults out, so a field's name and its default are both part of the save format."""
