"""A natural island on the grid on which its places are found."""

from functools import partial

import numpy as np

from skerry.generators.natural import lakes, shaping
from skerry.generators.natural.presets import Controls, PresetParameters
from skerry.generators.shared.octaves import Octaves
from skerry.ground.record import Ground, Plot, PlotGround, Reaches
from skerry.pieces import Pieces
from skerry.portable.lattice import Samples, Square

SIDE = 513


def plot_of(
    land: shaping.Watershed, octaves: Octaves, preset: PresetParameters, controls: Controls
) -> Plot:
    make_ground = partial(_plot_ground, land, octaves, preset, controls)
    return Plot(octaves.seed, Samples(Square(0, 0, SIDE), SIDE - 1), make_ground)


def _plot_ground(
    land: shaping.Watershed, octaves: Octaves, preset: PresetParameters, controls: Controls
) -> Pieces[PlotGround]:
    detail = shaping.detailed(land.ground, SIDE, octaves, preset, controls)
    yield 0.4
    heights, water, curves, down = shaping.watered(land, detail, SIDE, octaves, controls)
    yield 0.8
    cover = np.zeros_like(water)
    lakes.pour(heights.copy(), cover, land.pools, octaves)
    shore = np.where((cover > 0) & (water > 0), cover + 0.2, -0.4)
    curves[:2] = (curves[:2] + 1) / 2
    down = np.where(down < len(down), down, np.arange(len(down)))
    return PlotGround(
        Ground(heights, water),
        shore,
        Reaches(curves, down, np.ones(len(down), bool), np.zeros(len(down), bool)),
    )
