"""Each island of a landscape by itself, on the grid on which its places are found."""

from functools import partial

import numpy as np

from skerry.cache import Cache
from skerry.generators.landscape.blocks import TileMaker
from skerry.generators.landscape.rivers.network import RiverNetwork
from skerry.generators.landscape.tile.mosaic import CoarseIsland
from skerry.generators.landscape.tile.surface import SHORE_FRAYING
from skerry.ground.record import Ground, PaintedWater, Plot, PlotGround, Reaches
from skerry.ground.scale import Scale
from skerry.pieces import Pieces, between
from skerry.portable.lattice import Reader, Samples, Square

PLOT_CELLS = 512  # across one map
MOST_OCEAN_PLOTS = 20  # in a cache: with its places, one can take tens of megabytes
LEVEL_WITHIN_M = 0.01
LEAST_SHORE = 0.1  # so that no outline passes through a cell's centre


class _Same:
    """Equal to another only if both hold the very same thing. Unlike an id, it can be pickled."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.thing is self.thing


def plot_of(island: CoarseIsland, maker: TileMaker, cache: Cache) -> Plot:
    """Tiles that share a cache share their plots, and so find an island's places once."""
    finer = PLOT_CELLS // maker.conditions.scale.cells
    top, left, cells = (length * finer for length in island.frame.square)
    samples = Samples(Square(top, left, cells + 1), PLOT_CELLS)
    inputs = (_Same(island.fields), _Same(island.rivers))
    make_ground = partial(_plot_ground, island, samples, maker)
    make = partial(
        Plot,
        island.frame.seed,
        samples,
        make_ground,
        maker.conditions.scale,
        maker.conditions.has_neighbours,
        island.base.is_void if island.base else None,
        partial(_ground_at, island, maker),
    )
    if maker.conditions.has_neighbours:
        cache = cache.get("ocean's plots", (), partial(Cache, MOST_OCEAN_PLOTS))
    return cache.get(("plot", top, left, maker.step), inputs, make)


def _ground_at(island: CoarseIsland, maker: TileMaker, samples: Samples) -> Ground:
    return maker.ground(samples, maker.mosaic(samples, [island]))


def _plot_ground(island: CoarseIsland, samples: Samples, maker: TileMaker) -> Pieces[PlotGround]:
    mosaic, sea_level = maker.mosaic(samples, [island]), maker.sea_level
    yield 0.2
    ground = yield from between(0.2, 0.9, maker.ground_in_pieces(samples, mosaic))
    yield 0.9
    reader = Reader(samples, mosaic.cells)
    fields, scale = mosaic.part(reader.square), mosaic.scale
    shore, level_m = reader.smooth(fields.lake_shore), reader.nearest(fields.lake_level_m)
    # The finished shore is frayed, so the water itself says on which side a cell lies.
    depth = ground.depth
    is_level = (
        np.abs((ground.heights + depth - sea_level) * scale.relief_m - level_m) < LEVEL_WITHIN_M
    )
    in_lake = (depth > 0) & (shore > -SHORE_FRAYING) & is_level
    painted = None
    if sculpture := island.sculpture:
        is_painted = sculpture.lake_mask(samples)
        painted = PaintedWater(is_painted, sculpture.lakes(), sculpture.waterfalls)
        in_lake |= is_painted
    shore = np.where(in_lake, shore.clip(LEAST_SHORE), shore.clip(None, -LEAST_SHORE))
    reaches = _reaches(island.rivers, scale, sea_level) if island.rivers else None
    return PlotGround(ground, shore, reaches, painted)


def _reaches(rivers: RiverNetwork, scale: Scale, sea_level: float, pieces: int = 2) -> Reaches:
    starts, ends, _ = rivers.segments(pieces)
    curves = np.dstack([starts.reshape(4, -1, pieces), ends[:, pieces - 1 :: pieces]])
    across_m, up_m = scale.width_m, scale.relief_m
    curves = curves / np.array([across_m, across_m, up_m, across_m])[:, None, None]
    curves[2] += sea_level
    is_inner = rivers.down != np.arange(len(rivers.down))  # a mouth has no reach of its own
    below = rivers.down[is_inner]
    down = np.where(is_inner[below], (np.cumsum(is_inner) - 1)[below], np.arange(len(below)))
    return Reaches(curves, down, rivers.is_wet[is_inner], rivers.is_painted[is_inner])
