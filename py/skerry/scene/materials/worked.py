"""Ground that people have worked: roads, paving and fields. Each runs down the rows."""

import numpy as np

from skerry.climates.climate import Climate
from skerry.places.townscape.parts import CROPS
from skerry.portable.fields import Field, ramp
from skerry.scene.materials.canvas import Canvas, Steps, U, rgb, wave
from skerry.scene.materials.plants import sward
from skerry.scene.materials.stones import HUES, colour_of, pebbles, soil

ROAD_SPAN = 1.5  # the road's picture is so many times as wide as the road
RUT_SHARE = 0.42  # of the way from a road's middle to its edge


def dust_of(climate: Climate) -> Field:
    dust: Field = 0.5 * rgb(climate.soils.earth)[0] + 0.5 * colour_of("sand", climate)
    return dust


def road(canvas: Canvas, climate: Climate) -> Steps:
    """Two ruts, with loose stones beside them and grass between."""
    dust, out = dust_of(climate), np.abs(2 * U - 1) * ROAD_SPAN
    canvas.fill(dust, 0.02)
    ruts = ramp(np.abs(out - RUT_SHARE + 0.025 * canvas.noise(1.5, 2, tall=2)), 0.24, 0.03)
    tracks = canvas.noise(0.07, 2, tall=25)
    canvas.height += -0.045 * ruts + 0.004 * tracks * ruts + 0.005 * canvas.noise(0.25, 3)
    canvas.mix(
        rgb(climate.soils.earth)[0], 0.5 * (1 - ruts) * ramp(canvas.noise(0.5, 3, 2), -2, 1.5)
    )
    canvas.shade(ruts * (0.03 + 0.025 * tracks))
    stones = (pebbles(climate) + dust) / 2
    canvas.stamp(canvas.spots(70, 1.15 - ruts), (0.085, 0.06), stones, dome=0.7, shade=0.2)
    green = ramp(out + 0.07 * canvas.noise(0.4, 2, 2), 0.14, 0) * climate.soils.growth
    green = 0.55 * green + ramp(out, 0.75, 1.2) * 0.6 * climate.soils.growth
    canvas.stamp(canvas.spots(420, green), (0.12, 0.02), rgb(climate.soils.blades), lean=0.5)
    yield
    canvas.darken_hollows(0.016, 0.17)


def paving(canvas: Canvas, climate: Climate) -> Steps:
    """Cobbles, laid in courses across the street."""
    edge_m, across_m, _, luck = canvas.cells(14, 20, 0.5, 0.006)
    yield
    stone = 0.8 * rgb(climate.houses.stone)[0] + 0.2 * dust_of(climate)
    canvas.fill(stone, 0.022)
    canvas.colour *= (0.5 + 0.5 * HUES)[(luck[0] * len(HUES)).astype(np.intp)]
    canvas.shade(0.14 * (luck[1] - 0.5))
    canvas.height += 0.022 * ramp(edge_m, -0.02, 0.045) + 0.08 * (luck[2] - 0.5) * across_m
    joints = ramp(edge_m + 0.003 * canvas.noise(0.6, 2), 0.02, 0.004)
    canvas.mix(0.68 * dust_of(climate), joints)
    moss = joints * ramp(canvas.noise(0.7, 2), 0.4, 1.4) * climate.soils.growth
    canvas.mix(0.7 * rgb(climate.soils.blades)[0], 0.6 * moss)
    yield
    canvas.darken_hollows(0.012, 0.12)


def _crop(name: str, climate: Climate) -> Field:
    return rgb(climate.houses.crops)[CROPS.index(name), None]


def _furrows(canvas: Canvas, climate: Climate, count: int) -> Field:
    """Ploughed earth. The result is 1 along each ridge."""
    soil(canvas, climate, stones_per_m2=2)
    ridges = wave(count * U + 0.035 * canvas.noise(0.8, 2, tall=2))
    canvas.height += 0.07 * ridges + 0.008 * canvas.noise(0.1, 2)
    canvas.shade(0.2 * ridges - 0.16)
    return ridges


def grain(canvas: Canvas, climate: Climate) -> Steps:
    ridges, straw = _furrows(canvas, climate, 10), _crop("grain", climate)
    canvas.mix(0.8 * straw[0], 0.4 + 0.6 * ridges)
    yield
    spots = canvas.spots(520, 0.08 + ridges)
    turns = 0.2 + 0.18 * canvas.stream.uniform(len(spots))
    canvas.stamp(spots, (0.18, 0.025), straw, lift_m=0.03, lean=0.5, turns=turns)
    yield
    canvas.darken_hollows(0.05, 0.16)


def pasture(canvas: Canvas, climate: Climate) -> Steps:
    blades = (rgb(climate.soils.blades) + 2 * _crop("pasture", climate)) / 3
    canvas.fill(0.8 * blades[0])
    yield from sward(canvas, 0.97 * blades, 0.8 + 0.1 * canvas.noise(0.4))
    yield
    canvas.darken_hollows(0.03, 0.14)
    canvas.even_out()


def greens(canvas: Canvas, climate: Climate) -> Steps:
    rows, plants = 6, 11
    _furrows(canvas, climate, rows)
    middles = np.indices((rows, plants)).reshape(2, -1).T / (rows, plants) * len(U)
    spots, turns = canvas.clumps(middles + 3 * canvas.draw(len(middles), 2), 22, 0.18)
    canvas.stamp(
        spots, (0.22, 0.13), _crop("greens", climate), lift_m=0.08, dome=0.4, lean=0.5, turns=turns
    )
    yield
    canvas.darken_hollows(0.06, 0.22)


def fallow(canvas: Canvas, climate: Climate) -> Steps:
    ridges, earth = _furrows(canvas, climate, 7), _crop("fallow", climate)
    canvas.mix(earth[0], 0.7 * ridges)
    canvas.stamp(canvas.spots(90, ridges), (0.1, 0.07), earth, dome=0.7)
    canvas.stamp(canvas.spots(10), (0.14, 0.015), _crop("grain", climate), lift_m=0.02)
    yield
    canvas.darken_hollows(0.025, 0.2)
