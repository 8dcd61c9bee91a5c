"""What the fourth edition keeps about a character, a combatant and a fight."""

from datetime import datetime
from typing import ClassVar, Literal

from msgspec import field

from engine.scene import Scene
from engine.value import Value
from engine.world import NOBODY, Combatant, Fight, Person, Spot, World
from games.gurps4.rules.sheet import Dose, House, Sheet
from games.gurps4.rules.spells import NO_MAGIC, Cast, Casting, Magic

PRONE = "prone"
KNEELING = "kneeling"
STUNNED = "stunned"
GRAPPLED = "grappled"
AFRAID = "afraid"
SURPRISED = "surprised"
RANDOM = "random"
MOST_TURNS_OF_FOCUS = 3

Style = Literal["", "moving", "determined", "strong", "double", "feint"]
"""How a turn's attacks are made: plainly, on the move, or as one of the All-Out Attacks."""
DefenseKind = Literal["dodge", "parry", "block"]
DefenseChoice = Literal["best", "dodge", "parry", "block", "none"]
Footwork = Literal["", "retreat", "drop"]
"""A move that goes with a defense."""
Stance = Literal["", "all-out", "moving", "dodge", "parry", "block", "double"]
"""What the last maneuver does to one's defenses. The last four are the All-Out Defenses."""
ManeuverKind = Literal[
    "attack",
    "feint",
    "evaluate",
    "aim",
    "defend",
    "stand",
    "kneel",
    "lie",
    "ready",
    "run",
    "close",
    "go",
    "concentrate",
    "wait",
    "hold",
    "flee",
    "break",
    "takedown",
    "draw",
    "cast",
    "open",
    "shut",
]


class Strike(Value, frozen=True):
    """One attack of a turn, as it was asked for."""

    weapon: str
    target: int
    part: str = field(default="", name="place")
    """A part's name, one without its side, `random`, or nothing."""
    modifier: int = 0
    unaware: bool = False
    deceptive: int = 0
    rapid: bool = False
    shots: int = 1
    distance: float | None = None
    second: int = NOBODY
    """Another foe for the second blow of a rapid strike."""
    mighty: bool = False
    flurry: bool = False
    quick: bool = False
    counts_as: tuple[str, ...] = ()
    spot: Spot | None = None
    """Where an area or an explosion is aimed, if it has no target."""
    also: tuple[int, ...] = ()
    """Those whom it catches though they are not placed."""
    run_up: float = 1
    """The speed of a slam, which is worked out when it is made."""
    is_paid_for: bool = False
    """It is the second blow of a rapid strike, whose effort the first has paid for."""


class Maneuver(Value, frozen=True):
    """What a turn is spent on (U8)."""

    kind: ManeuverKind
    target: int = NOBODY
    strikes: tuple[Strike, ...] = ()
    style: Style = ""
    weapon: str = ""
    """The attack that feints, or the weapon that is readied."""
    stance: Stance = ""
    goal: Spot = 0
    """The place that `go` makes for, or the door that is opened or shut."""
    modifier: int = 0
    distance: float | None = None
    on_the_fallen: bool = False
    """It was planned against someone who was out already, so that is no reason to drop it."""
    cast: Cast | None = None

    @property
    def is_open(self) -> bool:
        """Whether it is `auto`'s attack, of which only the target is known."""
        return self.kind == "attack" and not self.strikes


class Focus(Value, frozen=True):
    """What a Feint, an Evaluate or an Aim has gained for the next turn."""

    kind: Literal["feint", "evaluate", "aim"]
    target: int
    level: int
    """A feint's penalty, or the turns spent in a row."""


class Guard(Value, frozen=True):
    """All that bears on someone's defenses until their next turn starts."""

    stance: Stance = ""
    attacked_with: tuple[str, ...] = ()
    parried_with: tuple[str, ...] = ()
    blocked: bool = False
    retreated_from: int = NOBODY
    dropped_for: int = NOBODY
    just_recovered: bool = False
    cast_to_block: bool = False


FRESH_GUARD = Guard()


class Preference(Value, frozen=True):
    """Someone's standing choice of defense."""

    defense: DefenseChoice = "best"
    footwork: Footwork = field(default="", name="step")


