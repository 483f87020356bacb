"""Each island of a landscape by itself, on the grid on which its places are found."""

from functools import partial

import numpy as np

from skerry.cache import Cache
from skerry.generators.family import Plot, Reaches, Terrain
from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import MAP_CELLS, RELIEF, WIDTH
from skerry.generators.landscape.mosaic import Island, Mosaic
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.rivers import Rivers
from skerry.generators.landscape.tiles import ground_of, reach_of
from skerry.portable.lattice import Reader, Samples, Square

FINER = 2  # than the coarse grid


def plot_of(
    island: Island, step: int, noise: Noise, controls: Controls, sea_level: float, cache: Cache
) -> Plot:
    """Tiles that share a cache share their plots, and so find an island's places once."""
    top, left, cells = (length * FINER for length in island.frame[2:])
    samples = Samples(Square(top, left, cells + 1), MAP_CELLS * FINER)
    terrain = partial(_terrain, island, samples, step, noise, controls, sea_level)
    # The plot keeps the island, so that these ids stay its own.
    inputs = (id(island.fields), id(island.rivers))
    make = partial(Plot, island.frame.seed, samples, terrain)
    return cache.get(("plot", top, left, step), inputs, make)


def _terrain(
    island: Island, samples: Samples, step: int, noise: Noise, controls: Controls, sea_level: float
) -> Terrain:
    mosaic = Mosaic([island], reach_of(samples, step), step, noise, controls)
    ground = ground_of(samples, mosaic, noise, controls, sea_level)
    reader = Reader(samples, mosaic.cells)
    fields = mosaic.part(reader.square)
    shore, level = reader.smooth(fields.lake_shore), reader.nearest(fields.lake_level)
    # The finished shore is frayed, so the water itself says on which side a cell lies.
    depth = ground.site.layers["depth"] if ground.site else np.zeros_like(shore)
    is_level = np.abs((ground.heights + depth - sea_level) * RELIEF - level) < 0.01
    in_lake = (depth > 0) & (shore > -0.4) & is_level
    shore = np.where(in_lake, shore.clip(0.1), shore.clip(None, -0.1))
    return Terrain(ground, shore, _reaches(island.rivers, sea_level) if island.rivers else None)


def _reaches(rivers: Rivers, sea_level: float, pieces: int = 2) -> Reaches:
    starts, ends, is_wet = rivers.segments(pieces)
    curves = np.dstack([starts.reshape(4, -1, pieces), ends[:, pieces - 1 :: pieces]])
    curves = curves / np.array([WIDTH, WIDTH, RELIEF, WIDTH])[:, None, None]
    curves[2] += sea_level
    is_inner = rivers.down != np.arange(len(rivers.down))  # a mouth has no reach of its own
    below = rivers.down[is_inner]
    down = np.where(is_inner[below], (np.cumsum(is_inner) - 1)[below], np.arange(len(below)))
    return Reaches(curves, down, is_wet[::pieces])
