"""The colours of a landscape in each climate, in sRGB."""

import numpy as np

from skerry.cache import Cache
from skerry.places.strip import BIOMES, Strip
from skerry.places.textures import textures
from skerry.portable.fields import Field, ramp
from skerry.window import Window

DEPTHS = (0, 1.5, 5, 14, 45, 140)  # in metres, of each climate's six colours of sea
SHADES = 1024
SAND, GRASS, FOREST, HEATH, ROCK = (BIOMES.index(name) for name in BIOMES[1:6])
WEED = np.array([0.16, 0.13, 0.16], np.float32)[:, None, None]
LUSHNESS = np.array([-22, -11, -11], np.float32)[:, None, None]  # what damp does to plants


def colours_in(text: str) -> Field:
    """Hexadecimal colours, as [channel, colour]."""
    return np.frombuffer(bytes.fromhex(text), np.uint8).reshape(-1, 3).T.astype(np.float32)


class ClimatePalette:
    """The unlit colours of one window of a landscape."""

    def __init__(self, window: Window, cache: Cache) -> None:
        self.window, self.layers, self.scale = window, window.ground.layers, window.ground.scale
        self.patterns = textures(cache, self.scale)
        colours = window.ground.climate.colours
        self.land = colours_in(colours.land)
        self.fresh = colours_in(colours.fresh)[:, None]
        # By the root of the depth, which keeps most shades for the shallows.
        roots = np.linspace(0, np.sqrt(DEPTHS[-1]), SHADES)
        channels = [np.interp(roots, np.sqrt(DEPTHS), each) for each in colours_in(colours.sea)]
        self.sea = np.array(channels, np.float32)

    def colours(self, strip: Strip) -> Field:
        """A strip as [channel, y, x], from 0 to 255."""
        pixels, ripple = self.dry(strip)
        pixels += self.water(strip, ripple) * strip.weights[0]
        return pixels

    def dry(self, strip: Strip) -> tuple[Field, Field]:
        """The land's share of the colours, and the mottling for the water's."""
        weights, samples = strip.weights, self.window.samples
        pixels: Field = np.einsum("cb,byx->cyx", self.land, weights[1:])
        plants = weights[GRASS] + weights[HEATH] + 0.6 * weights[FOREST]
        pixels += LUSHNESS * (strip.moisture.clip(-1, 1) * plants)
        broad, medium, fine, crowns = (each.at(samples, strip.rows) for each in self.patterns)
        nearness = min(
            samples.per_map / self.scale.wider / 1500, 1
        )  # from afar, texture would only be speckle
        scree = (
            ramp(self.layers["sediment"][strip.rows], 0, 1 / self.scale.relief_m) * weights[ROCK]
        )
        rough = 0.012 + 0.02 * plants + 0.035 * weights[ROCK]
        texture = (medium + nearness * fine) * rough + (crowns - 0.55) * weights[FOREST] * 0.4
        pixels *= 1 + texture * nearness + 0.14 * scree
        return pixels, 0.5 * broad + 0.7 * medium

    def water(self, strip: Strip, ripple: Field) -> Field:
        below = (self.window.sea_level - strip.heights) * self.scale.relief_m
        depth = self.layers["depth"][strip.rows] * self.scale.relief_m
        shade = np.sqrt((np.maximum(below, 2 * depth) * (1 / DEPTHS[-1])).clip(0, 1))
        water: Field = self.sea.take((shade * (SHADES - 1)).astype(np.intp), axis=1)
        # Weed and coral mottle the bottom, where it can be seen.
        weed = ramp(ripple, 0.2, 1.3) * ramp(below, 0.2, 1) * ramp(below, 9, 1)
        water *= 1 - WEED * weed
        # Fresh water pales into the sea at its mouth. From afar, a stream shows its middle.
        deep = ramp(depth + self.scale.width_m / 6 / self.window.samples.per_map, -0.35, 0.9)
        water += (self.fresh - water) * (0.9 * deep * ramp(below - depth, 0, -0.7))
        offshore = below / (
            strip.gradient * (self.scale.relief_m / self.scale.width_m) + 0.04
        )  # in metres
        surf = ramp(offshore + 1.2 * ripple, 6, 0) * strip.sea
        water += (245 - water) * (0.45 * surf)
        return water
