"""Ground that is bare: sand, gravel, rock and snow."""

import numpy as np

from skerry.climates.climate import Climate
from skerry.places.strip import BIOMES
from skerry.portable.fields import Field, ramp
from skerry.scene.materials.canvas import SIDE, Canvas, Steps, U, V, rgb, wave

# Stones differ a little in hue, as well as in brightness.
HUES = np.array([(1, 1, 1), (1.1, 1.04, 0.95), (0.84, 0.85, 0.88), (1.16, 1.14, 1.1)], np.float32)
RUST = np.array([1.0, 0.35, -0.45], np.float32)  # what iron does to the colour of a bed
BEDS = 13


def colour_of(biome: str, climate: Climate) -> Field:
    colour: Field = rgb(climate.colours.land)[BIOMES.index(biome) - 1]
    return colour


def pebbles(climate: Climate) -> Field:
    return HUES * (0.7 * colour_of("rock", climate) + 0.3 * colour_of("sand", climate))


def soil(canvas: Canvas, climate: Climate, stones_per_m2: float) -> None:
    canvas.fill(earth := rgb(climate.soils.earth)[0])
    canvas.height += 0.004 * canvas.noise(0.15, 3)
    canvas.stamp(
        canvas.spots(stones_per_m2), (0.08, 0.06), (pebbles(climate) + earth) / 2, dome=0.7
    )


def sand(canvas: Canvas, climate: Climate) -> Steps:
    colour, shingle = colour_of("sand", climate), climate.soils.shingle
    canvas.fill(colour * min(0.96, 226 / colour.max()), 0.01)
    canvas.shade(0.018 * canvas.noise(canvas.texel_m))
    # Two trains of ripples, so that crests fork where one gives way to the other.
    bends = 0.26 * canvas.noise(0.7, 2)
    one, other = wave(17 * V + 5 * U + bends), wave(20 * V + 3 * U + bends)
    ripples = one + (other - one) * ramp(canvas.noise(0.9), -0.7, 0.7) - 0.5
    ripples *= (0.3 + 0.7 * ramp(canvas.noise(1.2), -1.3, 0.6)) * (1 - 0.6 * shingle)
    canvas.height += 0.02 * ripples + 0.006 * canvas.noise(0.6, 2)
    canvas.shade(0.03 * ripples)
    yield
    drifts = ramp(canvas.noise(0.8, 2) + 2 * shingle, 0.2, 2.5) + 0.08
    stones = (pebbles(climate) + 1.06 * colour) / 2
    canvas.stamp(
        canvas.spots(8 + 260 * shingle**2, drifts), (0.07, 0.05), stones, dome=0.7, shade=0.2
    )
    yield
    canvas.darken_hollows(0.012, 0.08)


def gravel(canvas: Canvas, climate: Climate) -> Steps:
    stones = pebbles(climate)
    canvas.fill(0.4 * stones[0] + 0.4 * rgb(climate.soils.earth)[0], 0.05)
    for per_m2, size_m in (260, 0.07), (45, 0.16), (2, 0.36):
        canvas.stamp(canvas.spots(per_m2), (size_m, 0.7 * size_m), 0.92 * stones, dome=0.7)
    yield
    canvas.darken_hollows(0.025, 0.3)


def yard(canvas: Canvas, climate: Climate) -> Steps:
    soil(canvas, climate, stones_per_m2=12)
    canvas.mix(colour_of("sand", climate), 0.26 + 0.04 * canvas.noise(0.3, 3))
    canvas.stamp(canvas.spots(9), (0.16, 0.014), rgb(climate.houses.crops)[:1], lift_m=0.01)
    yield
    canvas.darken_hollows(0.012, 0.16)


def rock(canvas: Canvas, climate: Climate) -> Steps:
    """Weathered slabs, with chips in their joints and lichen on their tops."""
    canvas.fill(colour_of("rock", climate), 0.025)
    yield
    joints = _blocks(canvas, 3, 6, 0.12, 0.25, opening=1)
    yield
    _blocks(canvas, 13, 22, 0.03, 0.3, opening=0.25)
    canvas.height += 0.022 * canvas.noise(0.6, 5)
    canvas.shade(0.035 * canvas.noise(0.5, 4))
    lichen = ramp(canvas.noise(0.9) + canvas.noise(0.14, 2), 1.5, 2.1)
    canvas.mix(rgb(climate.soils.lichen)[0], 0.5 * lichen)
    canvas.stamp(
        canvas.spots(40, joints + 0.03), (0.2, 0.13), HUES * colour_of("rock", climate), dome=0.6
    )
    yield
    canvas.darken_hollows(0.05, 0.26)
    canvas.even_out()


