"""What the browser must know of a world as a whole."""

from math import sqrt

import numpy as np

from skerry.app.island.terrain.frame import Frame
from skerry.app.island.terrain.packing import Packed
from skerry.app.island.terrain.quadtree import OCEAN_REACH, Quadtree
from skerry.app.island.tiling import HOME
from skerry.ground.scale import ISLAND_SCALE
from skerry.render.looks import look_of
from skerry.scene import Scene

CHART_WIDTH_M = 700  # of an island's small map


def is_streamed(scene: Scene) -> bool:
    """Whether a walker is sent tiles. An earlier stage has no materials."""
    return scene.is_detailed and scene.window.recipe.stage not in scene.window.ground.stages


def chart_width_m(tree: Quadtree) -> float:
    return min(CHART_WIDTH_M * sqrt(_wider(tree)), tree.map_m)


def facts_of(scene: Scene) -> Packed:
    window, frame = scene.window, Frame.of(scene.window)
    tree, has_sea = Quadtree(frame), look_of(window).is_land
    edges = frame.in_metres(frame.tiling.whole_map if is_streamed(scene) else HOME)
    is_endless = frame.tiling.is_endless and is_streamed(scene)
    relief_m = window.recipe.relief / scene.life_size
    deep = window.ground.climate.colours.sea.split()[-1]
    return {
        "hasSea": has_sea,
        "sea": scene.sea_m / scene.life_size,
        "relief": relief_m,
        "bounds": [] if is_endless else list(edges),
        "reach": OCEAN_REACH * tree.map_m if is_endless else max(2 * edges.side, relief_m),
        "clearness": sqrt(_wider(tree)),
        "chartWidth": chart_width_m(tree),
        "chartSea": f"#{deep}",
        "deepColour": (np.frombuffer(bytes.fromhex(deep), np.uint8) / 255).tolist(),
    }


def _wider(tree: Quadtree) -> float:
    """How many times wider than an island's map it is."""
    return max(tree.map_m / ISLAND_SCALE.width_m, 1)
