"""Fusion's events in words."""

from typing import Any

from engine.dice import DICE_PER_FATE_POINT, Request
from engine.events import Event, Fact, Modifier, total_of
from engine.text import counted
from games.fusion.rules.body import part_name
from games.fusion.rules.events import InitiativeRolled, Judged, Landed
from games.fusion.rules.pools import Pool
from games.fusion.rules.rolls import dice_in
from games.fusion.rules.state import Throw
from referee.wording.narrator import Namer, Narrator, Phrase, adjustments, spaced, sum_of

_PHRASES = {
    "step": Phrase("Initiative {step:g}", "step", secret=True),
    "stretched": Phrase("This round lasts {seconds}"),
    "joins melee step": Phrase("{who} acts at {step:g}, in melee with {other}", "dim", ""),
    "buys grades": Phrase("{who} spends {points} fate for {points} easier; {left} left", "accent", "{who} spends fate"),
    "buys dice": Phrase("{who} spends {points} fate for {dice} dice; {left} left", "accent", "{who} spends fate"),
    "target gone": Phrase("{who}'s {action} lapses: {other} is dead or gone", "dim"),
    "impossible": Phrase("{who}'s {action} lapses: it is impossible now", "warn"),
    "aims": Phrase("{who} aims at {other}"),
    "does": Phrase("{who}: {text}"),
    "may need a roll": Phrase("{who} may need a roll for it: {modifiers}", "warn", ""),
    "wounded": Phrase("{who} takes {points}: {part} {total}, {level}", "bad", "{who} is hit in the {part}"),
    "reopens": Phrase("The fumble reopens {who}'s {part}", "warn"),
    "in danger": Phrase("{who} is dying: treat the {part} within 15 min", "loud", "{who} is dying"),
    "killed": Phrase("{who} is killed\nthe {part} holds at most {most}", "loud"),
    "faints": Phrase("{who} faints", "loud"),
    "out until treated": Phrase("{who} is unconscious until treated", "loud", "{who} collapses"),
    "wakes": Phrase("{who} comes round", "good"),
    "healed": Phrase("{who} heals {points}: {part} {total}, {level}", "good", ""),
    "out of danger": Phrase("{who} is out of danger", "good"),
    "dies untreated": Phrase("{who} DIES: 15 minutes without treatment\nundo takes it back", "loud", "{who} dies"),
    "dies under treatment": Phrase("{who} DIES: the treatment failed", "loud"),
    "wins": Phrase("{who} beats {other} by {margin}", "strong", "{who} beats {other}"),
    "tie": Phrase("{who} and {other} tie", "strong"),
    "works": Phrase("{who} works on {text}: next roll in {seconds}", of_foes=""),
    "task goes on": Phrase("{who}, {text}: {got} of {needs} after {seconds}", "strong", ""),
    "task done": Phrase("{who}, {text}: done after {seconds}", "good", ""),
    "gains fate": Phrase(
        "{who} gains {points} {kind} fate, now {total}\nsettle a new trait later, with trait", "accent", ""
    ),
    "gains no fate": Phrase("{who}'s {kind} fate stays at {total}", of_foes=""),
    "new trait": Phrase("{who} has a new {kind} trait: {text}", "accent", ""),
    "no new trait": Phrase("{who} gets no new trait", of_foes=""),
    "chosen": Phrase("{people} is {most}", "strong"),
    "chosen tie": Phrase("{people} tie for {most}", "strong"),
    "luck": Phrase("{who}'s luck is {luck}", "strong"),
}
_READS = {"high": "higher of", "low": "lower of", "legs": "legs only, lower of", "upper": "above the belt, higher of"}


def _shown(throw: Throw) -> str:
    dice = throw.dice
    return spaced("".join(sorted(dice.faces, reverse=True))) if dice.faces else f"[{dice.sixes}/{dice.ones}]"


def _pool(pool: Pool, throw: Throw) -> str:
    fate = [Modifier("fate", throw.bought.dice * DICE_PER_FATE_POINT)] if throw.bought.dice else []
    return sum_of([*pool.terms, *fate])


def _sixes(count: int) -> str:
    return counted(count, "six", "sixes") if count else "no six"


