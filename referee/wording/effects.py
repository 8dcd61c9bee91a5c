"""What an effect does, in words for the table."""

from engine.effects import Effect, Tick
from engine.speech import say, sayable, term
from referee.wording.lines import signed
from referee.wording.times import duration

_FIGURES = {
    "attack": sayable("{amount} attack"),
    "defense": sayable("{amount} defense"),
    "check": sayable("{amount} check"),
    "damage": sayable("{amount} damage"),
    "armor": sayable("{amount} armor"),
    "move": sayable("{amount} move"),
}


def effect_in_words(effect: Effect) -> str:
    """Returns an effect's parts, like `+2 attack, hurts 1 every round`."""
    amounts = {figure: getattr(effect, figure) for figure in _FIGURES}
    parts = []
    if effect.attack and effect.attack == effect.defense == effect.check:
        parts.append(say("{amount} all", amount=signed(effect.attack)))
        amounts |= {"attack": 0, "defense": 0, "check": 0}
    parts += [say(_FIGURES[figure], amount=signed(amount)) for figure, amount in amounts.items() if amount]
    parts += map(_tick_in_words, effect.ticks)
    if effect.helpless:
        parts.append(term("helpless"))
    if effect.idle:
        parts.append(say("can only wait"))
    if effect.recovery:
        parts.append(say("as stunned, until a roll of {score}", score=term(effect.recovery)))
    if effect.ended_by_injury:
        parts.append(say("injury ends it"))
    return ", ".join(parts)


def _tick_in_words(tick: Tick) -> str:
    amount = " ".join(filter(None, (str(tick.amount), tick.damage, term(tick.part.replace("_", " ")))))
    if tick.heals and tick.every:
        return say("heals {amount} every {time}", amount=amount, time=duration(tick.every))
    if tick.heals:
        return say("heals {amount} every round", amount=amount)
    if tick.every:
        return say("hurts {amount} every {time}", amount=amount, time=duration(tick.every))
    return say("hurts {amount} every round", amount=amount)
