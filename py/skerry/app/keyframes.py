"""Sketches at a few places along a dragged slider, with the worlds between them blended.

A sketch takes longer than all the rest of a slider's move, and a blend takes next to no time.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import copysign, inf, pi
from typing import Any

from skerry.errors import SkerryError
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe
from skerry.settings import TABLE
from skerry.world import World, window_of

# By setting, the widest gap between two sketches whose blend still looks like a sketch.
GAPS = {
    "land": 0.05,
    "sea_level": 0.08,
    "ruggedness": 0.15,
    "erosion": 0.15,
    "rivers": 0.1,
    "grain": 0.15,
    "angle": pi / 16,
    "strike": 15,
    "wind": 45,
}
LEEWAY = 1.001  # for a gap's rounding error


class Keyframes:
    """For the slider of one setting, while all else stays as it is."""

    def __init__(self, name: str, sketch: Callable[[Recipe], World]) -> None:
        self._name, self._sketch = name, sketch
        self._kept: dict[float, World] = {}

    def world(self, recipe: Recipe) -> World:
        """It makes one sketch at most: ahead of a slow hand, and under a fast one."""
        value, gap = getattr(recipe, self._name), GAPS[self._name]
        below = max((at for at in self._kept if at <= value), default=-inf)
        above = min((at for at in self._kept if at >= value), default=inf)
        near, far = sorted((below, above), key=lambda at: abs(at - value))
        if near == value:
            return replace(self._kept[near], recipe=recipe)
        if abs(near - value) >= gap:
            return self._add(recipe)
        if abs(far - near) > gap * LEEWAY:
            least, most = TABLE[self._name].bounds
            far = min(max(near + copysign(gap, value - near), least), most)
            ahead: dict[str, Any] = {self._name: far}
            try:
                self._add(replace(recipe, **ahead))
            except SkerryError:  # a value that the user has not asked for
                return self._add(recipe)
        return _blend(self._kept[near], self._kept[far], (value - near) / (far - near), recipe)

    def _add(self, recipe: Recipe) -> World:
        world = self._kept[getattr(recipe, self._name)] = self._sketch(recipe)
        return world


def _blend(start: World, end: World, share: float, recipe: Recipe) -> World:
    def mix(one: Floats, other: Floats) -> Floats:
        return one + (other - one) * share

    def mix_each(ones: Mapping[str, Floats], others: Mapping[str, Floats]) -> dict[str, Floats]:
        return {name: mix(one, others[name]) for name, one in ones.items()}

    first, last = window_of(start).ground, window_of(end).ground
    ground = replace(first, layers=mix_each(first.layers, last.layers))
    if (around := first.surroundings) and (later := last.surroundings):
        rim, coarse = mix(around.rim, later.rim), mix_each(around.coarse, later.coarse)
        ground = replace(ground, surroundings=replace(around, rim=rim, coarse=coarse))
    return replace(
        start,
        recipe=recipe,
        heights=mix(first.heights, last.heights),
        sea_level=recipe.sea_level,
        water=None if first.water is None else mix(first.water, last.fresh),
        _ground=ground,
    )