def _subject(purpose: str, label: str, other: str) -> str:
    match purpose:
        case "attack":
            return f"{label} → {other}"
        case "location":
            return f"where the {label} hits {other}"
        case "soak":
            return f"soak {other}'s {label}"
        case "consciousness":
            return f"to stay conscious ({label})" if not label.startswith("to ") else label
        case "wake":
            return "to wake"
        case "treatment":
            return f"treating {other}'s {label}"
    return label or purpose.replace("-", " ")


def _verdict(roll: Judged) -> tuple[str, str]:
    if roll.against is not None:
        return f"soaks {min(roll.net, roll.against)} of {roll.against}", ""
    if roll.purpose == "attack":
        text = "miss" if not roll.net else "hit" if roll.net > (roll.guard or 0) else "blocked"
        tone = "strong" if text == "hit" else ""
    elif roll.purpose in ("consciousness", "wake"):
        text, tone = "success" if roll.net else "failure", ""
    elif roll.purpose == "award" or roll.purpose.endswith("luck"):
        text, tone = _sixes(roll.net), ""
    else:
        text, tone = (f"success, {roll.net}", "good") if roll.net else ("failure", "")
    return (f"{text}, FUMBLE", "warn") if roll.fumble else (text, tone)


def _judged(roll: Judged, name: Namer) -> Phrase:
    who, (verdict, tone) = name(roll.who), _verdict(roll)
    if roll.against is not None:
        headline, of_foes = f"{who} {verdict}", ""
    else:
        headline = f"{who} {_subject(roll.purpose, roll.label, name(roll.other))}: {verdict}"
        of_foes = headline if roll.purpose == "attack" else ""
    dice, grades = roll.throw.dice, total_of(roll.modifiers)
    shown = _shown(roll.throw) if dice_in(roll.pool, roll.throw.bought) else "gives no dice"
    working = [f"{_pool(roll.pool, roll.throw)} {shown}"]
    if roll.modifiers or roll.guard is not None:
        sums = f"{_sixes(dice.sixes)}, {adjustments(roll.modifiers)} = {max(0, dice.sixes + grades)}"
        guard = f" against guard {roll.guard}" if roll.guard is not None else ""
        working.append((sums if roll.modifiers else _sixes(dice.sixes)) + guard)
    if (roll.fumble or roll.both) and (trait := roll.pool.weakest):
        added = f" ({roll.ones - dice.ones} from difficulty)" if roll.ones > dice.ones else ""
        working.append(f"{counted(roll.ones, 'one')}{added}, more than {trait.name} {trait.value}")
    if roll.both:
        kept = (
            "both stand" if roll.net and roll.fumble else "the fumble stands" if roll.fumble else "the success stands"
        )
        working.append(f"{kept}; keep overrules")
    return Phrase("\n".join([headline, *working]), tone, of_foes)


class FusionNarrator(Narrator):
    phrases = _PHRASES

    def tell(self, event: Event, name: Namer) -> Phrase:
        if isinstance(event, Judged):
            return _judged(event, name)
        if isinstance(event, InitiativeRolled):
            text = f"{name(event.who)} {_shown(event.throw)} init {event.throw.dice.sixes}"
            return Phrase(text, "", "")
        assert isinstance(event, Landed)
        where = f"{_READS[event.hits]} {spaced(event.faces)}" if event.faces else "always the head"
        headline = f"{max(0, total_of(event.amount))} damage to {name(event.other)}'s {part_name(event.part)}"
        return Phrase(f"{headline}\n{sum_of(event.amount)}; {where}", "", "")

    def question(self, request: Request, name: Namer) -> str:
        return _subject(request.purpose, request.label, name(request.other))

    def roll_record(self, event: Event) -> dict[str, Any] | None:
        if isinstance(event, Judged):
            faces = [int(face) for face in event.throw.dice.faces]
            return {"roll": event.purpose, "successes": event.net, "fumble": event.fumble, "faces": faces}
        if isinstance(event, Landed) and event.faces:
            faces = [int(face) for face in event.faces]
            return {"roll": "location", "successes": 0, "fumble": False, "faces": faces, "part": event.part}
        return None

    def result_record(self, fact: Fact, name: Namer) -> dict[str, Any] | None:
        values = fact.values
        if "margin" in values:
            return {"winner": name(fact.who) if values["margin"] else None, "margin": values["margin"]}
        if "most" in values and "people" in values:
            return {"chosen": [name(who) for who in values["people"]]}
        return {key: values[key] for key in ("remaining", "luck") if key in values} or None
