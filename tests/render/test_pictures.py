from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage

from skerry import Recipe, generate
from skerry.render import BIOME_COLOURS, picture, surface
from skerry.render.cloth import weave
from skerry.world import World, window_of


@pytest.fixture(scope="module")
def island():
    return generate(Recipe(seed="arran", size=200))


def seen(world, **view):
    return picture(window_of(replace(world, recipe=replace(world.recipe, **view))))


def cone(size=101):
    heights = np.clip(0.9 - np.hypot(*np.indices((size, size)) * 2 / (size - 1) - 1), 0, 1)
    return World(Recipe(size=size), heights, 0.25)


@pytest.mark.parametrize("view", ["colour", "contour", "grey", "3d"])
@pytest.mark.parametrize("level", [0, 0.25, 1])
def test_every_view_draws_a_level_map_in_one_colour(view, level):
    with np.errstate(divide="raise", invalid="raise"):
        pixels = picture(window_of(World(Recipe(view=view), np.full((16, 16), float(level)), 0.25)))
    assert (pixels.shape, pixels.dtype) == ((16, 16, 3), np.uint8)
    assert (pixels == pixels[0, 0]).all()


def test_grey_is_the_heights_and_3d_is_colour(island):
    assert np.array_equal(seen(island, view="grey")[..., 1], np.rint(island.heights * 255))
    assert np.array_equal(seen(island, view="3d"), picture(window_of(island)))


def test_water_is_blue_and_darker_where_deep(island):
    red, green, blue = picture(window_of(island)).astype(int).transpose(2, 0, 1)
    heights = island.heights
    assert (blue > red)[(heights < 0.24) | (island.water > 0.9)].all()
    assert green[heights < 0.05].mean() + 50 < green[(heights > 0.2) & (heights < 0.25)].mean()
    assert (green > blue)[(heights > 0.27) & (heights < 0.4) & (island.water == 0)].mean() > 0.95


@pytest.mark.parametrize(
    ("light", "sunny", "shady"),
    [(0, (25, 50), (75, 50)), (90, (50, 75), (50, 25)), (225, (68, 32), (32, 68))],
)
def test_the_slope_that_faces_the_sun_is_brighter(light, sunny, shady):
    lit = seen(cone(), light=light).sum(axis=2) / surface(window_of(cone())).sum(axis=2)
    assert lit[sunny] > 1 > lit[shady]


def test_surface_is_unlit(island):
    assert np.array_equal(
        surface(window_of(replace(island, recipe=Recipe(light=90)))), surface(window_of(island))
    )
    assert tuple(surface(window_of(cone()))[50, 50]) == BIOME_COLOURS["snow"]


def test_contours_ring_a_cone_at_every_step_of_height():
    red = seen(cone(801), view="contour")[400, 405:650, 0].astype(int)
    _, lines = ndimage.label(red < ndimage.median_filter(red, 9) - 15)
    assert lines == 12  # 0.85 down to 0.3


def test_each_stage_is_drawn_at_the_size_of_the_map(island):
    qubit, tartan, eroded = (seen(island, stage=stage) for stage in ("qubit", "tartan", "erosion"))
    assert qubit.shape == tartan.shape == eroded.shape == (200, 200, 3)
    detail = [
        np.abs(np.diff(pixels.astype(int), axis=0)).mean() for pixels in (qubit, tartan, eroded)
    ]
    assert detail == sorted(set(detail))
    assert np.array_equal(seen(cone(), stage="qubit"), picture(window_of(cone())))


@pytest.mark.slow
def test_a_map_looks_the_same_at_any_size(island):
    large = picture(window_of(generate(replace(island.recipe, size=600))))
    shrunk = large.reshape(200, 3, 200, 3, 3).mean(axis=(1, 3))
    assert np.abs(shrunk - picture(window_of(island))).mean() < 6


def test_strips_leave_no_seams():
    rows = picture(window_of(cone(700)))[:, 300].astype(int)
    assert np.abs(np.diff(rows[130:570], axis=0)).max() < 20


def test_a_tartan_is_drawn_as_cloth():
    world = generate(Recipe(mode="tartan", size=64))
    assert np.array_equal(picture(window_of(world)), weave(world.heights, world.recipe.cloth, 64))
