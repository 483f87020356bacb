"""The natural presets: a qubit gives the landform, the tartan roughens it and water erodes it."""

from skerry.terrain.natural.landforms import LANDFORM_SIDE, landform
from skerry.terrain.natural.presets import CHARACTERS, Controls
from skerry.terrain.natural.shaping import Terrain, shape

PRESETS = tuple(CHARACTERS)

__all__ = ["LANDFORM_SIDE", "PRESETS", "Controls", "Terrain", "landform", "shape"]
