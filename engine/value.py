"""The base of every stored value, and of those that are stored under the name of their class."""

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value. Saves leave defaults out, so a field's name and its default are both part of the save format."""


class Tagged(Value, frozen=True, tag=True):
    """A value that is stored with its class's name under `type`, so that name is part of the save format too."""
