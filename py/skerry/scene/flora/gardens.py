"""Shrubs against the walls of houses, and a tree in some of their yards."""

import numpy as np

from skerry.places.features import Feature
from skerry.places.townscape import boxes
from skerry.places.townscape.clearing import is_within
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import draws
from skerry.scene import bare
from skerry.window import Window

# Each place as shares of a house's half sides, then metres further along and further back.
SHRUB_PLACES = np.array(
    [(1, -1, 1.1, 0.3), (-1, -1, -1.1, 0.8), (1, 0.4, 1.2, 0), (-0.5, 1, 0, 1.2)]
)
TREE_PLACES = np.array([(0.6, 1, 0, 5.5), (-1, 0, -5.5, 0), (1, -0.5, 5, 0)])
SHRUB_SHARE, TREE_SHARE = 0.5, 0.3  # of those places
SHRUB_ROOM_M, TREE_ROOM_M = 0.9, 3.4
SHRUB_M, TREE_M = (0.8, 1.5), (6.0, 10.0)  # their heights


def gardens(window: Window, structures: list[Feature]) -> tuple[Floats, Floats]:
    """Trees and shrubs in the window, as rows of x, y, a house's floor, and height at life size."""
    houses = [each for each in structures if each["properties"]["kind"] == "building"]
    if not houses:
        return np.empty((0, 4)), np.empty((0, 4))
    life, plots = life_size(window.ground.scale, window.recipe), bare.footprints(houses)
    floors = np.array([[each["properties"]["floor"]] for each in houses])
    lucks = np.array(
        [draws(window.recipe.seed, f"garden {x:.2f} {y:.2f}") for x, y in plots[:, :2].tolist()]
    )
    taken = bare.taken(structures, window)

    def planted(
        places: Floats, luck: Floats, share: float, room_m: float, heights_m: tuple[float, float]
    ) -> Floats:
        along = plots[:, None, 2:4]
        points = boxes.points_of(plots, places[:, :2])
        points += life * (places[:, 2:3] * along + places[:, 3:] * boxes.left_of(along))
        heights = heights_m[0] + (heights_m[1] - heights_m[0]) * luck / share
        things = np.dstack([points, np.broadcast_to(floors, luck.shape), heights])[luck < share]
        east, south = ((things[:, :2] - window.centre) * (1, -1) / window.width + 0.5).T
        things = things[(np.minimum(east, south) >= 0) & (np.maximum(east, south) < 1)]
        clear: Floats = things[~is_within(things, bare.reaching(taken, window, room_m * life))]
        return clear

    return (
        planted(TREE_PLACES, lucks[:, :3], TREE_SHARE, TREE_ROOM_M, TREE_M),
        planted(SHRUB_PLACES, lucks[:, 4:], SHRUB_SHARE, SHRUB_ROOM_M, SHRUB_M),
    )
