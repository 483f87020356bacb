"""An elevation file of the user's own, with what it says of its size."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from skerry.ground.scale import ISLAND_SCALE
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field

DATUM = 0.25  # the height at which 0 m lies, which is the usual sea level
WIDTHS_M = (50, 1_000_000)  # of the maps that can be true to scale
RELIEF_STEP_M = 100


@dataclass(frozen=True, eq=False)
class Elevations:
    metres: Field  # [y, x], with row 0 to the north, and its voids filled from their edges
    is_void: NDArray[np.bool_]
    is_outside: NDArray[np.bool_]  # the voids that are no mere holes, and so have no land
    cell_m: tuple[float, float] | None = None  # east to west, and north to south

    @cached_property
    def span_m(self) -> tuple[float, float]:
        return float(self.metres.min()), float(self.metres.max())

    @property
    def sides_m(self) -> tuple[float, float] | None:
        """Between the middles of its outer cells: east to west, and north to south."""
        rows, columns = self.metres.shape
        return self.cell_m and ((columns - 1) * self.cell_m[0], (rows - 1) * self.cell_m[1])

    @property
    def measures(self) -> dict[str, float]:
        """The settings at which a world has the file's own metres."""
        low, high = self.span_m
        needed = max(high / (1 - DATUM), -low / DATUM, ISLAND_SCALE.relief_m)
        measures = {"relief": float(RELIEF_STEP_M * ceil(needed / RELIEF_STEP_M))}
        if self.sides_m:
            measures["width"] = float(np.clip(float(f"{max(self.sides_m):.4g}"), *WIDTHS_M))
        return measures


Base: TypeAlias = Floats | Elevations  # the first has heights from 0 to 1
