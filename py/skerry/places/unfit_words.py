"""Words that a climate's tongue can make, and that no place should have.

Links rename places by their names, so the pattern never changes. A word that turns out to be rude
is added to `REPLACEMENTS`, which shifts no other.
"""

import re

# Words that are left out: the hard to say, and some rude stems.
AWKWARD = re.compile(
    r"[^aeiouy]{4}|[aeiouy]{3}|(.)\1\1|(...)\2|aa|ii|uu|yy|hh|kk[^aeiou]|ww|"
    r"ass|anal|anus|cum|fag|kak|nazi|nig|rape|shit|slut|tit|turd|kike|paki|homo|puta"
)

# Rude or slighting words, each with one that no tongue can make.
# fmt: off
REPLACEMENTS = {
    # Temperate
    "Aldick": "Aldwyn", "Ardick": "Ardwyn", "Arsay": "Arvoe", "Arsey": "Arlyn", "Bender": "Benlyn",
    "Colon": "Colwyn", "Edick": "Edlyn", "Farton": "Farwyn", "Farty": "Farvoe", "Gora": "Gorlyn",
    "Mongill": "Monlyn", "Moron": "Morwyn", "Organ": "Orwyn", "Peney": "Penvoe", "Penie": "Penlyn",
    "Penin": "Penwyn", "Penish": "Penmoor", "Tardan": "Tarlyn", "Tarden": "Tarwyn",
    "Tarder": "Tarvoe",
    # Tropical
    "Fokai": "Fomiro", "Fokane": "Fotavi", "Fokea": "Fonalo", "Fokena": "Fomele",
    "Homara": "Hokavi", "Horea": "Hovelo", "Horiki": "Honalo", "Hurea": "Humele",
    "Kokane": "Kotavi", "Mamara": "Matavi", "Pelele": "Petavi", "Penea": "Pemiro",
    "Peniu": "Penalo", "Pepeka": "Pemele", "Pukea": "Pumele", "Pukena": "Punalo", "Putea": "Pumiro",
    "Putoa": "Puvelo", "Putonga": "Puhalo", "Urea": "Umele",
    # Arid
    "Abid": "Abeth", "Abida": "Abesa", "Afok": "Afeth", "Afuk": "Afesa", "Alah": "Aleth",
    "Ashat": "Asheth", "Ashata": "Ashesa", "Demon": "Demesa", "Hamama": "Hamesa",
    "Hamash": "Hamran", "Haram": "Hareth", "Harem": "Haresa", "Isis": "Iseth", "Najiz": "Najeth",
    "Rabid": "Rabesa", "Ramera": "Ramesa", "Tabon": "Tabeth", "Uren": "Ureza", "Urin": "Urzan",
    "Urina": "Urzana", "Zabak": "Zabeth", "Zabi": "Zabesa", "Zabik": "Zabran", "Zamel": "Zamesa",
    # Arctic
    "Boring": "Borsti", "Fallo": "Falsti", "Galbak": "Galsti", "Horen": "Horvin",
    "Horer": "Horgrim", "Horey": "Hordun", "Horing": "Horvoss", "Loda": "Lodsti", "Oral": "Orsti",
    "Snotind": "Snovin", "Snotoft": "Snovoss", "Snotun": "Snodun",
}
# fmt: on
