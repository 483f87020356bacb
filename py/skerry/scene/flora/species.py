"""What grows in each climate, how it looks, and where."""

from typing import Literal, NamedTuple

from skerry.scene.flora.foliage import Blades, Foliage, Frond, Leaves, Needles
from skerry.scene.flora.rocks import Rock
from skerry.scene.flora.shapes import Cactus, Crown, Plant, Rosette, Spire
from skerry.scene.flora.skins import Skin


class Species(NamedTuple):
    shape: Plant
    foliage: Foliage
    bark: Skin
    # How common it is among the trees of low and of high ground, and of the undergrowth of a wood.
    low: float = 0
    high: float = 0
    under: float = 0
    in_open: float = 0  # and among what grows outside the woods
    stature: float = 1  # as a tree, a share of the height that the scatter gives it
    young_m: tuple[float, float] = (3, 7)  # its heights as undergrowth, or in the open

    @property
    def is_tree(self) -> bool:
        return self.low + self.high > 0


class Herb(NamedTuple):
    foliage: Foliage
    height_m: float
    per_m2: dict[str, float]  # where the ground is all of one biome
    patchiness: float = 0  # from 0 if it grows evenly, to 1 if only in drifts
    shape: Rosette | None = None  # with none, it is three leaning cards


class Vegetation(NamedTuple):
    """The atlas has room for eight species, with six foliages and three barks among them."""

    species: dict[str, Species]
    herbs: dict[str, Herb]
    rocks: dict[Literal["boulder", "outcrop"], Rock]
    stone: Skin
    undergrowth: dict[str, float]  # the chance for a cell that is all of one biome
    upland_m: float  # on an island, where the trees of high ground take over


BROWN, BIRCH_BARK = Skin("furrows", "97836a", "5a4c3a"), Skin("flecks", "dedad0", "3a3630")
RINGED = Skin("rings", "a39378", "6a5a46")
GREY, RIBBED = Skin("furrows", "a8a08c", "7c7664"), Skin("ribs", "7f9c5e", "48663e")

OAK = Leaves("5f8a36 7fa442 a0ba54", 16, 10, 460)
BIRCH = Leaves("6f9a3c 8fb24a a8c05a", 12, 8, 640)
SPRUCE = Needles("3e6a3e 548248 68924e")
PINE = Leaves("466c42 5a804a 729454", 19, 2.4, 1900)
GORSE = Leaves("44682e 5e8038", 13, 4, 1300, blossom="e0b828 f2d648")
FERN = Frond("64943c 8ab44c", 19, 8, (0.6, 1.0, 0.85, 0.6, 0.35, 0.08))
PALM = Frond("5a9234 78aa40 9cba4c", 30, 6.5)
GLOSSY = Leaves("467e38 64983e 8ab24c", 24, 11, 340)
FLAME = Leaves("4a8c34 70aa40", 13, 7, 760, blossom="d8482a f07838")
BANANA = Frond("5c9c38 72ae42", 34, 17, (0.5, 0.92, 1.0, 1.0, 0.85, 0.4))
THORN = Leaves("66803c 7f9648 98a656", 9, 4.5, 1500)
DATE = Frond("5c8044 76944e 8ca058", 40, 4.6)
SAGE = Leaves("7e8c62 9aa478 b0b48a", 12, 4, 800)
FIR = Needles("3a6046 4c744e 608458")
SNOWY = FIR._replace(is_snowy=True)
GOLDEN = Leaves("8fa040 bab048 d2b446", 12, 8, 560)

BUSH = Crown(0, -0.3, 0.66, lobes=9, cards=7, card=0.52)
FRONDS = Rosette(0, 0, 1.25, fronds=7, lowest=0.13)
SHRUB_M = (1.1, 2.6)
BOULDER, OUTCROP = 0.42, 0.66  # their heights. A collider knows a model by its name alone

