"""The other spellings of Fusion's words: Danish, and English for the attributes."""

TRAITS = {
    "strength": "STY",
    "styrke": "STY",
    "agility": "SMI",
    "smidighed": "SMI",
    "coordination": "KOO",
    "koordination": "KOO",
    "endurance": "UDH",
    "udholdenhed": "UDH",
    "nærkamp": "melee",
    "missilvåben": "missile",
    "idræt": "athletics",
    "videnskab": "science",
    "vildmarksliv": "survival",
    "medicin": "medicine",
    "førstehjælp": "first aid",
}
SHORT_PARTS = {"rl": "right_leg", "ll": "left_leg", "ra": "right_arm", "la": "left_arm", "hd": "head", "to": "torso"}
PART_WORDS = {
    **SHORT_PARTS,
    "højre ben": "right_leg",
    "venstre ben": "left_leg",
    "højre arm": "right_arm",
    "venstre arm": "left_arm",
    "hoved": "head",
    "krop": "torso",
}
FATE_WORDS = {"god": "good", "dårlig": "bad", "gode træk": "good_traits", "dårlige træk": "bad_traits"}
GEAR_KEYS = {"våben": "weapons", "weapon": "weapons", "rustning": "armor", "beskyttelse": "armor"}
SHEET_KEYS = {
    **GEAR_KEYS,
    "specialer": "specialties",
    "speciale": "specialties",
    "specialty": "specialties",
    "kampkunst": "martial_arts",
    "martial art": "martial_arts",
    "skæbne": "fate",
    "venstrehåndet": "left_handed",
}
ITEM_KEYS = {
    "navn": "name",
    "speciale": "specialty",
    "skade": "damage",
    "afstand": "range",
    "klods hold": "point_blank",
    "skud": "shots",
    "magasin": "magazine",
    "styrkekrav": "strength",
    "terninger": "dice",
    "lettere": "easier",
}
WEAPON_KINDS = {"nærkamp": "melee", "skydevåben": "firearm", "kastevåben": "thrown"}
