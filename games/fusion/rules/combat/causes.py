"""Which attacks of a tier are one deed."""

from engine.events import Cause
from games.fusion.rules.events import Judged


class AttackCauses:
    """Gives attacks their causes, in turn.

    All of someone's attacks on one target share a cause. So do two who strike at each other, if neither has shot first.
    """

    def __init__(self, number: int) -> None:
        self._number = number
        self._by_pair: dict[tuple[int, int], Cause] = {}
        self._with_shots: set[Cause] = set()

    def of(self, attack: Judged) -> Cause:
        pair = attack.who, attack.other
        if pair not in self._by_pair:
            self._by_pair[pair] = self._answered_by(attack) or Cause("attack", *pair, self._number)
        cause = self._by_pair[pair]
        if not attack.melee:
            self._with_shots.add(cause)
        return cause

    def _answered_by(self, attack: Judged) -> Cause | None:
        """Returns the cause of the blows that this one answers, if it does."""
        theirs = self._by_pair.get((attack.other, attack.who))
        return theirs if attack.melee and theirs not in self._with_shots else None
