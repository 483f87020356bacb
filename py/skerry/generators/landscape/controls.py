"""All that decides one island, apart from its circuits' outcomes."""

from dataclasses import dataclass

from skerry.generators.landscape.climates import Climate
from skerry.generators.landscape.presets import Kind


@dataclass(frozen=True)
class Controls:
    kind: Kind
    climate: Climate
    ruggedness: float
    erosion: float
    flood: float  # metres by which the sea stands above its standard level
    has_neighbours: bool  # as in the ocean
    deepest_cut: float | None = None  # for a user's own heightmap

    @property
    def wildness(self) -> float:
        """0 up to the usual ruggedness, and 1 at the top of the slider, where there are spires."""
        return max(2 * self.ruggedness - 1, 0)

    @property
    def steepest(self) -> float:
        """The slope at which hillsides slide."""
        return self.kind.steepest * (
            0.7 + 0.6 * self.ruggedness + 1.6 * self.wildness * self.wildness
        )
