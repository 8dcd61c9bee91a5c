"""The rabbits' rules in brief, for `help WORD`."""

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
    "defense": "PD + Dodge, any number of times a round. The unaware, unconscious and held have only their PD.",
    "damage": "Cutting and impaling roll at least 1. DR comes off, divided by any armor divisor. Then cutting"
    " counts one and a half times and impaling twice.",
    "shock": "The damage taken in one round comes off the attack target in the next, and no longer.",
    "prone": "The fallen cannot attack until they stand, which takes the turn and may be done while stunned.",
    "reeling": "When hurt and at 3 hit points or fewer, Move and Dodge are halved.",
    "consciousness": "At 0 hit points or fewer, roll HT at the start of each round or pass out.",
    "maimed": "Maimed means alive at 0 hit points or fewer, or with a crippled leg.",
    "death": "At minus the full hit points, and again for every 5 more, roll HT or die.",
    "fear": "IQ + composure, +2 with Combat Reflexes, +5 when attacking. It is rolled on meeting a kind of"
    " carnivore that the rabbit does not handle. What being afraid does is the GM's call.",
    "will": "IQ + Strong Will − Weak Will, when a character acts against its nature.",
    "hold": "Act later this round, when the GM types act. If the round ends first, the turn is lost.",
    "distance": "Fighters who have a place stand on one line, in yards, and an attack reaches 2. A turn of close or go"
    " covers up to Move. The prone and the held cannot move.",
    "contest": "Both roll. A success beats a failure; otherwise the better margin wins, and equal margins tie.",
    "seize": "Rolled and defended like the bite, with no damage. The held have no Dodge, and cannot move or flee. A"
    " holder lets go on release, on moving, when stunned and when out.",
    "break": "It takes the turn, and needs a win in a contest of ST against the holder.",
    "chase": "With the option escape = chase, the fastest who plans to attack the one who flees gives chase: a contest"
    " of DX, with the difference in Move added to the faster. The chaser must win. The stunned and prone cannot flee.",
    "locations": "With the option locations = effects, at foreleg or hindleg costs −2, ear or tail −4 and head −5. An"
    " ear or a tail loses at most 1 a blow. Any damage to the head stuns unless an HT roll succeeds. Without the"
    " option, a named place is only tallied.",
    "crippled": "With the option locations = effects, one blow of more than half the hit points cripples a leg, and"
    " costs no more than the least that does. Each such leg halves Move and Dodge until hit points are full.",
    "treatment": "First Aid, or IQ−5, once until the patient is hurt again. Success heals 1d−4, and at least 1.",
    "healing": "With the option recovery = daily, each full day that is not harsh heals 1 on an HT roll. Without it,"
    " time heals nobody. Either way, heal gives hit points back by hand.",
}
