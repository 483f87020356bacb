"""The size that a ground is shaped for."""

from typing import NamedTuple


class Scale(NamedTuple):
    """Another `width` or `relief` stretches the ground, and moves none of its places."""

    width_m: float
    relief_m: float
    cells: int  # across the coarse grid, on which a landscape's valleys and rivers are settled
    is_true: bool = False  # or else it is an island, which is a model: its snow lies at 400 m

    @property
    def cell_m(self) -> float:
        return self.width_m / self.cells

    @property
    def wider(self) -> float:
        """How many times wider it is than an island's map."""
        return self.width_m / ISLAND_SCALE.width_m

    @property
    def higher(self) -> float:
        return self.relief_m / ISLAND_SCALE.relief_m


ISLAND_SCALE = Scale(width_m=4000, relief_m=600, cells=256)