TEMPERATE = Vegetation(
    {
        "oak": Species(Crown(0.028, 0.32, 0.45, 16, 10, fork=0.24), OAK, BROWN, 1, 0.05, 0.1),
        "beech": Species(
            Crown(0.019, 0.38, 0.31, card=0.17, fork=0.34), OAK, GREY, 0.9, 0.1, 0.5, stature=1.35
        ),
        "birch": Species(
            Crown(0.011, 0.32, 0.23, 13, 8, 0.16, fork=0.3), BIRCH, BIRCH_BARK, 0.6, 0.4, 0.8, 0.1
        ),
        "spruce": Species(Spire(0.015, 0.2, 0.25), SPRUCE, BROWN, 0.08, 1.2, 0.25, stature=1.3),
        "pine": Species(
            Crown(0.017, 0.52, 0.27, 11, 11, 0.17, 0.45, 0.48), PINE, BROWN, 0.08, 0.7, stature=1.2
        ),
        "hazel": Species(BUSH, OAK, BROWN, under=0.9, in_open=0.5, young_m=(1, 2.2)),
        "gorse": Species(BUSH, GORSE, BROWN, in_open=1, young_m=(0.8, 1.7)),
    },
    {
        "grass": Herb(
            Blades("6c9040 8cac52 a4b862"), 0.42, {"grass": 2.4, "forest": 0.3, "heath": 0.6}
        ),
        "flowers": Herb(
            Blades("648a3e 86a64e", 26, 2.6, "ffffff ffffff f4d43c ffffff f4d43c 9a8ae0 d8483c"),
            0.5,
            {"grass": 0.55, "forest": 0.04},
            0.9,
        ),
        "heather": Herb(
            Blades("5c5a3a 66703e", 34, 2.4, buds="5c7040 7c7458 a070a0 b884b8"),
            0.45,
            {"heath": 1.5},
            0.5,
        ),
        "fern": Herb(FERN, 0.7, {"forest": 0.6, "heath": 0.04}, 0.8, FRONDS),
    },
    {"boulder": Rock(BOULDER, 0.85, top=(0.8, 0.95, 0.62)), "outcrop": Rock(OUTCROP, 0.62, 0.3)},
    Skin("lichen", "9a9a94", "b4b89c"),
    {"forest": 0.55, "heath": 0.07, "grass": 0.02},
    70,
)

TROPICAL = Vegetation(
    {
        "coconut": Species(
            Rosette(0.014, 0.82, 0.38, 22, 0.11), PALM, RINGED, 1, 0.04, 0.1, 0.1, 0.8
        ),
        "palm": Species(
            Rosette(0.019, 0.75, 0.45, lean=0.04), PALM, RINGED, 0.7, 0.12, 0.5, stature=0.6
        ),
        "kapok": Species(
            Crown(0.024, 0.58, 0.46, 15, 10, 0.2, 0.55, 0.48), GLOSSY, GREY, 0.03, 0.5, stature=1.3
        ),
        "fig": Species(Crown(0.03, 0.38, 0.47, 16, 10), GLOSSY, BROWN, 0.15, 1.2, 0.4, stature=0.9),
        "flame tree": Species(
            Crown(0.024, 0.42, 0.5, 14, 10, 0.23, 0.35), FLAME, GREY, 0.05, 0.16, stature=0.7
        ),
        "banana": Species(
            Rosette(0.03, 0.42, 0.72, 10, 0.03, 0.17, 0.08),
            BANANA,
            RINGED,
            under=1,
            in_open=0.3,
            young_m=(2.4, 4.4),
        ),
        "bush": Species(BUSH, GLOSSY, BROWN, under=1.2, in_open=1, young_m=SHRUB_M),
        "hibiscus": Species(BUSH, FLAME, BROWN, under=0.15, in_open=0.4, young_m=SHRUB_M),
    },
    {
        "grass": Herb(
            Blades("649a38 84b448 a2c25a", 42, 4), 0.55, {"grass": 2.2, "forest": 0.3, "heath": 0.6}
        ),
        "flowers": Herb(
            Blades("549036 78aa44", 24, 4, "f05038 ffb030 f070b0 ffffff f05038"),
            0.6,
            {"grass": 0.35, "forest": 0.05},
            0.9,
        ),
        "dry grass": Herb(
            Blades("a0a450 c4bc6c", 40, 2.6), 0.75, {"heath": 1.5, "sand": 0.02}, 0.4
        ),
        "fern": Herb(PALM, 0.9, {"forest": 0.5}, 0.6, FRONDS),
    },
    {"boulder": Rock(BOULDER, 0.85, top=(0.7, 0.95, 0.5)), "outcrop": Rock(OUTCROP, 0.7, 0.15)},
    Skin("lichen", "7e766a", "8a9668"),
    {"forest": 0.75, "heath": 0.06, "grass": 0.04},
    22,
)