class Timers(Value, frozen=True):
    """The seconds that have passed toward each thing that time brings (U22, U24, U27)."""

    death_roll: int = 0
    fatigue_point: int = 0
    healing_roll: int = 0
    waking: int = 0
    reserve_point: int = 0


NO_TIMERS = Timers()


class Exposure(Value, frozen=True):
    """A dose that has reached someone. One with more cycles to come stays with them (U28)."""

    dose: Dose
    kinds: tuple[str, ...] = ()
    """What the attack was to a Vulnerability."""
    is_poison: bool = False
    armor: str = ""
    """The part whose DR counts against it, if any does."""
    due: datetime | None = None


class Character(Person, frozen=True, kw_only=True):
    """A person with a sheet, and all the harm that outlasts a fight."""

    sheet: Sheet
    wounds: int = 0
    fatigue: int = 0
    wounds_by_part: dict[str, int] = field(default_factory=dict, name="places")
    """The injury that each part has taken since hit points were last full."""
    crippled: tuple[str, ...] = ()
    treated: bool = False
    prefers: Preference | None = None
    timers: Timers = NO_TIMERS
    exposures: tuple[Exposure, ...] = ()
    regenerating: int = 0
    """The seconds that have passed toward the next hit point of Regeneration."""
    lasting_wounds: int = 0
    """The part of `wounds` that Regeneration does not heal."""
    missed_waking: bool = False
    """They have failed their one roll to wake from −HP or worse (U36)."""
    tended: bool = False
    """First aid has succeeded since their last wound."""
    magic: Magic = NO_MAGIC

    @property
    def hp(self) -> int:
        return self.sheet.full_hp - self.wounds

    @property
    def fp(self) -> int:
        return self.sheet.full_fp - self.fatigue


class Fighter(Combatant, frozen=True, kw_only=True):
    """A character's plans, guard and ammunition in one fight."""

    last_attack: Maneuver | None = None
    """The plan for every turn that has no other."""
    next_only: Maneuver | None = None
    """The plan for the next turn alone."""
    follows: int = NOBODY
    """The foe that `auto` was given. The maneuver is chosen anew each turn."""
    began_in: int = 0
    """The last round in which its turn began."""
    ended_in: int = 0
    holding: bool = False
    guard: Guard = FRESH_GUARD
    focus: Focus | None = None
    fresh_injury: int = 0
    """The injury since its last turn ended, from which shock comes."""
    fired: dict[str, int] = {}
    """The shots from each weapon since it was last loaded, with the one fired last at the end."""
    reloading: dict[str, int] = {}
    """The Ready turns spent on each so far."""
    in_hand: tuple[str, ...] | None = None
    """None until it differs from what the fight was begun with."""
    has_been_lucky: bool = False
    casting: Casting | None = None

    @property
    def usual_weapon(self) -> str:
        """The last attack of their own choosing, or nothing if they have made none."""
        if self.last_attack and self.last_attack.strikes:
            return self.last_attack.strikes[0].weapon
        return ""

    @property
    def planned_casting(self) -> Maneuver | None:
        """The plan for the next turn, if it is to begin a spell."""
        return self.next_only if self.next_only and self.next_only.cast else None

    def gained(self, kind: str, target: int) -> int:
        """Returns the level of their feint, evaluation or aim against that target."""
        focus = self.focus
        if focus and focus.kind == kind and focus.target == target:
            return focus.level
        return 0


class FourthFight(Fight[Character, Fighter], frozen=True, kw_only=True):
    """A fight in which turns go one at a time (U7)."""

    combatant_type: ClassVar = Fighter
    has_facing: ClassVar = True
    ended_by_leaving: ClassVar = (PRONE, KNEELING, STUNNED, GRAPPLED)
    ended_with_the_fight: ClassVar = (AFRAID,)

    order: tuple[int, ...] = ()
    reordered: bool = False
    """The GM has set the order, so it no longer follows the sheets."""
    turn: int = NOBODY
    acting: tuple[int, ...] = ()
    """Those who are taking the maneuver that they held, the latest last."""
    darkness: int = 0
    distracted: tuple[int, ...] = ()
    """Those who must roll to keep casting, once the attack on them is over."""


FourthWorld = World[Character, Fighter, FourthFight, House]
FourthScene = Scene[Character, Fighter, FourthFight, House]
BYSTANDER = Fighter()
"""Stands in for the combatant of someone who is not in the fight."""
