"""All that decides one island, apart from its circuits' outcomes."""

from dataclasses import dataclass

from skerry.climates.climate import Weather
from skerry.generators.landscape.bedrock import Bedrock
from skerry.generators.landscape.kinds import IslandKind
from skerry.ground.scale import Scale
from skerry.portable.lattice import Square


@dataclass(frozen=True)
class Conditions:
    kind: IslandKind
    scale: Scale
    frame: Square  # where the island lies, in coarse cells
    bedrock: Bedrock
    wind_degrees: float  # where it blows from, clockwise from north
    weather: Weather
    ruggedness: float  # these two are the settings, from 0 to 1
    erosion: float
    sea_rise_m: float  # by which the sea stands above its standard level
    has_neighbours: bool  # as in the ocean
    deepest_cut_m: float | None = None  # for a user's own heightmap

    @property
    def excess_ruggedness(self) -> float:
        """0 up to the usual ruggedness, and 1 at the top of the slider, where there are spires."""
        return max(2 * self.ruggedness - 1, 0)
