"""GURPS's rules in brief, for `help WORD`."""

TOPICS = {
    "stun": "More damage in one round than half the full hit points: roll HT or fall. Fallen or not, no attacks and"
    " −4 to Dodge until an HT roll succeeds, tried at the start of each round from the next on.",
    "success": "3d6 at or under the target: the skill or attribute plus the GM's modifiers. 3 and 4 always succeed;"
    " 17 and 18 always fail.",
    "critical": "3 or 4 (at a target of 5 or more), 5 at 15 or more, 6 at 16 or more: a critical success. A"
    " critical hit allows no defense, and a 3 does the most damage. 18, 17 under a target of 16, or 10 over: a"
    " critical failure.",
    "initiative": "Basic Speed + 1d6, highest first; ties go to Speed, then DX, then whoever joined first. A"
    " newcomer whose place has passed first acts next round.",
    "attack": "Three rolls: attack; if that succeeds, defense; if that fails, damage. Everyone has claw (DX,"
    " thr-2), bite (DX, sw-1), kick (DX-2, thr) and cuff (DX, 1d-5).",
    "kick": "After a missed kick, roll the better of DX and the kick's skill, or fall. A dodged kick was not missed.",
    "defense": "PD + Dodge, any number of times a round. The unaware and unconscious have only their PD.",
    "damage": "Cutting and impaling roll at least 1. DR comes off, divided by any armor divisor. Then cutting"
    " counts one and a half times and impaling twice. A named place is tallied and changes nothing.",
    "shock": "The damage taken in one round comes off the attack target in the next, and no longer.",
    "prone": "The fallen cannot attack until they stand, which takes the turn and may be done while stunned.",
    "reeling": "When hurt and at 3 hit points or fewer, Move and Dodge are halved.",
    "consciousness": "At 0 hit points or fewer, roll HT at the start of each round or pass out.",
    "maimed": "These rules maim nobody; here it means alive at 0 hit points or fewer.",
    "death": "At minus the full hit points, and again for every 5 more, roll HT or die.",
    "fear": "IQ + composure, +2 with Combat Reflexes, +5 when attacking. It is rolled on meeting a kind of"
    " carnivore that the rabbit does not handle. What being afraid does is the GM's call.",
    "will": "IQ + Strong Will − Weak Will, when a character acts against its nature.",
    "hold": "Act later this round, when the GM types act. If the round ends first, the turn is lost.",
    "treatment": "The summary has no first aid: roll a check if you like, and give hit points back with heal.",
    "healing": "The summary has no healing rule: pass moves the clock, and the GM gives hit points back with heal.",
}
