"""What people have planted: shrubs against walls, trees in yards, and both along hedges."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import numpy as np

from skerry.pieces import Pieces, between
from skerry.places.features import Feature
from skerry.places.townscape import boxes
from skerry.places.townscape.clearing import is_within
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream, draws
from skerry.scene import bare
from skerry.scene.hedges import hedge_lines
from skerry.window import Window

# Each place as shares of a house's half sides, then metres further along and further back.
TREE_PLACES = np.array([(0.6, 1, 0, 5.5), (-1, 0, -5.5, 0), (1, -0.5, 5, 0)])
SHRUB_PLACES = np.array(
    [(1, -1, 1.1, 0.3), (-1, -1, -1.1, 0.8), (1, 0.4, 1.2, 0), (-0.5, 1, 0, 1.2)]
)
FIELD_ROOM_M = 0.6


class Planting(NamedTuple):
    share: float  # of the places that have one
    room_m: float  # from all that is built
    heights: tuple[float, float]  # a shrub's in metres, and a tree's as shares of the tallest


YARD_TREES, WALL_SHRUBS = Planting(0.3, 3.4, (0.45, 0.75)), Planting(0.5, 0.9, (0.8, 1.5))
HEDGE_TREES, HEDGE_SHRUBS = Planting(0.06, 3.4, (0.4, 0.7)), Planting(0.6, 1.5, (1.7, 2.6))


def gardens(window: Window, structures: list[Feature]) -> Pieces[tuple[Floats, Floats]]:
    """Trees and shrubs in the window, as rows of x, y and height at life size."""
    life, seed = life_size(window.ground.scale, window.recipe), window.recipe.seed
    kinds: dict[str, list[Feature]] = defaultdict(list)
    for each in structures:
        kinds[each["properties"]["kind"]].append(each)
    fields, climate = kinds.pop("field", []), window.ground.climate
    if not kinds["building"]:
        return np.empty((0, 3)), np.empty((0, 3))
    taken = bare.taken([*chain(*kinds.values())], window)
    crops = bare.reaching(bare.footprints(fields), window, FIELD_ROOM_M * life)

    def planted(points: Floats, luck: Floats, planting: Planting) -> Pieces[Floats]:
        heights = np.interp(luck, (0, planting.share), planting.heights)
        is_used = luck < planting.share
        things = np.column_stack([points[is_used], heights[is_used]])
        east, south = ((things[:, :2] - window.centre) * (1, -1) / window.width + 0.5).T
        things = things[(np.minimum(east, south) >= 0) & (np.maximum(east, south) < 1)]
        others = np.vstack([crops, bare.reaching(taken, window, planting.room_m * life)])
        clear: Floats = things[~(yield from between(0, 0, is_within(things, others)))]
        return clear

    plots = bare.footprints(kinds["building"])
    luck = np.array([draws(seed, f"garden {x:.2f} {y:.2f}") for x, y in plots[:, :2].tolist()])
    hedged = fields if climate.houses.hedge_surface == "leaves" else []
    yield 0
    hedges, hedge_luck = _along_hedges(hedged, life, seed)
    trees = [
        (yield from planted(_beside(plots, TREE_PLACES, life), luck[:, :3], YARD_TREES)),
        (yield from planted(hedges, 1 - hedge_luck, HEDGE_TREES)),
    ]
    shrubs = [
        (yield from planted(_beside(plots, SHRUB_PLACES, life), luck[:, 4:], WALL_SHRUBS)),
        (yield from planted(hedges, hedge_luck, HEDGE_SHRUBS)),
    ]
    return np.vstack(trees) * (1, 1, climate.trees.tallest_m), np.vstack(shrubs)


def _beside(plots: Floats, places: Floats, life: float) -> Floats:
    along, points = plots[:, None, 2:4], boxes.points_of(plots, places[:, :2])
    points += life * (places[:, 2:3] * along + places[:, 3:] * boxes.left_of(along))
    return points


def _along_hedges(fields: list[Feature], life: float, seed: str) -> tuple[Floats, Floats]:
    """The points of each hedge, and the luck of each."""
    points: list[Floats] = [np.empty((0, 2))]
    luck: list[Floats] = [np.empty(0)]
    for ring in (each["geometry"]["coordinates"][0] for each in fields):
        points.append(np.vstack(hedge_lines(np.array(ring) / life)) * life)
        luck.append(Stream(seed, f"hedge {ring[0]}").uniform(len(points[-1])))
    return np.vstack(points), np.concatenate(luck)
