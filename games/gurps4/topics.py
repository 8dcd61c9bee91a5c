"""The fourth edition's rules in brief, for `help WORD`."""

TOPICS = {
    "options": "After an attack's target: at PART or at random, +N or -N, unaware. In melee: deceptive N (each −2 to"
    " hit is −1 to defend) and rapid (two attacks at −6). At range: range YARDS and shots N. For the whole turn:"
    " moving, or allout determined, strong, double or feint. Further attacks follow and. For 1 FP: mighty"
    " (strong's damage) or flurry (rapid at −3). Also rapid FOE, as silver, quick, and for an area also WHO.",
    "attack": "Skill, with the place, shock, posture, size and maneuver; at range also distance, aim and shots. A hit"
    " is defended once, then the place and the damage are rolled. Everyone has punch, kick and grapple.",
    "success": "3d6 at or under the target. 3 and 4 always succeed, and 17 and 18 always fail. An attack or a check"
    " needs a target of at least 3.",
    "critical": "3 or 4, 5 at a target of 15 or more, 6 at 16 or more: a critical success. A critical hit allows no"
    " defense, and a 3 does the most damage. 18, 17 at 15 or less, or 10 over: a critical failure. The tables for"
    " what else happens are the GM's to look up.",
    "order": "By Speed, then DX, then who joined first; nothing is rolled. A turn is a second, and what a maneuver"
    " gives or costs lasts until that fighter's next turn.",
    "allout": "No defense until the next turn. determined is +4 to hit (+1 at range). In melee, strong is +2 damage or"
    " +1 a die, double is one more attack, and feint feints first. Where places are used, it closes in by half Move.",
    "moving": "Move and Attack. In melee −4, and the target is at most 9; at range −2 or the weapon's Bulk, with no"
    " aim. No parry or retreat until the next turn. Where places are used, it closes in by Move.",
    "defense": "Dodge anything. Parry melee, or a throw at −1; each further parry with a weapon is −4 (fencing −2), and"
    " bare hands are −3 against a swing. Block once, but not bullets. At the question, type dodge, parry, block or"
    " none, with retreat or drop. prefers makes it a standing choice.",
    "retreat": "Once a turn, from one foe in melee: +3 to dodge and +1 to parry or block (+3 for fencing, Boxing, Judo"
    " or Karate). Not while kneeling, stunned or grappled. Against a shot, drop is +3 to dodge, and one ends prone.",
    "posture": "Kneeling is −2 to attack in melee and −2 to defend; prone is −4 and −3. Either is −2 to be shot in the"
    " torso, the legs or at random. Getting up from prone takes two turns.",
    "feint": "The attack's skill against the foe's best of DX, shield and melee skills. What is left of the margin"
    " comes off that foe's defenses against the fighter's melee attacks next turn.",
    "aim": "Acc after one turn, Acc+1 after two, Acc+2 after three, to next turn's shot at that target. A defense roll"
    " spoils it, and so does injury unless a Will roll succeeds.",
    "range": "2 yards is 0, 3 is −1, 5 −2, 7 −3, 10 −4, 15 −5, 20 −6, and ten times as far is −6 more; between two"
    " steps, take the worse. From the half-damage range on, damage is halved.",
    "shots": "One roll for all: +1 from 5 shots, +2 from 9, +3 from 13, +4 from 17, +5 from 25, +6 from 50. One hits,"
    " and one more for each Rcl of margin. A dodge avoids one, and one more for each point of margin.",
    "places": "To hit: torso 0, arm or leg −2, groin or vitals −3, hand or foot −4, face or neck −5, skull −7, eye −9."
    " Only impaling, piercing and burning attacks can name the vitals or the eye. A random place costs nothing.",
    "damage": "The roll, less the place's DR, times a multiplier. On the torso: pi- ½, cut and pi+ 1½, imp and pi++ 2."
    " A limb takes at most ×1, but cut 1½. The vitals take ×3 from imp and piercing, the skull ×4 from all but tox.",
    "crippling": "One blow of more than HP/2 cripples a limb, HP/3 a hand or foot, HP/10 an eye. A limb loses no more"
    " than that. A crippled leg leaves one prone; a crippled arm cannot use what it holds. It lasts until HP are full,"
    " or the GM types not crippled.",
    "shock": "−1 for each point of injury since one's last turn, at most −4, to attacks, feints and checks of DX, IQ"
    " and skills. With 20 HP or more it takes HP/10 points for each −1. It never lowers a defense.",
    "knockdown": "Roll HT after a major wound (over HP/2, or crippling), or any shock to the head or vitals. A major"
    " wound is −5 in the face, vitals or groin, and −10 in the skull or eye. Failure: stunned and prone. By 5 or more:"
    " unconscious.",
    "stun": "The stunned can only wait, and then roll HT to recover. They defend at −4, also after recovering, until"
    " their next turn.",
    "reeling": "Below a third of HP, Move and Dodge are halved. Below a third of FP they are halved too.",
    "consciousness": "At 0 HP or less, roll HT at the start of each turn or pass out, at −1 for each full HP below 0."
    " With the option extras = drop, copies of a template simply drop at 0.",
    "death": "Roll HT at −HP, −2×HP, −3×HP and −4×HP; −5×HP kills. Failure by 1 or 2 is a mortal wound: dying, with a"
    " roll every 30 minutes until first aid succeeds.",
    "knockback": "A crushing blow, or a cut that DR stopped, pushes a yard for each full ST−2 of damage rolled. Roll"
    " DX, Acrobatics or Judo, at −1 a yard after the first, or fall.",
    "fatigue": "Each point lost below 0 is injury too. At 0 or less, roll Will each turn or fall unconscious; at −FP"
    " there is no roll. Ten minutes of rest give a point back.",
    "grapple": "The grappled are −4 to attack, −1 to dodge and −2 to parry and block, and cannot move. break is a"
    " contest of ST with the holder at +5. takedown is a contest of ST, DX or grappling skill, and the loser falls.",
    "fright": "Will, +2 with Combat Reflexes, plus Fearlessness, but never above 13. Failure marks afraid and gives the"
    " margin for the book's table. The Unfazeable do not roll.",
    "healing": "treat rolls First Aid or IQ−4, once until the patient is hurt again, and heals 1d at tech level 8. Each"
    " day that passes gives an HT roll for one hit point.",
    "traits": "These count: Combat Reflexes, High and Low Pain Threshold, Fit, Very Fit, Hard to Subdue, Hard to Kill,"
    " Extra Attack, Fearlessness, Unfazeable and Injury Tolerance; help book has more. Any other is only shown.",
    "book": "With the option book = full these count too: Regeneration, Vulnerability, Damage Reduction, Immunity and"
    " Resistant to poison, Fragile (Unnatural), Unkillable, Supernatural Durability, No Manipulators, No Legs, Trained"
    " by a Master, Weapon Master, Heroic Archer, Luck, Night Vision, Dark Vision and Infravision. A retreat moves a"
    " yard, kneeling and lying slow one down, and Fast-Draw speeds reloading.",
    "hands": "With the option hands, only what is in hand attacks, parries or blocks, and bare hands need a free one."
    " ready WEAPON takes the turn; draw WEAPON is free if Fast-Draw succeeds. At the question, parry WEAPON chooses.",
    "poison": "A follow-up comes after each hit. After a wound DR does not count; with no wound, tox and fat do not"
    " follow. A roll to resist avoids it, and ends its cycles. not poisoned ends them by hand.",
    "afflictions": "The victim rolls to resist, adding DR. Failure gives the effect, for a minute for each point. gets"
    " knows pain, severe pain, terrible pain, nauseated, coughing, drowsy, retching, blind, dazed, in agony, asleep,"
    " paralyzed, burning and surprised.",
    "areas": "One roll, at a target or at +4 on a spot. All who are caught may dodge, friends too, and damage is rolled"
    " once. A miss lands a yard off for each point. Where nobody is placed, also WHO names the others.",
    "explosions": "Whoever is struck takes it all; others within twice its dice in yards take it divided by 3 times"
    " their yards. Those who prefer drop may dodge to be a yard further off. Fragments attack at 15.",
    "effort": "1 FP each: mighty adds strong's damage, flurry is a rapid strike at half the penalty, and feverish at"
    " the question is +2 to one defense.",
    "maimed": "Maimed is crippled or mortally wounded.",
}
