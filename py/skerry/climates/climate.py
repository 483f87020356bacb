"""All that differs from one climate to the next, in one record."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

NEVER = -9  # a moisture that no ground falls to


class Weather(NamedTuple):
    """What a climate does to the ground. Each number but `wind` multiplies its process."""

    rain: float
    wind: int  # 1 from the west, -1 from the east
    gullies: float
    ice: float
    crags: float
    dunes: float
    fans: float


class Tongue(NamedTuple):
    """A word is a head and a tail. A form makes it a name, such as "Loch {}"."""

    heads: str
    tails: str
    forms: dict[str, tuple[str, ...]]  # by kind; a town's name stands alone


class BiomeLimits(NamedTuple):
    snow_line_m: float  # at the recipe's relief
    tree_line_m: float  # likewise
    forest_moisture: float  # wetter ground is forest
    grass_moisture: float  # drier ground is heath or scrub
    desert_moisture: float  # and drier still is sand
    bare_slope: float  # above which soil cannot cling


class Trees(NamedTuple):
    """The models of the 3D scene."""

    low: str
    high: str
    mixed_at_m: float  # above the sea
    tallest_m: float


class MapColours(NamedTuple):
    """In sRGB, as hexadecimal."""

    land: str  # for each biome but water
    fresh: str
    sea: str  # from the shore to the deep


class Soils(NamedTuple):
    """The ground at eye level. Colours are in sRGB, as hexadecimal."""

    earth: str
    blades: str  # of grass, in equal shares
    flowers: str
    litter: str  # under trees
    litter_m: tuple[float, float]  # the length and width of a fallen leaf
    scrub: str  # the bushes of a heath
    lichen: str
    growth: float  # from 0 on bare earth to 1 in a closed sward
    shingle: float  # from 0 on a beach of fine sand to 1 on one of pebbles
    bedding: float  # from 0 in massive rock to 1 in rock that lies in coloured beds


class Atmosphere(NamedTuple):
    """Colours are in sRGB, as hexadecimal. Energies multiply them in linear light."""

    zenith: str
    horizon: str  # and of the haze
    sun: str
    ambient: str
    sun_energy: float
    ambient_energy: float
    sun_elevation_deg: float
    visibility_m: float  # haze hides 63% of what lies so far off
    clouds: float  # from 0 in a clear sky to 1


class AtlasStyle(NamedTuple):
    open_ground: tuple[int, int, int]  # in sRGB
    low_tree: str  # the symbols
    high_tree: str
    has_dunes: bool = False


class HouseStyle(NamedTuple):
    """Colours are in sRGB, as hexadecimal. A building takes any one of several."""

    roof: Literal["gable", "hip", "flat"]
    pitch: float  # the roof's rise for each metre across. It sets a building's height
    eaves_m: float
    walls: str
    roofs: str
    trim: str  # of windows
    doors: str
    stone: str  # of footings, halls and landmarks
    hedge: str
    yards: str  # the ground between houses
    crops: str  # grain, pasture, greens and fallow
    wall_surfaces: str  # for each of those colours in turn: plaster, boards or stone
    roof_surfaces: str  # likewise: slate, tile, thatch, leaves or plaster
    hedge_surface: str  # leaves or stone
    has_chimneys: bool = False
    has_porches: bool = False


class LuantiBlocks(NamedTuple):
    trees: tuple[str, ...]  # the schematics of Minetest Game
    surfaces: dict[str, str]  # by biome, where they differ from the usual: top, soil and a tuft
    house: str  # its walls, its corners, its roof, which must have stairs too, and its stone


@dataclass(frozen=True, kw_only=True, eq=False)
class Climate:
    """Heights follow from `weather`, and links rename places by the words of `tongue`.

    So those two never change once they are released, nor does the pitch of roofs.
    The rest may be tuned.
    """

    name: str
    weather: Weather
    tongue: Tongue
    biomes: BiomeLimits
    true_lines_m: tuple[float, float]  # of snow and of trees, on land at true scale
    trees: Trees
    colours: MapColours
    soils: Soils
    atmosphere: Atmosphere
    houses: HouseStyle
    atlas: AtlasStyle
    luanti: LuantiBlocks
