"""The pieces that Fusion's commands share: pools, parts and the options of a roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.dice import Purchase
from engine.refusal import Refusal
from engine.text import fold
from engine.world import PARTY
from games.fusion.rules.body import PARTS, Part, part_name
from games.fusion.rules.sheet import ATTRIBUTES, SKILLS, SPECIALTIES, House
from games.fusion.rules.state import Character, FusionCombatant, FusionFight, Options
from games.fusion.sheets.words import PART_WORDS, TRAITS
from referee.action import GameAction
from referee.language.amounts import Amount, is_amount, read_amount
from referee.language.command import Call
from referee.language.reader import Reader
from referee.language.vocabulary import Vocabulary

FusionCall = Call[Character, FusionCombatant, FusionFight, House]
ROLL_OPTIONS = ("harder", "easier", "fate", "fatedice", "using")
_PARTS: Vocabulary[Part] = Vocabulary(
    [(part_name(part), part) for part in PARTS],
    [(word, part) for word, name in PART_WORDS.items() for part in PARTS if part == name],
)


class FusionAction(GameAction[Character, FusionCombatant, FusionFight, House], frozen=True):
    pass


def read_part(words: Reader, likely: Sequence[Part] = ()) -> Part:
    return words.need(_PARTS, "a part of the body (rl ll ra la hd to)", offer=[part_name(part) for part in likely])


def read_points_and_part(words: Reader) -> tuple[Amount, Part]:
    """In either order. The torso unless named."""
    part = words.take(_PARTS) if words.word[:1].isalpha() and not is_amount(words) else None
    points = read_amount(words, "the points")
    if part is None and words.done:
        words.look(_PARTS)
    return points, part or ("torso" if words.done else read_part(words))


def read_patient(call: FusionCall) -> tuple[Character, Part]:
    patient = call.names.one(call.words, "the patient")
    if not (call.sender.seat.is_gm or patient.side == PARTY or patient.id in call.sender.seat.characters):
        raise Refusal(f"Only the GM knows how {patient.name} is hurt; ask for the treatment")
    return patient, read_part(call.words, sorted(patient.wounds, key=patient.points, reverse=True))


def traits(call: FusionCall) -> tuple[Vocabulary[str], set[str]]:
    """Every trait of the rules or of any sheet, and which of them are specialties."""
    sheets = {id(person.sheet): person.sheet for person in call.world.people.values()}.values()
    main = [*ATTRIBUTES, *SKILLS, *(name for sheet in sheets for name in (*sheet.attributes, *sheet.skills))]
    lesser = [*SPECIALTIES, *(name for sheet in sheets for name in (*sheet.specialties, *sheet.martial_arts))]
    lesser += [weapon.specialty or weapon.name for sheet in sheets for weapon in sheet.weapons]
    names: dict[str, str] = {}
    for name in (*main, *lesser):
        names.setdefault(fold(name), name)
    aliases = [(word, name) for word, name in TRAITS.items() if fold(word) not in names]
    return Vocabulary([(name, name) for name in names.values()], aliases, starts=False), set(lesser) - set(main)


def read_pool(call: FusionCall) -> tuple[str, ...]:
    words, (vocabulary, specialties) = call.words, traits(call)
    words.split_on(r"\+")
    names = [words.need(vocabulary, "a trait, or a pool like KOO+missile", name=True)]
    while words.word == "+":
        words.advance()
        names.append(words.need(vocabulary, "a trait on any sheet", name=True))
    if len(names) > 3 or len(set(names)) < len(names):
        raise Refusal("A pool is two different traits and perhaps a specialty, like KOO+missile+pistol")
    return tuple(sorted(names, key=lambda name: name in specialties))


def with_option(words: Reader, options: Options, option: str) -> Options:
    if option == "using":
        parts = [read_part(words)]
        while words.comma():
            parts.append(read_part(words))
        return replace(options, using=tuple(dict.fromkeys((*options.using, *parts))))
    if option in ("harder", "easier"):
        grades = words.number("how many grades", 0, limits.MODIFIER)
        return replace(options, harder=options.harder + (grades if option == "harder" else -grades))
    points, fate = words.number("how many fate points", 1, limits.MODIFIER), options.fate
    bought = (
        Purchase(fate.grades + points, fate.dice) if option == "fate" else Purchase(fate.grades, fate.dice + points)
    )
    return replace(options, fate=bought)


def read_options(call: FusionCall, options: Options, *stops: str) -> tuple[Options, str | None]:
    """Up to the end, or to one of `stops`, which is returned."""
    while (option := call.words.option(*stops, *ROLL_OPTIONS)) in ROLL_OPTIONS:
        if option == "easier" and not call.sender.seat.is_gm:
            raise Refusal("Only the GM can make a roll easier; fate 1 buys a grade")
        options = with_option(call.words, options, str(option))
    return options, option


def fate_choices(options: Options) -> dict[str, Options]:
    grades, dice = options.fate.grades, options.fate.dice
    return {
        "fate 1, a grade easier": replace(options, fate=Purchase(grades + 1, dice)),
        "fatedice 1, six more dice": replace(options, fate=Purchase(grades, dice + 1)),
    }
