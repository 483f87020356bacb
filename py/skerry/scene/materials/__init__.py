"""The ground's tiling materials in each climate. All are painted here, and none is a photograph."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from skerry.climates.climate import Climate
from skerry.pieces import Pieces
from skerry.portable.fields import Field
from skerry.render.views import Pixels
from skerry.scene.materials import plants, stones, worked
from skerry.scene.materials.canvas import SIDE, Canvas, Steps, blurred, rgb
from skerry.scene.mesh import unit, vectors


class Layer(NamedTuple):
    paint: Callable[[Canvas, Climate], Steps]
    width_m: float  # in which it repeats. It divides `shading.PERIOD_M`
    relief: float = 1  # its normals' share of its true slopes, as blades and leaves let light by


def _ripples(canvas: Canvas, climate: Climate) -> Steps:
    canvas.height += 0.04 * blurred(canvas.noise(1.3, 3, tall=0.55), 1, 2)
    yield


PAINTED = {
    "sand": Layer(stones.sand, 4),
    "grass": Layer(plants.grass, 4, 0.35),
    "forest": Layer(plants.forest, 4, 0.6),
    "heath": Layer(plants.heath, 5.12, 0.45),
    "rock": Layer(stones.rock, 6.4),
    "snow": Layer(stones.snow, 8),
    "gravel": Layer(stones.gravel, 4, 0.7),
    "yard": Layer(stones.yard, 4),
    "cliff": Layer(stones.cliff, 16, 0.8),
    "road": Layer(worked.road, 6),
    "paving": Layer(worked.paving, 3.2),
    "grain": Layer(worked.grain, 4, 0.4),
    "pasture": Layer(worked.pasture, 4, 0.3),
    "greens": Layer(worked.greens, 4, 0.5),
    "fallow": Layer(worked.fallow, 4),
    "noise": Layer(_ripples, 16),  # four channels of noise, with the normals of ripples on water
}
LAYERS = tuple(PAINTED)
BLENDED = LAYERS[:8]  # those that a `Cover` has weights for
NOISE_BLOBS = 8  # across the noise's layer
HEIGHT_SPREAD = 0.2  # the standard deviation of a height or a noise, about a mean of 0.5


class MaterialSet(NamedTuple):
    """Each is [layer, row, column, channel]."""

    albedo: Pixels  # sRGB, and a height by which materials are blended
    normals: Pixels  # towards later columns, later rows and the viewer, and an unused channel


def material_set(climate: Climate) -> Pieces[MaterialSet]:
    made = MaterialSet(*np.full((2, len(LAYERS), SIDE, SIDE, 4), 255, np.uint8))
    for number, (name, layer) in enumerate(PAINTED.items()):
        canvas = Canvas(name, layer.width_m)
        for _ in layer.paint(canvas, climate):
            yield number / len(LAYERS)
        height = canvas.height
        east, south = (
            (np.roll(height, 1, axis) - np.roll(height, -1, axis))
            * (layer.relief / canvas.texel_m / 2)
            for axis in (1, 0)
        )
        made.normals[number, ..., :3] = unit(vectors(east, south, 1)) * 127.49 + 128
        if name == "noise":
            noises = [canvas.noise(layer.width_m / NOISE_BLOBS, 5) for _ in range(4)]
            made.albedo[number] = np.dstack([_levels(each) for each in noises])
        else:
            made.albedo[number] = np.dstack([canvas.colour.clip(0, 255), _levels(height)])
        yield (number + 1) / len(LAYERS)
    return made


def map_colours(climate: Climate) -> Field:
    """Of each of `BLENDED` from afar, as rows. A forest's is that of its crowns."""
    land, earth = rgb(climate.colours.land), rgb(climate.soils.earth)[0]
    yard = (worked.dust_of(climate) + earth + rgb(climate.houses.yards)[0]) / 3
    return np.vstack([land, 0.85 * stones.pebbles(climate)[0], yard])


def _levels(field: Field) -> Field:
    levels: Field = 255 * (0.5 + HEIGHT_SPREAD * (field - field.mean()) / field.std()).clip(0, 1)
    return levels
