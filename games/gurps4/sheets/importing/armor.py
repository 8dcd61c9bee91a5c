"""An imported character's body and DR."""

from collections import Counter

from campaigns.sheets.schema import Problem, Raw
from engine.text import quoted
from games.gurps4.rules.body import ALL, SKULL_DR, USUAL_BODY, Part, torso_of
from games.gurps4.sheets import anatomy, keys
from games.gurps_common.readers.draft import Draft


def add_armor(draft: Draft) -> None:
    if draft.foreign.body:
        _add_body(draft)
    elif draft.foreign.dr:
        draft.raw["dr"] = {part: _fitted_dr(draft, by_type) for part, by_type in draft.foreign.dr.items()}


def _fitted_dr(draft: Draft, by_type: dict[str, float]) -> dict[str, float]:
    return {kind: draft.fitted("dr", points) for kind, points in by_type.items()}


def _add_body(draft: Draft) -> None:
    """Adds the hit-location table, unless it is a person's usual one, and the DR of its parts."""
    foreign = draft.foreign
    rows = []
    stated: dict[str, dict[str, float]] = {}
    for part in foreign.body[: keys.MOST_PARTS // 2]:
        problems: list[Problem] = []
        row = anatomy.PART.read(part._asdict(), (), problems)
        if problems:
            draft.tell(f"the place {quoted(part.name)}: its {problems[0].path[-1]} {problems[0].message}")
        if "name" in row:
            rows.append(row)
            for built in anatomy.build_body([row]):
                stated.setdefault(built.name, _fitted_dr(draft, foreign.dr[part.name]))
    if len(rows) < len(foreign.body):
        draft.tell(f"only {len(rows)} of the body's {len(foreign.body)} places are taken")
    body = anatomy.build_body(rows)
    if not body:
        return
    if set(body) == set(USUAL_BODY) and min(stated["skull"].values()) >= SKULL_DR:
        stated["skull"] = {kind: points - SKULL_DR for kind, points in stated["skull"].items()}
    else:
        draft.raw["body"] = rows
    draft.raw["dr"] = _without_repeats(body, stated)


def _without_repeats(body: tuple[Part, ...], stated: dict[str, dict[str, float]]) -> Raw:
    """Returns the commonest DR as that of all, with each part whose DR would not follow from it."""
    [(commonest, _)] = Counter(by_type[ALL] for by_type in stated.values()).most_common(1)
    usual = {ALL: commonest}
    bare: dict[str, float] = {ALL: 0}
    torso = torso_of(body)
    implied_by_kind = {"eye": bare, "vitals": stated[torso.name]}
    armor = {ALL: usual} if commonest else {}
    for part in body:
        dr = stated[part.name]
        is_armored_torso = part == torso and dr != bare
        if is_armored_torso or dr != implied_by_kind.get(part.kind, usual):
            armor[part.name] = dr
    return armor
