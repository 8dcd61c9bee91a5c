"""What a row says in the Actions pane."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.speech import called, say, term
from engine.text import listed
from engine.world import NOBODY, BaseWorld
from referee.display import Intent


class ShownAct(Struct, frozen=True):
    """An act with its target's name."""

    verb: str
    target: str = ""
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ", ".join([f"{self.verb} → {self.target}" if self.target else self.verb, *self.details])


class Doing(Struct, frozen=True):
    """A row's part of the Actions pane."""

    acts: tuple[ShownAct, ...]
    figure: str = ""
    tone: str = ""
    costs: tuple[str, ...] = ()


NOTHING = Doing((), tone="dim")
UNKNOWN = Doing((ShownAct("…"),), tone="dim")


def most_common(intents: list[Intent]) -> Intent:
    return Counter(intents).most_common(1)[0][0]


def doing_of(intents: list[Intent], world: BaseWorld, first_names: Mapping[int, str], with_figure: bool) -> Doing:
    """Returns what most of a row's fighters mean to do. Without `with_figure`, only what stands in the way is told."""
    intent = most_common(intents)
    departed = world.fight.departed if world.fight else {}
    figure = intent.figure
    acts = []
    for act in intent.acts:
        target = world.people.get(act.target) or departed.get(act.target)
        if target is None and act.target != NOBODY:
            return UNKNOWN
        name = first_names.get(act.target, called(target.name)) if target else ""
        acts.append(ShownAct(act.verb, name, act.details))
        if intent.lost_target and act.target:
            figure = _what_became_of(act.target, world) or figure
    if not (with_figure or intent.tone):
        figure = ""
    return Doing(_summed_up(acts, intents, world), figure, intent.tone, intent.costs)


def _summed_up(acts: list[ShownAct], intents: list[Intent], world: BaseWorld) -> tuple[ShownAct, ...]:
    """Returns the usual acts of a folded kind, with a side for many targets and a count of those who do otherwise."""
    targets = {intent.acts[0].target for intent in intents}
    sides = sorted({world.people[who].side for who in targets if who in world.people})
    if len(targets) > 1 and acts[0].target and sides:
        acts = [ShownAct(acts[0].verb, listed(map(term, sides)))]
    if others := sum(intent.acts[0].verb != acts[0].verb for intent in intents):
        acts[-1] = replace(acts[-1], details=(*acts[-1].details, say("{count} differ", count=others)))
    return tuple(acts)


def _what_became_of(who: int, world: BaseWorld) -> str:
    """Returns why a target is lost, if it has not fallen."""
    fight = world.fight
    if fight is None:
        return ""
    if who in fight.combatants:
        return say("target gave up") if who in fight.surrendered else ""
    if who in fight.departed and fight.departed[who].fled:
        return say("target fled")
    return say("target gone")
