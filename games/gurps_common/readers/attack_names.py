"""What to call an attack that a sheet lists as one way to use a trait or a thing."""

import re

STOCK_TRAIT = "natural attacks"
BODY_PART = re.compile(r"\b(?:natural attacks|teeth|fangs|beak|claws?|talons|hooves)\b", re.IGNORECASE)
"""A trait whose attack is made with the body."""
_NAMED_IN_BRACKETS = re.compile(r"(?:innate attack|natural weapon|(?:\w+ ){0,2}striker) \(([^()]+)\)", re.IGNORECASE)
"""A general trait that has its real name in brackets, like `Innate Attack (Fire Breath)`."""
_DETAILS_BEGIN = re.compile(r", | ?\(| - ")
"""Where the name proper ends, as in `Knife, Large`."""


def names_for(whole_owner: str, whole_usage: str, is_body_part: bool, has_other_modes: bool) -> list[str]:
    """Returns what the attack could be called, from the easiest to type to the most exact."""
    owner = shortened(whole_owner)
    usage = shortened(whole_usage)
    with_usage = f"{'Natural' if whole_owner.lower() == STOCK_TRAIT else owner} {usage.lower()}"
    exact = f"{whole_owner} {whole_usage.lower()}"
    if is_body_part and usage:
        return [usage, with_usage, exact]
    return [with_usage, exact] if has_other_modes else [owner, with_usage, exact]


def shortened(name: str) -> str:
    if match := _NAMED_IN_BRACKETS.match(name):
        name = match[1]
    return _DETAILS_BEGIN.split(name)[0].strip() or name
