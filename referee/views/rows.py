"""The rows of the three upper panes: one for each fighter in the order of acting, or one for a folded kind."""

from collections import defaultdict
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from engine.speech import called
from engine.world import PARTY, BaseWorld
from referee.display import Status, Turn
from referee.wording.lines import Span


class Row(Struct, frozen=True):
    """A person, or a folded kind."""

    key: int | str
    """The person's id, or the kind's name."""
    name: str
    ids: tuple[int, ...]
    party: bool
    out: bool
    label: str = ""
    status: Status = ""
    tier: float | None = None

    @property
    def folded(self) -> bool:
        return isinstance(self.key, str)

    @property
    def title(self) -> str:
        return f"{called(self.name)} ×{len(self.ids)}" if self.folded else called(self.name)

    @property
    def tone(self) -> str:
        return name_tone(self.party, self.out)


class Tag(Struct, frozen=True):
    """A condition in a row, with what is left of it."""

    text: str
    tone: str
    bare: str = ""
    """The condition alone, for where room is short."""

    def span(self, brief: bool = False) -> Span:
        return (brief and self.bare) or self.text, self.tone


def name_tone(is_party: bool, is_out: bool) -> str:
    if is_out:
        return "dim"
    return "party" if is_party else "foe"


def rows_of(turns: list[Turn], world: BaseWorld, singled_out: int | str | None) -> list[Row]:
    """Returns the rows. A folded kind stands where its next one acts, and `singled_out` keeps a row of its own."""
    folded_kinds = world.fight.folded if world.fight else ()
    rows = []
    kinds: defaultdict[str, list[Row]] = defaultdict(list)
    for who, label, status, tier in turns:
        person = world.people[who]
        row = Row(who, person.name, (who,), person.side == PARTY, world.is_out(person), label, status, tier)
        rows.append(row)
        if person.kind in folded_kinds and who != singled_out:
            kinds[person.kind].append(row)
    for kind, members in kinds.items():
        rows = _folded(rows, kind, members)
    return rows


def _folded(rows: list[Row], kind: str, members: list[Row]) -> list[Row]:
    lead = min(members, key=_how_long_until_they_act)
    ids = tuple(row.ids[0] for row in members)
    others = set(ids) - {lead.key}
    whole_kind = replace(lead, key=kind, name=kind, ids=ids)
    return [whole_kind if row is lead else row for row in rows if row.key not in others]


def _how_long_until_they_act(row: Row) -> tuple[bool, int]:
    return row.out, {"now": 0, "done": 2}.get(row.status, 1)


def as_players_see(turns: list[Turn], known: BaseWorld, shown: Collection[int]) -> list[Turn]:
    """Returns the order without the hidden, and with the initiative of none but those `shown`."""
    seen = [turn if turn.who in shown else turn._replace(label="") for turn in turns if turn.who in known.people]
    standing = [turn for turn in seen if not known.is_out(known.people[turn.who])]
    a_hidden_one_acts = _has_now(turns) and not _has_now(seen)
    if not (standing and a_hidden_one_acts):
        return seen
    # A marker that stood on nobody would give the hidden one away, so it goes to the nearest in view.
    due = next((turn for turn in standing if not turn.status), standing[-1])
    together = {turn.who for turn in standing if turn is due or (due.tier is not None and turn.tier == due.tier)}
    return [turn._replace(status="now") if turn.who in together else turn for turn in seen]


def _has_now(turns: list[Turn]) -> bool:
    return any(turn.status == "now" for turn in turns)
