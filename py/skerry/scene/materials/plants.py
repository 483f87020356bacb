"""Ground that is alive: grass, heath and the forest's floor."""

from skerry.climates.climate import Climate
from skerry.portable.fields import Field, ramp
from skerry.scene.materials.canvas import Canvas, Steps, rgb
from skerry.scene.materials.stones import soil

BLADE_M = (0.17, 0.014)
TWIG = rgb("4a3a28 6a5a44")


def sward(canvas: Canvas, blades: Field, density: Field) -> Steps:
    """Short blades every way, and tufts of longer ones that fan out."""
    for _ in range(3):
        yield
        spots = canvas.spots(300, density)
        canvas.stamp(spots, (0.11, 0.014), 0.94 * blades, lean=0.4, lift_m=0.008, shade=0.08)
    yield
    spots, turns = canvas.clumps(canvas.spots(16, density), 12, 0.13)
    canvas.stamp(spots, BLADE_M, blades, lean=0.35, turns=turns, shade=0.08)


def grass(canvas: Canvas, climate: Climate) -> Steps:
    soils, blades = climate.soils, rgb(climate.soils.blades)
    density = ramp(canvas.noise(0.35, 2) + 4.4 * soils.growth, 0.8, 2.6)
    soil(canvas, climate, stones_per_m2=6)
    canvas.mix(0.74 * blades[0], 0.96 * density)
    canvas.height += 0.012 * canvas.noise(0.3)
    yield from sward(canvas, blades, density)
    yield
    canvas.darken_hollows(0.03, 0.17)
    canvas.even_out()
    spots, _ = canvas.clumps(canvas.spots(0.45, density), 6, 0.3)
    canvas.stamp(spots, (0.025, 0.025), rgb(soils.flowers), lift_m=0.02)


def heath(canvas: Canvas, climate: Climate) -> Steps:
    soils, scrub = climate.soils, rgb(climate.soils.scrub)
    soil(canvas, climate, stones_per_m2=30)
    density = ramp(canvas.noise(0.5, 2) + 3.4 * soils.growth, 1.0, 2.8)
    dry = (rgb(soils.blades) + scrub[-1]) / 2
    canvas.mix(0.8 * dry[0], 0.85 * density)
    canvas.stamp(canvas.spots(260, density), (0.14, 0.02), dry, lean=0.4)
    for colour in scrub:
        yield
        spots, turns = canvas.clumps(canvas.spots(0.6 * soils.growth), 190, 0.28)
        canvas.stamp(
            spots, (0.07, 0.03), colour[None], lift_m=0.07, lean=0.5, turns=turns, shade=0.2
        )
    yield
    canvas.darken_hollows(0.05, 0.24)
    canvas.even_out()


def forest(canvas: Canvas, climate: Climate) -> Steps:
    soils, blades = climate.soils, rgb(climate.soils.blades)
    canvas.fill(0.75 * rgb(soils.litter)[0], 0.06)
    canvas.height += 0.015 * canvas.noise(0.5, 2)
    length_m, width_m = soils.litter_m
    leaves = canvas.spots(min(2.6 / (length_m * width_m), 700))
    canvas.stamp(leaves, soils.litter_m, rgb(soils.litter), lift_m=0.025, dome=0.25, lean=0.15)
    yield
    moss = ramp(canvas.noise(0.3, 3) + soils.growth, 0.7, 2.2)
    canvas.mix(0.8 * blades[0], 0.8 * moss)
    canvas.stamp(canvas.spots(1.2), (0.6, 0.025), TWIG, lift_m=0.02, dome=1)
    spots, turns = canvas.clumps(canvas.spots(5 * soils.growth, 0.4 + moss), 7, 0.11)
    canvas.stamp(spots, (0.17, 0.05), 0.88 * blades[:3], lift_m=0.03, lean=0.6, turns=turns)
    yield
    canvas.darken_hollows(0.025, 0.2)
    canvas.even_out()
