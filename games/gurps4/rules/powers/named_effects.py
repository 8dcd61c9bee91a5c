"""The effects that the fourth edition knows by name (U29)."""

from engine.amounts import Amount
from engine.effects import Effect, NamedEffect, Tick
from engine.text import fold
from games.gurps4.rules.state import SURPRISED, FourthWorld

EFFECTS = {
    "pain": Effect(attack=-2, check=-2, painful=True),
    "severe pain": Effect(attack=-4, check=-4, painful=True),
    "terrible pain": Effect(attack=-6, check=-6, painful=True),
    "nauseated": Effect(attack=-2, check=-2, defense=-1),
    "coughing": Effect(attack=-3),
    "drowsy": Effect(attack=-2),
    "retching": Effect(attack=-5),
    "blind": Effect(attack=-10, defense=-4),
    "dazed": Effect(defense=-4, idle=True, ended_by_injury=True),
    "in agony": Effect(defense=-4, idle=True, fells=True),
    "asleep": Effect(helpless=True, fells=True, ended_by_injury=True),
    "paralyzed": Effect(helpless=True, fells=True),
    "burning": Effect(attack=-3, ticks=(Tick(amount=Amount(adds=-1, dice=1), damage="burn"),)),
    SURPRISED: Effect(recovery="IQ"),
}
_BY_SPELLING = {fold(name): NamedEffect(name, effect) for name, effect in EFFECTS.items()}


def effect_named(world: FourthWorld, name: str, with_the_rules: bool = True) -> NamedEffect | None:
    """Returns the campaign's effect of that name, or else the rules' own."""
    for named in world.effects:
        if fold(named.name) == fold(name):
            return named
    return _BY_SPELLING.get(fold(name)) if with_the_rules else None
