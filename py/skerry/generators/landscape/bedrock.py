"""The cloth, laid over the map as the hardness of its rock.

Bright threads are hard, and dark ones soft. The cloth covers one map, and repeats beyond it.
"""

from functools import cached_property, reduce
from math import pi

import numpy as np

from skerry.cache import Cache
from skerry.generators.landscape.noise import Noise
from skerry.portable.arithmetic import Floats, cos_sin
from skerry.portable.fields import Field, double, look_up, spread
from skerry.portable.lattice import Reader, Samples
from skerry.portable.streams import draws
from skerry.settings import Settings

SHADES = 4096  # cells whose brightness differs by less are equally hard
FINER = 4  # samples of the strata to a cell of the cloth
THREADS = ((0, 1), (1, 0), (1, 1), (1, -1))  # the ways that a thread can run
BLOTCH_SHARE = 0.7  # of the cloth's broad light and shade that is left out, so that threads rule
FLATTEST = 0.02  # a cloth with less contrast is not made bolder
FOLDS = {5: 0.004, 13: 0.0026, 29: 0.0015}  # by the bends across a map, their size in map widths
OTHER_ROCK = {9: 0.24, 19: 0.2}  # the same for the noise that stands in for the cloth
DRIFT_BUMPS = 3  # that noise loses its mean within so many, or a whole island could be soft
TURN = 1 << 20  # the strike's cosine and sine are whole parts of this
LARGEST_KEPT, MOST_KEPT = 160, 4  # grids of hardness, which every sketch asks for again


class Bedrock:
    """Its hardness runs from 0 to 1, and depends on nothing but the place on the map."""

    def __init__(self, cloth: Floats, noise: Noise, grain: float, strike_degrees: float) -> None:
        self._cloth, self._noise, self._grain = cloth, noise, grain
        self._cos, self._sin = (round(float(x) * TURN) for x in cos_sin(strike_degrees * pi / 180))
        self._kept = Cache(MOST_KEPT)

    def hardness(self, samples: Samples) -> Field:
        if samples.square.side > LARGEST_KEPT:
            return self._hardness(samples)
        return self._kept.get(samples, (), lambda: self._hardness(samples)).copy()

    def _hardness(self, samples: Samples) -> Field:
        other = self._noise_at(samples, "rock", OTHER_ROCK, DRIFT_BUMPS) * (1 - self._grain)
        mixed: Field = 0.5 + 0.5 * (self.cloth(samples) * self._grain + other)
        return mixed.clip(0, 1)

    def cloth(self, samples: Samples) -> Field:
        """The strata, turned about the map's centre and gently folded. From -1 to 1."""
        (top, left, side), per_map = samples
        steps, period = 2 * np.arange(side, dtype=np.int64), 2 * per_map * TURN

        def place(east: int, south: int, fold: str) -> Field:
            # In whole numbers, so that a tile far out in the ocean loses nothing.
            first = (east * (2 * left - per_map) + south * (2 * top - per_map)) % period
            exact = (steps * east + (steps * south + first + period // 2)[:, None]) % period
            share = (exact / period).astype(np.float32) + self._noise_at(samples, fold, FOLDS)
            share -= 0.5 / len(self._cloth)  # the strata start in the middle of the first cell
            wrapped: Field = 2 * (share - np.floor(share)) - 1
            return wrapped

        across = place(self._cos, self._sin, "fold across")
        return look_up(self._strata, across, place(-self._sin, self._cos, "fold down"))

    @cached_property
    def _strata(self) -> Field:
        return np.pad(strata(self._cloth), (0, 1), "wrap")

    def _noise_at(
        self, samples: Samples, name: str, octaves: dict[int, float], drift_bumps: int = 0
    ) -> Field:
        total = np.zeros((samples.square.side,) * 2, np.float32)
        for bumps, size in octaves.items():
            reader = Reader(samples, bumps)
            nodes = self._noise.on(f"{name} {bumps}", reader.square.widened(drift_bumps))
            total += reader.smooth(without_drift(nodes, drift_bumps) * (1.6 * size))
        return total


def cached_bedrock(cloth: Floats, noise: Noise, settings: Settings, cache: Cache) -> Bedrock:
    arguments = (noise, settings.grain, strike_degrees(settings))
    return cache.get("bedrock", (cloth.tobytes(), arguments), lambda: Bedrock(cloth, *arguments))


def strike_degrees(settings: Settings) -> int:
    if settings.strike is None:
        return int(360 * draws(settings.seed, "strike")[0])
    return settings.strike


def without_drift(nodes: Field, reach: int) -> Field:
    """Each node but the outer ones, less the mean of those within reach of it."""
    if not reach:
        return nodes
    side, span, sums = len(nodes) - 2 * reach, 2 * reach + 1, nodes
    for _ in range(2):
        sums = reduce(np.add, (sums[start : start + side] for start in range(span))).T
    level: Field = nodes[reach:-reach, reach:-reach] - sums * (1 / (span * span))
    return level


def strata(cloth: Floats) -> Field:
    """The cloth as a smooth field from -1 to 1, about equally bold for every weave and angle."""
    margin, side = 3, FINER * len(cloth)
    fine = double(double(np.pad(ranks(cloth), margin, "wrap")))
    joined = along_threads(fine[FINER * margin :, FINER * margin :][:side, :side])
    broad = _wrapped_mean(joined, 2 * FINER, 2)
    threads = joined - 0.5 - BLOTCH_SHARE * (broad - 0.5)
    threads *= 1 / max(spread(threads), FLATTEST)
    bounded: Field = 1.55 * threads / np.sqrt(5 + threads * threads)
    return bounded.clip(-1, 1)


def ranks(cloth: Floats) -> Field:
    """Each cell's rank from 0 to 1. Equal cells share the middle one, so a blank cloth is 0.5."""
    _, shade, counts = np.unique(np.rint(cloth * SHADES), return_inverse=True, return_counts=True)
    middles = (np.cumsum(counts) - counts / 2) / cloth.size
    ranked: Field = middles[shade].reshape(cloth.shape).astype(np.float32)
    return ranked


def along_threads(field: Field) -> Field:
    """Smooth each place in the way that it changes least, or a diagonal would be a row of dots."""
    side, wide = len(field), np.pad(field, FINER, "wrap")
    total, weights = np.zeros((2, side, side), np.float32)
    for south, east in THREADS:
        near = {
            step: wide[FINER + step * south :, FINER + step * east :][:side, :side]
            for step in range(-FINER, FINER + 1, 2)
        }
        change = np.square(near[FINER] - field) + np.square(near[-FINER] - field)
        evenness = 1 / (_wrapped_mean(change, FINER // 2, 2) + 0.002)
        weight = evenness * evenness * evenness
        total += weight * (near[-4] + near[4] + 3 * (near[-2] + near[2]) + 4 * field) * (1 / 12)
        weights += weight
    smooth: Field = total / weights
    return smooth


def _wrapped_mean(field: Field, reach: int, passes: int) -> Field:
    """A box blur of a field that wraps around."""
    for _ in range(2 * passes):
        sums = np.cumsum(np.concatenate([field[-reach - 1 :], field, field[:reach]]), axis=0)
        field = ((sums[2 * reach + 1 :] - sums[: -2 * reach - 1]) * (1 / (2 * reach + 1))).T
    return field
