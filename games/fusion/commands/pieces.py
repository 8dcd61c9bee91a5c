"""The pieces that Fusion's commands share: pools, parts and the options of a roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.lexicon.lexicon import meanings
from engine import limits
from engine.amounts import Amount
from engine.dice import Purchase
from engine.refusal import Refusal
from engine.speech import say, sayable
from engine.text import fold, listed, nearest
from engine.world import PARTY
from games.fusion.commands.repertoire import known_traits
from games.fusion.rules.body import PARTS, Part, part_name
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character, FusionCombatant, FusionFight, Options
from games.fusion.sheets.words import PART_WORDS, TRAITS
from referee.action import GameAction
from referee.language.amounts import is_amount, read_amount
from referee.language.command import Call
from referee.language.reader import Reader
from referee.language.vocabulary import Match, Vocabulary, keywords

FusionCall = Call[Character, FusionCombatant, FusionFight, House]
ROLL_OPTIONS = ("harder", "easier", "fate", "fatedice", "using")
_PARTS: Vocabulary[Part] = Vocabulary(
    [(part_name(part), part) for part in PARTS],
    [(word, part) for word, name in PART_WORDS.items() for part in PARTS if part == name],
)


class FusionAction(GameAction[Character, FusionCombatant, FusionFight, House], frozen=True):
    """An action that is written for Fusion's own types."""


def read_part(words: Reader, likely: Sequence[Part] = ()) -> Part:
    """Reads a part of the body. Tab offers the `likely` ones first."""
    return words.need(
        _PARTS, sayable("a part of the body (rl ll ra la hd to)"), offer=[part_name(part) for part in likely]
    )


def read_points_and_part(words: Reader) -> tuple[Amount, Part]:
    """Reads them in either order. The part is the torso unless it is named."""
    starts_with_part = words.word[:1].isalpha() and not is_amount(words)
    part = words.take(_PARTS) if starts_with_part else None
    points = read_amount(words, sayable("the points"))
    if part:
        return points, part
    if not words.done:
        return points, read_part(words)
    words.look(_PARTS)  # So that Tab offers them.
    return points, "torso"


def read_patient(call: FusionCall) -> tuple[Character, Part]:
    """Reads who is treated, and for which part."""
    patient = call.names.one(call.words, sayable("the patient"))
    seat = call.sender.seat
    if not (seat.is_gm or patient.side == PARTY or patient.id in seat.characters):
        raise Refusal(say("Only the GM knows how {who} is hurt; ask for the treatment", who=patient.name))
    words = call.words
    names_no_part = not words.look(_PARTS) and (words.done or words.look(keywords("and", *ROLL_OPTIONS)))
    if len(patient.wounds) == 1 and names_no_part and words.known.has(3):
        return patient, next(iter(patient.wounds))
    return patient, read_part(words, sorted(patient.wounds, key=patient.points, reverse=True))


def _trait_words(call: FusionCall) -> tuple[Vocabulary[str], set[str]]:
    """Returns every trait of the rules or of any sheet, and which of them are attributes or skills."""
    main, lesser = known_traits(call.world)
    names: dict[str, str] = {}
    for name in (*main, *lesser):
        names.setdefault(fold(name), name)
    aliases = [(word, name) for word, name in TRAITS.items() if fold(word) not in names]
    return Vocabulary([(name, name) for name in names.values()], aliases, starts=False), set(main)


def _read_further_trait(words: Reader, vocabulary: Vocabulary[str]) -> str:
    """Reads a trait after a `+`. One that nobody has counts 0, unless it looks like a slip for another."""
    typed = words.word
    if words.look(vocabulary) or not typed.isalpha() or typed.isupper():
        return words.need_term(vocabulary, sayable("a trait on any sheet"), name=True)
    known = {fold(name): name for name, _ in vocabulary.names}
    translations = [*meanings("trait", typed), *meanings("weapon", typed)]
    if found := [known[fold(word)] for word in translations if fold(word) in known]:
        return words.accept(Match(1, exact=True, candidates={found[0]: found[0]}), name=True)
    spellings = [*known.values(), *TRAITS]
    is_begun = any(fold(name).startswith(fold(typed)) for name in spellings)
    if is_begun or nearest(typed, spellings, cutoff=0.8) or not words.known.has(3):
        raise words.missing(sayable("a trait on any sheet"), spellings)
    words.advance()
    return translations[0] if translations else typed.lower()


def note_on_lacking(call: FusionCall, pool: Sequence[str]) -> str:
    """Returns a caution for a preview, if the pool has a trait that nobody has."""
    main, lesser = known_traits(call.world)
    lacking = [name for name in pool if name not in main and name not in lesser]
    return say("nobody has {traits}, which counts 0", traits=listed(lacking, "or")) if lacking else ""


def read_pool(call: FusionCall) -> tuple[str, ...]:
    """Reads traits with + between them, and returns them with any specialty last."""
    words = call.words
    vocabulary, main = _trait_words(call)
    words.split_on(r"\+")
    names = [words.need_term(vocabulary, sayable("a trait, or a pool like KOO+missile"), name=True)]
    while words.word == "+":
        words.advance()
        names.append(_read_further_trait(words, vocabulary))
    if len(names) > 3 or len(set(names)) < len(names):
        raise Refusal(say("A pool is two different traits and perhaps a specialty, like KOO+missile+pistol"))
    return tuple(sorted(names, key=lambda name: name not in main))


def _with_option(words: Reader, options: Options, option: str) -> Options:
    """Reads what follows one of `ROLL_OPTIONS`, and adds it to the options."""
    if option == "using":
        parts = [read_part(words)]
        while words.comma():
            parts.append(read_part(words))
        return replace(options, using=tuple(dict.fromkeys((*options.using, *parts))))
    if option in ("harder", "easier"):
        grades = words.number(sayable("how many grades"), 0, limits.MODIFIER)
        return replace(options, harder=options.harder + (grades if option == "harder" else -grades))
    points = words.number(sayable("how many fate points"), 1, limits.MODIFIER)
    return _with_fate(options, grades=points) if option == "fate" else _with_fate(options, dice=points)


def _with_fate(options: Options, grades: int = 0, dice: int = 0) -> Options:
    return replace(options, fate=Purchase(options.fate.grades + grades, options.fate.dice + dice))


def read_options(call: FusionCall, options: Options, *stops: str) -> tuple[Options, str | None]:
    """Reads a roll's options up to the line's end or to one of `stops`. Returns them, and that stop."""
    while True:
        option = call.words.option(*stops, *ROLL_OPTIONS)
        if option not in ROLL_OPTIONS:
            return options, option
        if option == "easier" and not call.sender.seat.is_gm:
            raise Refusal(say("Only the GM can make a roll easier; fate 1 buys a grade"))
        options = _with_option(call.words, options, str(option))


def fate_choices(options: Options) -> dict[str, Options]:
    """Returns the options with one more fate point spent in each way, by the words for that way."""
    return {
        say("fate 1, a grade easier"): _with_fate(options, grades=1),
        say("fatedice 1, six more dice"): _with_fate(options, dice=1),
    }
