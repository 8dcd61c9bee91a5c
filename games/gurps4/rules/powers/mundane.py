"""Traits of mind, standing and looks, which are no powers, so that a forecast need not say that it left them out."""

import re

_MUNDANE = re.compile(
    r"(?:absent.minded|absolute (?:direction|timing)|acute|addiction|alcoholism|all(?:y|ies)|appearance|attractive|"
    r"bad temper|beautiful|bestial|bloodlust|bully|callous|cannot speak|charisma|charitable|claim to|clerical|"
    r"clueless|code of honor|compulsive|contacts?|cowardice|cultural|curious|debt|delusions?|dependents?|"
    r"disciplines? of faith|domestic animal|duty|eidetic|empathy|enem(?:y|ies)|fanaticism|frightens animals|"
    r"gluttony|greed|gullibility|handsome|hidebound|hideous|honesty|impulsiveness|intolerance|intuition|jealousy|"
    r"kleptomania|language|laziness|lecherousness|legal|loner|longevity|miserliness|oblivious|obsession|odious|"
    r"overconfidence|paranoia|patrons?|(?:very )?rapid healing|rank|recovery|reputation|sadism|secondary|secret|"
    r"selfish|selfless|sense of duty|shyness|signature gear|social|status|stubbornness|talent|truthfulness|ugly|"
    r"voice|vow|wealth|wild animal|xenophilia)\b|\w$",
    re.IGNORECASE,
)


def is_mundane(trait: str) -> bool:
    """Whether the trait is known to be no power. A lone letter is a sheet's place for a quirk."""
    return _MUNDANE.match(trait) is not None
