"""A finished world."""

import hashlib
from dataclasses import dataclass, field

import numpy as np

from skerry.quantum.portable import Floats
from skerry.recipe import Recipe


@dataclass(frozen=True, eq=False)
class World:
    """What a recipe makes.

    `heights[y, x]` runs from 0 to 1, with row 0 to the north. `source` says where the circuits'
    outcomes came from: "exact", "sampled", "simulated device" or "hardware". The natural presets
    also give `water`, each cell's cover of river or lake from 0 to 1, and `stages`, coarse heights
    after the "qubit" and "tartan" steps.
    """

    recipe: Recipe
    heights: Floats = field(repr=False)
    sea_level: float
    source: str = "exact"
    water: Floats | None = field(default=None, repr=False)
    stages: dict[str, Floats] = field(default_factory=dict, repr=False)

    @property
    def fingerprint(self) -> str:
        """Sixteen hex digits of the SHA-256 of the 16-bit heights: the same on every machine."""
        hashed = hashlib.sha256()
        for row in self.heights:
            hashed.update(np.rint(row * 65535).astype("<u2").tobytes())
        return hashed.hexdigest()[:16]

    def _repr_png_(self) -> bytes:
        """Notebooks show a world as its picture."""
        from skerry.export import export

        return export(self, "picture", "world.png").files["world.png"]