ARID = Vegetation(
    {
        "date palm": Species(
            Rosette(0.026, 0.76, 0.38, 26, 0.03, 0.17), DATE, RINGED, 1, 0.1, 0.4, stature=1.3
        ),
        "leaning palm": Species(
            Rosette(0.022, 0.8, 0.34, 22, 0.1, 0.17), DATE, RINGED, 0.6, 0.05, stature=1.5
        ),
        "acacia": Species(
            Crown(0.028, 0.68, 0.66, 15, 9, 0.3, 0.75, 0.24), THORN, BROWN, 0.15, 1, 0.3, 0.08
        ),
        "olive": Species(
            Crown(0.045, 0.28, 0.5, 12, 10, 0.28, fork=0.18),
            SAGE,
            BROWN,
            0.15,
            0.5,
            0.4,
            stature=0.7,
        ),
        "cactus": Species(Cactus(0.055), SAGE, RIBBED, in_open=0.35, young_m=(2.2, 5)),
        "thorn bush": Species(BUSH, THORN, BROWN, under=1, in_open=0.6, young_m=(0.9, 2)),
        "sagebrush": Species(BUSH, SAGE, BROWN, under=0.4, in_open=1.2, young_m=(0.6, 1.3)),
    },
    {
        "grass": Herb(Blades("84964c a4a860 bcb470"), 0.4, {"grass": 1.6, "forest": 1.1}, 0.2),
        "flowers": Herb(
            Blades("84925a a0a468", 18, 2.4, "f4a030 f4d43c f4a030 d870b0"),
            0.36,
            {"grass": 0.3, "heath": 0.04},
            0.9,
        ),
        "dry grass": Herb(
            Blades("b8a268 dcc88c", 44, 2.2), 0.5, {"heath": 0.5, "grass": 0.5, "sand": 0.03}, 0.6
        ),
        "aloe": Herb(
            Blades("6c8c68 8ca67c", 13, 13), 0.5, {"heath": 0.03, "sand": 0.003, "rock": 0.01}, 0.5
        ),
    },
    {"boulder": Rock(BOULDER, 0.85), "outcrop": Rock(OUTCROP, 0.7, 0.08)},
    Skin("lichen", "b08c6c", "cbab86"),
    {"forest": 0.6, "heath": 0.1, "grass": 0.08, "sand": 0.012},
    12,
)

ARCTIC = Vegetation(
    {
        "fir": Species(Spire(0.018, 0.16, 0.25), FIR, BROWN, 1, 0.3, 1, 0.1, 1.3, (1.6, 4.5)),
        "snowy fir": Species(
            Spire(0.018, 0.18, 0.26, droop=0.6), SNOWY, BROWN, 0.3, 1.2, 0.4, 0.1, 1.3, (1.6, 4.5)
        ),
        "black spruce": Species(
            Spire(0.013, 0.2, 0.15, 90, 0.7), FIR, BROWN, 0.6, 0.4, 0.3, stature=1.5
        ),
        "mountain birch": Species(
            Crown(0.02, 0.26, 0.34, 10, 8, 0.25),
            GOLDEN,
            BIRCH_BARK,
            0.4,
            0.1,
            0.5,
            0.08,
            0.8,
            (2, 4),
        ),
        "juniper": Species(BUSH, PINE, BROWN, under=0.8, in_open=1, young_m=(0.6, 1.3)),
        "willow": Species(BUSH, GOLDEN, BROWN, under=0.4, in_open=0.7, young_m=(0.5, 1.2)),
    },
    {
        "grass": Herb(
            Blades("74844e 949c62 b0aa74"), 0.3, {"grass": 1.8, "forest": 0.9, "heath": 0.5}, 0.2
        ),
        "cotton grass": Herb(
            Blades("7c8850 9a9a60", 16, 2.2, "ffffff " * 6),
            0.38,
            {"grass": 0.5, "heath": 0.08},
            0.9,
        ),
        "bearberry": Herb(
            Blades("54483a 605c3c", 30, 2.4, buds="5a6c40 86683c a84c34"),
            0.24,
            {"heath": 1.1, "forest": 0.5},
            0.6,
        ),
        "sedge": Herb(
            Blades("a89868 c8b888", 30, 2.2), 0.42, {"heath": 0.25, "sand": 0.03, "snow": 0.01}, 0.6
        ),
    },
    {"boulder": Rock(BOULDER, 0.85), "outcrop": Rock(OUTCROP, 0.6, 0.4)},
    Skin("lichen", "808488", "b0b494"),
    {"forest": 0.7, "heath": 0.04, "grass": 0.05},
    45,
)

VEGETATIONS = {"temperate": TEMPERATE, "tropical": TROPICAL, "arid": ARID, "arctic": ARCTIC}
