"""What the tests and the benchmarks measure on a landscape. None of it shares code with one."""

from itertools import combinations

import numpy as np
from scipy import ndimage, sparse

from skerry import Recipe, generate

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


def likeness(world):
    """The correlation on land of its local relief with its cloth, laid once over the map."""
    same = {name: getattr(world.recipe, name) for name in ("seed", "weave", "motif", "angle")}
    cloth = generate(Recipe(mode="tartan", size=16, **same)).heights
    above, side = metres(world).clip(0), len(world.heights)
    spread = ndimage.zoom(cloth, side / len(cloth), order=1, mode="grid-wrap", grid_mode=True)
    pair = (
        above - ndimage.gaussian_filter(above, side / 24),
        ndimage.gaussian_filter(spread, side / 64),
    )
    return np.corrcoef(*(each[land(world)] for each in pair))[0, 1]


def valleys_per_ridge(world, sight=10):
    """Geomorphons, on ground over 15°: a cell's class follows from what it sees in eight ways."""
    ground, gap = metres(world), spacing(world)
    leans = []
    for way in np.array(EIGHT):
        rises = [(np.roll(ground, far * way, (0, 1)) - ground) / far for far in range(1, sight + 1)]
        highest, lowest = (
            pick(rises, axis=0) / (gap * np.hypot(*way)) for pick in (np.max, np.min)
        )
        leans.append(np.degrees(np.arctan(highest) + np.arctan(lowest)))
    up, down = (np.array(leans) > 1).sum(axis=0), (np.array(leans) < -1).sum(axis=0)
    is_hilly = ndimage.gaussian_filter(degrees(world), 4) > 15
    counted = (is_hilly & ndimage.binary_erosion(land(world), iterations=2))[
        sight:-sight, sight:-sight
    ]
    valleys, ridges = (
        ((most >= 5) & (fewest <= 2) & (most - fewest >= 4))[sight:-sight, sight:-sight][
            counted
        ].sum()
        for most, fewest in ((up, down), (down, up))
    )
    return valleys / max(ridges, 1)


def grid_bias(world):
    """Cells whose fine relief faces along an axis of the grid, over those that face a diagonal."""
    fine = metres(world) - ndimage.gaussian_filter(metres(world), 3)
    rises = (ndimage.gaussian_filter(fine, 1, order)[8:-8, 8:-8] for order in ((1, 0), (0, 1)))
    sixteenths = np.rint(np.arctan2(*rises) * 8 / np.pi) % 4
    return (sixteenths == 0).sum() / (sixteenths == 2).sum()


def summit_tile(world, zoom):
    y, x = np.array(np.unravel_index(world.heights.argmax(), world.heights.shape))
    return "{}/{}/{}".format(zoom, *(at * 2**zoom // len(world.heights) for at in (x, y)))