def cliff(canvas: Canvas, climate: Climate) -> Steps:
    """Seen from the side: beds of uneven thickness, broken by joints and streaked by rain."""
    bedding = climate.soils.bedding
    canvas.fill(colour_of("rock", climate), 0.02)
    tops = np.pad((0.25 + canvas.draw(BEDS) ** 2).cumsum(), (1, 0))
    level = (V + 0.005 * canvas.noise(7, 4, tall=1.5)) % 1
    place = np.interp(level, tops / tops[-1], np.arange(BEDS + 1)).astype(np.float32)
    bed, within = place.astype(np.intp) % BEDS, place % 1
    hardness, tone, rust = (canvas.draw(3, BEDS) - 0.5)[:, bed]
    parting = ramp(np.minimum(within, 1 - within), 0.14, 0) * ramp(canvas.noise(3, 2, 0.4), -1, 0.6)
    canvas.height += (0.3 + 0.7 * bedding) * (0.35 * hardness + 0.15 * within - 0.16 * parting)
    canvas.shade((0.08 + 0.16 * bedding) * tone + 0.03 * bedding * canvas.noise(8, 2, tall=0.025))
    canvas.colour *= 1 + RUST * (0.16 * bedding * rust + 0.016 * canvas.noise(4, 3, 2))[..., None]
    yield
    _blocks(canvas, 6, 2, 0.45 * (1.3 - bedding), 0.4, opening=0.8)
    yield
    _blocks(canvas, 15, 10, 0.1, 0.5, opening=0.15)
    yield
    _blocks(canvas, 29, 44, 0.04, 0.5, opening=0)
    canvas.height += 0.05 * canvas.noise(1.2, 4)
    canvas.shade(-0.13 * ramp(canvas.noise(0.7, 3, tall=9), 0.2, 2) + 0.025 * canvas.noise(0.5, 3))
    # The sky lights what faces up, even where the sun does not reach.
    upward = np.roll(canvas.height, -1, 0) - np.roll(canvas.height, 1, 0)
    canvas.shade((1.3 * upward).clip(-0.24, 0.13))
    ledges = ramp(upward, 0.06, 0.2)
    canvas.mix(rgb(climate.soils.lichen)[0], 0.45 * ledges * ramp(canvas.noise(3, 3), -0.3, 1))
    yield
    canvas.darken_hollows(0.2, 0.22)


def _blocks(
    canvas: Canvas, columns: int, rows: int, step_m: float, tilt: float, opening: float
) -> Field:
    """Breaks the surface into tilted faces, and gives the joints that are open."""
    size_m = canvas.width_m / columns
    edge_m, across_m, down_m, luck = canvas.cells(columns, rows, 0.9, 0.022 * size_m)
    rise, east, south = luck - 0.5
    joints = ramp(edge_m, 1.5 * canvas.width_m / SIDE, 0) * ramp(canvas.noise(size_m), -0.2, 1)
    joints *= opening
    canvas.height += step_m * (rise - 0.7 * joints) + tilt * (east * across_m + south * down_m)
    canvas.shade(0.09 * east - 0.16 * joints)
    return joints


def snow(canvas: Canvas, climate: Climate) -> Steps:
    """Carved by the wind into long scallops."""
    canvas.fill(np.minimum(1.04 * colour_of("snow", climate), 238), 0.004)
    crests = 1 - np.abs(canvas.noise(1.6, 2, tall=0.4))
    canvas.height += 0.028 * crests + 0.008 * canvas.noise(0.4, 3, tall=0.5)
    yield
    canvas.mix(rgb("b4c4dc")[0], 0.22 * ramp(crests, 0.6, -1.5))
    canvas.shade(0.05 * ramp(canvas.noise(canvas.texel_m), 2, 2.6))
