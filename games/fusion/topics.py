"""Fusion's rules in brief, for `help WORD`."""

TOPICS = {
    "cover": "50% cover is one grade harder to shoot at, 75% two, 90% three. It stays with the target until changed.",
    "pool": "Attribute + skill + an optional specialty, in d6. Each six is a success. Write it like"
    " KOO+missile+pistol.",
    "difficulty": "Grades are summed and applied after the roll. Each easier adds a six. Each harder removes a six,"
    " or adds a one when no six is left. Add them with harder N and easier N.",
    "fumble": "More ones than either main trait is a fumble. A roll can both succeed and fumble; both stand until"
    " you overrule with keep. A fumble while using a wounded or mauled part adds a point to it.",
    "initiative": "Everyone declares, then rolls their first action. Its sixes before difficulty are the"
    " initiative, counted down. Ties are simultaneous: both can fall. Whoever is down before their step loses the"
    " action.",
    "actions": "Join several with and. Each action after the first makes all of them one grade harder. After taking"
    " damage, the rest of the round is one grade harder.",
    "dodge": "SMI + athletics, in force from the round's start unless late. Each net six makes shots at you one"
    " grade harder, up to two, and it guards in melee.",
    "parry": "SMI + melee with the weapon arm. It guards against every melee attack this round and hurts nobody.",
    "range": "Beyond the weapon's range is one grade harder, beyond twice the range two, and so on. At or within"
    " point blank is one easier, unless the target is moving. A distance holds until changed.",
    "moving": "A moving target is one or two grades harder and gives no point-blank bonus. With a dodge, the larger"
    " counts.",
    "shots": "Up to the weapon's limit, each its own roll. Every shot after the first makes all one grade harder.",
    "strength": "A shot or throw is one grade harder for each point of STY below what the weapon needs.",
    "aim": "A round of only aiming, unhurt, makes the first shot at that target next round one grade easier.",
    "places": "place puts a fighter on one line, in meters, and every distance follows from that. Melee reaches 2 m."
    " close and go cover 20 m a round, or 10 on a hurt leg; more than 5 m makes a moving target.",
    "ammunition": "With the option on, a weapon with a magazine counts its shots. reload is an action with no roll."
    " All are full when a fight starts.",
    "holds": "grab is a melee attack on SMI + melee that does no damage and leaves the target held. The held cannot"
    " move or flee. break rolls STY + melee against the holder's, and a tie holds.",
    "fleeing": "flee is an action with no roll. Whoever flees is a moving target, and leaves at the round's end if"
    " still standing.",
    "melee": "SMI + melee + specialty + bonus, against the target's guard: the best of their first melee attack,"
    " parry and dodge. Only the surplus counts. Two who attack each other act in the faster one's step.",
    "conditions": "In melee, a target that is not defending, prone or dazed is one grade easier; unaware or held"
    " two; bound, immobile or unconscious three. Only the best counts.",
    "location": "Two dice: 1 right leg, 2 left leg, 3 right arm, 4 left arm, 5 head, 6 torso. Straight attacks take"
    " the higher die and swings the lower.",
    "soak": "Damage is the net sixes plus the weapon's figure. The victim rolls UDH + armor, and each six cancels a"
    " point.",
    "wounds": "For each part: 1-3 is buffer, 4-6 wounded (one grade harder to use), 7-9 mauled (two), 10 and up"
    " dying (impossible). More than 11 in the head or torso, or 12 in a limb, kills.",
    "maimed": "Maimed means alive, with a mauled part: 7 points or more. That heals.",
    "fainting": "When a part is mauled, roll UDH or faint. From the next round on, roll at each round's end to wake.",
    "dying": "At 10 points in a part, roll UDH one harder or be out until treated. Whoever stays awake rolls UDH"
    " before every action. Without successful treatment within 15 minutes, they die.",
    "treatment": "INT + science + medicine, or else IND + survival + first aid. A success removes a point and ends"
    " the danger; a failure on a dying part kills. One attempt until the part is hurt again.",
    "healing": "A point takes 8 hours in the buffer (not under hardship), a day when wounded, a week when mauled"
    " and a month when dying. pass moves the clock.",
    "fate": "Before a roll, a good point buys a grade easier (fate 1) or six more dice (fatedice 1), also as the"
    " answer to a dice question. odds says which is better. Bad points cannot be spent.",
}
