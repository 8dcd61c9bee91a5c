"""Finding a language's catalog. Every `.mo` file in this folder is a language, and English needs none."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from campaigns.sheets import values
from engine.refusal import Refusal
from engine.speech import sayable, translated
from engine.text import fold, listed
from engine.world import ENGLISH

FOLDER = Path(__file__).parent
# Translators: what your language may be called in `language` and in a locale, with its own name first.
_NAMES = sayable("English engelsk")
_PLAIN_LOCALES = ("", "c", "posix", ENGLISH)


@cache
def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.mo"))]


@cache
def catalog_of(language: str) -> NullTranslations:
    """Returns a language's catalog. One that this installation lacks leaves everything in English."""
    if language == ENGLISH or language not in languages():
        return NullTranslations()
    with (FOLDER / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def names_of(language: str) -> list[str]:
    """Returns what a language may be called. Its own name is the first."""
    return catalog_of(language).gettext(_NAMES).split()


def is_read_in_english() -> bool:
    """Whether that is the language of whoever is reading just now."""
    return translated(_NAMES) == _NAMES


def _called(name: str) -> str | None:
    return next((each for each in languages() if fold(name) in map(fold, (each, *names_of(each)))), None)


def read_language(value: object) -> str:
    """Reads a language's code or one of its names."""
    if language := _called(values.text(value)):
        return language
    raise Refusal(f"needs {listed(languages(), 'or')}, not {values.described(value)}")


def language_of_locale(locale: str) -> str:
    """Returns the language for a locale like `da_DK.UTF-8`, which is English if there is no catalog for it."""
    code = locale.partition(".")[0].partition("_")[0].lower()
    return ENGLISH if code in _PLAIN_LOCALES else _called(code) or ENGLISH
