"""The browser's measure of a world: metres at life size, from the middle of the recipe's tile.

x runs east, y up from the sea and z south. A map that is a model is enlarged to life size.
"""

from math import ceil, degrees, log10, radians
from typing import NamedTuple, TypedDict

from skerry.app.island.tiling import HOME, Box, Tiling
from skerry.places.units import life_size
from skerry.settings.camera import FARTHEST
from skerry.settings.standpoint import HIGHEST_M, Standpoint
from skerry.window import Window

LINK_PRECISION_M = 0.05


class Pose(TypedDict):
    """A standpoint as site/ui/terrain/walker.js has it. Angles are radians."""

    x: float
    z: float
    facing: float
    tilt: float
    height: float


class Frame(NamedTuple):
    tiling: Tiling
    span_m: float  # of the recipe's tile

    @classmethod
    def of(cls, window: Window) -> "Frame":
        """`window` is the recipe's tile."""
        life = life_size(window.ground.scale, window.recipe)
        return cls(Tiling.of(window.recipe), window.width / life)

    def in_metres(self, box: Box) -> Box:
        left, top = (at - middle for at, middle in zip(box[:2], HOME.middle, strict=True))
        return Box(left * self.span_m, top * self.span_m, box.side * self.span_m)

    def on_map(self, x: float, z: float) -> tuple[float, float]:
        return x / self.span_m + 0.5, z / self.span_m + 0.5

    def pose_at(self, place: Standpoint) -> Pose:
        x, z, _ = self.in_metres(Box(place.x, place.y, 0))
        facing, tilt = radians(place.facing), radians(place.tilt)
        return Pose(x=x, z=z, facing=facing, tilt=tilt, height=place.height_m)

    def standpoint_at(self, pose: Pose) -> Standpoint:
        """With no more digits than matter, and within what a link may hold."""
        digits = ceil(log10(self.span_m / LINK_PRECISION_M))
        x, y = (
            round(min(max(at, -FARTHEST), FARTHEST), digits)
            for at in self.on_map(pose["x"], pose["z"])
        )
        facing, tilt = round(degrees(pose["facing"])) % 360, round(degrees(pose["tilt"]))
        return Standpoint(x, y, facing, tilt, min(round(pose["height"]), HIGHEST_M))
