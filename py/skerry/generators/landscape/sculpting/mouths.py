"""Rivers whose mouths the brushes have buried are led further out to sea."""

import numpy as np

from skerry.generators.landscape.grids import Mask
from skerry.generators.landscape.rivers.network import MOUTH_LEVEL_M, RiverNetwork
from skerry.generators.landscape.sculpting import lines
from skerry.generators.landscape.sculpting.grading import FALL_CELLS
from skerry.generators.landscape.sculpting.works import Works
from skerry.portable.arithmetic import Floats
from skerry.portable.drainage import Drainage

OPEN_WATER_M, OPEN_WATER_CELLS = -1, 3  # a mouth runs on for so many cells below this height
HIGHEST_MOUTH_M = 1  # a river that ends higher ends in a lake


def past_banks(
    rivers: RiverNetwork, works: Works, drainage: Drainage, is_changed: Mask
) -> RiverNetwork:
    """`drainage` leads to the sea over the sculpted ground."""
    ways = {}
    mouths = _mouths(rivers)
    for mouth, cell in zip(mouths, works.site.cells(rivers.points[mouths]).tolist(), strict=True):
        way, afloat = [cell], 0
        while afloat < OPEN_WATER_CELLS and (node := drainage.slots[way[-1]]) != drainage.sea:
            way.append(int(drainage.targets[node]))
            afloat = afloat + 1 if works.ground_m.take(way[-1]) < OPEN_WATER_M else 0
        if len(way) > 1 and is_changed.take(way).any():
            ways[mouth] = works.site.points(np.array(way[1:]))
    return _led_on(rivers, ways)


def past_cliffs(rivers: RiverNetwork, works: Works) -> RiverNetwork:
    """A cliff's buttresses stand beyond the coarse coast."""
    ways, mouths, points = {}, np.array(_mouths(rivers), np.intp), rivers.points
    for cliff in works.cliffs:
        reach_m = cliff.height_m + FALL_CELLS * works.site.grid.spacing_m
        offings = cliff.line - lines.rightward(cliff.line) * reach_m
        is_afloat = works.site.read(works.ground_m, offings) < 0
        for mouth in mouths[lines.within_bounds(points[mouths], cliff.line, reach_m)].tolist():
            away_m = lines.norm(cliff.line - points[mouth])
            if away_m.min() < reach_m and is_afloat[at := away_m.argmin()]:
                ways[mouth] = offings[at : at + 1]
    return _led_on(rivers, ways)


def _mouths(rivers: RiverNetwork) -> list[int]:
    is_end = rivers.down == np.arange(len(rivers.down))
    mouths: list[int] = np.flatnonzero(is_end & (rivers.level_m < HIGHEST_MOUTH_M)).tolist()
    return mouths


def _led_on(rivers: RiverNetwork, ways: dict[int, Floats]) -> RiverNetwork:
    """With more points after some mouths."""
    if not ways:
        return rivers
    mouths, counts = np.array(list(ways)), np.array([len(way) for way in ways.values()])
    x, y = np.concatenate(list(ways.values())).T.astype(np.float32)
    down, ends = rivers.down.copy(), np.cumsum(counts)
    down[mouths] = len(down) + ends - counts
    onward = len(down) + 1 + np.arange(len(x))
    onward[ends - 1] -= 1
    like = np.repeat(mouths, counts)
    level_m = rivers.level_m[like].clip(None, MOUTH_LEVEL_M)
    return rivers._replace(down=down).with_nodes(like, x=x, y=y, level_m=level_m, down=onward)
