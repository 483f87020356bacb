"""What the tests and the benchmarks measure on a landscape. None of it shares code with one."""

from itertools import combinations

import numpy as np
from scipy import ndimage, sparse

EIGHT = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def metres(world):
    return (world.heights - world.sea_level) * world.recipe.relief


def land(world):
    return world.heights > world.sea_level


def spacing(world):
    zoom = int(world.recipe.tile.split("/")[0])
    return world.recipe.width / 2**zoom / (len(world.heights) - 1)


def degrees(world):
    return np.degrees(np.arctan(np.hypot(*np.gradient(metres(world), spacing(world)))))


def largest(mask):
    labels, _ = ndimage.label(mask)
    return labels == 1 + np.bincount(labels.ravel())[1:].argmax()


def walkable_share(world):
    """Of the main island: its largest region under 35°."""
    island = largest(land(world))
    return largest(island & (degrees(world) < 35)).sum() / island.sum()


def level_circle(world):
    """The width in metres of the largest dry circle under 8°."""
    level = land(world) & (degrees(world) < 8) & (world.water == 0)
    return 2 * ndimage.distance_transform_edt(level).max() * spacing(world)


def overlap(worlds):
    """The median intersection over union of two worlds' land."""
    return np.median([(a & b).sum() / (a | b).sum() for a, b in combinations(map(land, worlds), 2)])


def water_surface(world):
    return world.heights + world.layers["depth"]


def lakes(world):
    """Wet cells whose neighbours are all wet, and exactly as high."""
    surface, wet = water_surface(world), world.layers["depth"] > 0
    is_level = ndimage.maximum_filter(surface, 3) == ndimage.minimum_filter(surface, 3)
    return ndimage.binary_erosion(wet, np.ones((3, 3))) & is_level


def undrained(world):
    """Wet cells with no wet path to the sea or the border that never climbs."""
    surface, wet, side = water_surface(world), world.layers["depth"] > 0, len(world.heights)
    ends = ~land(world)
    ends[[0, -1]] = ends[:, [0, -1]] = True
    cells = np.arange(side * side).reshape(side, side)
    sources, targets = [np.full(ends.sum(), side * side)], [cells[ends]]
    for step in EIGHT:
        beside = np.roll(cells, step, (0, 1))
        flows = wet & (wet | ~land(world)).flat[beside] & (surface.flat[beside] <= surface)
        sources.append(beside[flows])
        targets.append(cells[flows])
    edges = np.concatenate(sources), np.concatenate(targets)
    graph = sparse.csr_array((np.ones(len(edges[0])), edges), (side * side + 1,) * 2)
    reached = sparse.csgraph.breadth_first_order(graph, side * side, return_predecessors=False)
    return wet & ~np.isin(cells, reached)
