"""GURPS's events in words."""

from typing import Any

from engine.dice import Dice, Request
from engine.events import Event
from games.rabbits.rules.events import DamageRolled, InitiativeRolled, SuccessRolled
from referee.wording.lines import signed
from referee.wording.narrator import Namer, Narrator, Phrase, spaced, sum_of

_PHRASES = {
    "place has passed": Phrase("{who}'s place has passed; first turn next round", "dim", ""),
    "afraid": Phrase("{who} is afraid, failing by {margin}", "warn", "{who} is afraid"),
    "no defense: critical": Phrase("{who} gets no defense against a critical hit", "working"),
    "no defense: helpless": Phrase("{who} cannot dodge and has no PD", "working", "{who} cannot dodge"),
    "no damage": Phrase("{who} is unharmed"),
    "injured": Phrase("{who} takes {points}: {hp} of {full} hit points", "bad", "{who} is hurt"),
    "injured at": Phrase("{who} takes {points} ({place}): {hp} of {full} hit points", "bad", "{who} is hurt ({place})"),
    "healed": Phrase("{who} heals {points}: {hp} of {full} hit points", "good", ""),
    "may wake": Phrase("{who} is still out; not unconscious wakes them", "dim", secret=True),
    "time heals nobody": Phrase("Time heals nobody in these rules; use heal N or heal all", "dim", secret=True),
    "reels": Phrase("{who} reels: Move {move}, Dodge {dodge}\nhalved at 3 hit points or fewer", "warn", "{who} reels"),
    "stunned": Phrase("{who} is stunned\n{points} damage this round is over half of {full}", "warn"),
    "falls": Phrase("{who} falls", "warn"),
    "passes out": Phrase("{who} passes out", "loud"),
    "dies": Phrase("{who} dies", "loud"),
    "waits": Phrase("{who} waits", "dim"),
    "cannot attack": Phrase("{who} is {condition} and waits", "dim"),
    "stands": Phrase("{who} stands up"),
    "flees": Phrase("{who} flees", "warn"),
    "holds": Phrase("{who} holds", "dim"),
    "acts": Phrase("{who} takes the held turn", "dim"),
    "hold lost": Phrase("{who} held too long and loses the turn", "dim"),
}
_SUBJECTS = {
    "initiative": "initiative",
    "attack": "{label} → {other}",
    "defense": "defense against {other}'s {label}",
    "damage": "damage to {other} ({label}), the dice alone",
    "balance": "to stay up after the missed kick",
    "knockdown": "to stay on their feet",
    "recover": "to shake off the stun",
    "consciousness": "to stay conscious at {label}",
    "death": "to survive at {label}",
    "fear": "Fear check",
    "will": "Will check",
    "check": "{label}",
}
_VERDICTS = {
    "attack": {"success": "on target", "failure": "miss"},
    "defense": {"success": "defends", "failure": "fails"},
}


def _shown(dice: Dice) -> str:
    return f"{spaced(dice.faces)} = {dice.total}" if len(dice.faces) > 1 else f"[{dice.total}]"


def _subject(purpose: str, label: str, other: int, name: Namer) -> str:
    meeting = f" on meeting {name(other)}" if purpose == "fear" and other else ""
    return _SUBJECTS[purpose].format(label=label, other=name(other)) + meeting


def _success(roll: SuccessRolled, name: Namer) -> Phrase:
    critical = roll.outcome.startswith("critical")
    verdict = roll.outcome.upper() if critical else _VERDICTS.get(roll.purpose, {}).get(roll.outcome, roll.outcome)
    subject = "defense" if roll.purpose == "defense" else _subject(roll.purpose, roll.label, roll.other, name)
    headline = f"{name(roll.who)} {subject}: {verdict}"
    target = sum_of(roll.terms) + (f" = {roll.target}" if len(roll.terms) > 1 else "")
    target = target.replace(f"{roll.terms[0].name} ", f"{roll.terms[0].name}: ", roll.terms[0].name[-1].isdigit())
    tone = "warn" if critical else "strong" if roll.purpose == "attack" and roll.succeeded else ""
    return Phrase(
        f"{headline}\n{_shown(roll.dice)} against {target}", tone, headline if roll.purpose in _VERDICTS else ""
    )


def _damage(event: DamageRolled, name: Namer) -> Phrase:
    damage, (rolled, stopped, injury) = event.damage, event.penetration
    steps = [_shown(event.dice) if event.dice else f"the most on a 3: {6 * damage.dice}" if damage.dice else "flat"]
    steps += [signed(damage.adds)] if damage.adds else []
    steps += [f"×{damage.times}"] if damage.times != 1 else []
    raw = ((event.dice.total if event.dice else 6 * damage.dice) + damage.adds) * damage.times
    steps += [f"raised to {rolled}"] if rolled != raw else []
    steps += [f"−{stopped} DR" + (f" (÷{float(damage.divisor):g})" if damage.divisor != 1 else "")] if stopped else []
    steps += [{"cut": "×1.5 cutting", "imp": "×2 impaling"}[damage.type]] if damage.type in ("cut", "imp") else []
    notation = str(damage) if event.written == str(damage) else f"{event.written} is {damage}"
    return Phrase(f"{name(event.who)} deals {injury}\n{notation}: {', '.join(steps)}", "", "")


class RabbitNarrator(Narrator):
    phrases = _PHRASES

    def tell(self, event: Event, name: Namer) -> Phrase:
        if isinstance(event, SuccessRolled):
            return _success(event, name)
        if isinstance(event, DamageRolled):
            return _damage(event, name)
        assert isinstance(event, InitiativeRolled)
        return Phrase(
            f"{name(event.who)} Speed {event.speed:g} + [{event.die}] = {event.speed + event.die:g}", "working", ""
        )

    def question(self, request: Request, name: Namer) -> str:
        return _subject(request.purpose, request.label, request.other, name)

    def roll_record(self, event: Event) -> dict[str, Any] | None:
        if isinstance(event, SuccessRolled):
            return {"roll": event.purpose, "target": event.target, "outcome": event.outcome, "total": event.dice.total}
        if isinstance(event, InitiativeRolled):
            return {"roll": "initiative", "total": event.die}
        if isinstance(event, DamageRolled) and event.dice:
            return {"roll": "damage", "total": event.dice.total, "injury": event.penetration.injury}
        return None
