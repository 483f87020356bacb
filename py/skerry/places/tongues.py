"""The parts that names are made of, in an invented tongue for each climate.

Links rename places by these names, so the tables and their order never change. A word that turns
out to be rude is added to `REPLACEMENTS`, which shifts no other.
"""

import re
from typing import NamedTuple


class Tongue(NamedTuple):
    """A word is a head and a tail. A form makes it a name, such as "Loch {}"."""

    heads: str
    tails: str
    forms: dict[str, tuple[str, ...]]  # by kind; a town's name stands alone


# Words that are left out: the hard to say, and some rude stems.
AWKWARD = re.compile(
    r"[^aeiouy]{4}|[aeiouy]{3}|(.)\1\1|(...)\2|aa|ii|uu|yy|hh|kk[^aeiou]|ww|"
    r"ass|anal|anus|cum|fag|kak|nazi|nig|rape|shit|slut|tit|turd|kike|paki|homo|puta"
)

# fmt: off
TONGUES = {
    "temperate": Tongue(
        "aber ach ald ar ard auch bal ban bar ben bor brae bran bro cair cal cam car clo col cor "
        "crai crom cul dal dar don dor dru dun ed el er esk fal far fen fin for gair gal gar gil "
        "glas gor hal har hol inch inver is kel ken kil kin kir lag lan len lin lor mal mar mel "
        "mon mor mul nor or pen pol ran ren ros ru sal sel stra tar tor tul ul var",
        "a ach aig an ane ay bay beg berry bost by cairn carn combe dale dan den der dour dra "
        "drum ell en ey ford gan garry gask gill gour ham haven ick ie in ish kirk lair lan land "
        "leith ley lin loch low mere mond mont more na nan ness nish nock och on ra ran ray rick "
        "rie ross ry say sey shaw side stead ster ton ty vaig van vie wall way well wick worth",
        {"coast": ("{}",), "harbour": ("Port {}", "{} Haven", "{} Quay"),
         "peak": ("Ben {}", "{} Fell", "Carn {}"), "river": ("River {}", "{} Water"),
         "lake": ("Loch {}",)}),
    "tropical": Tongue(
        "a ahu ai ala ama ana ao apa ara ata ava e eva fa fai fana fare fe fo ha hai hala hana he "
        "hi hina hiva ho hono hu i ika ila ka kai kala kau ke ki ko kona ku la lau le li lo lu ma "
        "mai mana mau me mi mo moa mu na nai ne ni no nu o ola pa pai pe po pu ra rai re ro ru "
        "ta tai te to tu u va vai ve wa wai",
        "hana hea hine hiva hoa hua kai kane kea kena koa kolo kura lana lani lau lea lei lele "
        "lia loa lolo lua luna mai malu mana mea mino moa moku motu mua nalu nani nea niu noa nua "
        "nui pali pea peka piri poa puna rama rangi rau rea riki roa rua runa tahi tane tapu tea "
        "tiri toa tonga tua vai vaka vea vero vila wai wela wena hiki faro fiti kiri mara nuku",
        {"coast": ("{}",), "harbour": ("{} Cove", "{} Landing", "{} Bay"),
         "peak": ("Mount {}", "Mauna {}"), "river": ("Vai {}", "{} River"),
         "lake": ("Lake {}",)}),
    "arid": Tongue(
        "ab ad af ak al am an aq ar ash az bad bah bal bar bas dah dam dar dem dur es fah far fez "
        "gad gar ghaz had hal ham har haz id im is iz jab jal jam jar kad kal kar kas kem khal kir "
        "mad mah mal mar mas maz mer mir mun nab nad naj nar naz om qad qal qar rab rah ram ras "
        "sab sah sal sam shar sir tab tal tam taz ur yas zab zah zam zar",
        "a aba abad ad ada af ah ail aim aj ak akh al ala am ama an ana and ani aq ar ara ari "
        "ash at ata av az aza eb ed eh ek el em en era esh et ez i ib id ida if ik il ila im ima "
        "in ina iq ir ira is ish it iya iz od ok on or oum our ub ud uf uk ul um un una ur ura ush",
        {"coast": ("{}",), "harbour": ("Marsa {}", "Port {}"),
         "peak": ("Jebel {}", "Tel {}"), "river": ("Wadi {}", "Nahr {}"),
         "lake": ("Birkat {}",)}),
    "arctic": Tongue(
        "al arn ask aur bal ber bir bjar bor bre brim dal dran dyr eid ein eld fal fin fjar fla "
        "fro gal gar gei gran grim gul haf hal har hel her hol hor hval hvi is jar jor kal kar ket "
        "kol kval lan lin lod lun mar mel mor myr nar nor od or ram rav rei ron sal san sel sig "
        "skal skar sno sol stor sval tor trom ul val var vin",
        "a ager al and anger ar bak berg bo borg botn bu by dal dis eid en er ey fell fors foss "
        "gard gil grend haug havn heim hella hof holm holt hus ing kil kirk land li lo lund mark "
        "mo mork myr na nes nor os rak ren rik rod rud run sand sel set skar sker stad stein "
        "strand sund tind toft tun um und ur va vag val vang var vatn ver vik voll voy ya holt",
        {"coast": ("{}",), "harbour": ("{} Havn", "{} Sound"),
         "peak": ("{} Tind", "{} Horn", "{} Fjell"), "river": ("{} Elv",),
         "lake": ("{} Vatn",)}),
}

# Rude or slighting words, each with one that no tongue can make.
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
