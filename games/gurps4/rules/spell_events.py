"""What happens in casting, besides its rolls."""

from typing import Literal

from engine.events import About


class Concentrated(About, frozen=True):
    """A second of a casting that is not its last."""

    spell: str
    second: int
    of: int


class SpellCast(About, frozen=True):
    """A spell was rolled for and paid. `other` is its subject, and `who` is left with that much energy."""

    spell: str
    succeeded: bool
    paid: int
    left: int
    has_rules: bool = True

    def subjects(self) -> tuple[int, ...]:
        return (self.who,)


class SpellResisted(About, frozen=True):
    """`who` has escaped a spell."""


class SpellChanged(About, frozen=True):
    """Something befell one of `who`'s spells."""

    spell: str
    what: Literal["broken off", "held", "maintained", "kept up", "lapses soon", "lapsed", "cancelled"]
    detail: str = ""
    """The damage of a held spell."""
    paid: int = 0


OF_MAGIC = Concentrated | SpellCast | SpellResisted | SpellChanged
