import math
import random

import pytest

from skerry import Recipe
from skerry.app.island.tiling import DEEPEST, HOME, MOST_TILES, TILE_SIZE, Box, Tiling, Viewport
from skerry.errors import RecipeError
from skerry.settings.camera import Camera
from skerry.settings.tiles import Tile

ISLE = Tiling.of(Recipe(preset="isle"))


def test_at_home_an_island_needs_no_tiles_and_the_ocean_only_its_sides():
    viewport = Viewport(Camera(), 1000, 700)
    assert ISLE.wanted(viewport, 512) == []
    sides = Tiling.of(Recipe(preset="ocean")).wanted(viewport, 512)
    assert sorted(sides) == [(1, x, y) for x in (-1, 2) for y in (0, 1)]


@pytest.mark.parametrize("home", ["0/0/0", "3/-5/2", f"2/{10**30}/-{10**30}"])
def test_tiles_cover_the_view_from_its_middle_and_are_few(home):
    tiling, dice = Tiling.of(Recipe(preset="ocean", tile=home)), random.Random(home)
    for _ in range(50):
        span = 2 ** dice.uniform(-6, 0) * tiling.whole_map.side
        x, y, width, height = (
            dice.uniform(2e3, 3e3),
            dice.uniform(-9, 9),
            dice.randint(300, 2500),
            800,
        )
        viewport = Viewport(Camera(x, y, span), width, height)
        wanted, zoom = tiling.wanted(viewport, 512), tiling.zoom_for(viewport, 512)
        assert [tile.zoom for tile in wanted] == sorted(tile.zoom for tile in wanted)
        sharp = [tiling.box(tile) for tile in wanted if tile.zoom == zoom]
        assert len(sharp) <= MOST_TILES and sharp[0].holds(x, y)
        for _ in range(10):
            across, down = (dice.uniform(-0.5, 0.5) * side for side in (width, height))
            place = (at + way * span / min(width, height) for at, way in ((x, across), (y, down)))
            place = tuple(place)
            assert any(box.holds(*place) for box in sharp)


def test_zooming_in_keeps_about_a_sample_for_each_pixel():
    for step in range(1, 13):
        span = 2 ** (-step / 2)
        zoom = ISLE.zoom_for(Viewport(Camera(0.5, 0.5, span), 1000, 700), 512)
        stretch = 700 / (span * (TILE_SIZE - 1) * 2**zoom)
        assert abs(math.log2(stretch)) < 0.6 and zoom <= DEEPEST


def test_an_island_has_no_tiles_beyond_its_map():
    assert ISLE.covering(1, Viewport(Camera(0, 0, 0.9), 900, 900)) == [Tile(1, 0, 0)]


def test_the_tile_in_view_is_one_that_the_size_allows():
    view = Box(0.297, 0.797, 1 / 64)
    assert ISLE.holding(view, 257) == Tile(6, 19, 51)
    assert ISLE.holding(view, 2049) == Tile(4, 4, 12)
    part = Tiling.of(Recipe(preset="isle", tile="2/1/3"))
    assert part.holding(HOME, 512) == part.home and part.box(part.home) == HOME


def test_the_tile_in_view_holds_most_of_it_and_no_smaller_one_does():
    dice = random.Random(2)
    for _ in range(100):
        side = 2 ** dice.uniform(-6, 0)
        view = Box(dice.uniform(0, 1 - side), dice.uniform(0, 1 - side), side)
        tile = ISLE.holding(view, 257)
        assert ISLE.box(tile).share_of(view) >= 0.75
        assert all(ISLE.box(part).share_of(view) < 0.75 for part in tile.parts(tile.zoom + 1))
        assert len(ISLE.around(view, 257)) <= 25


def test_a_camera_is_in_the_link_and_changes_no_land():
    recipe = Recipe(camera=" 0.250001, −3 ,0.125")
    assert "camera=0.25/-3/0.125&" in recipe.to_link()
    assert Recipe.from_link(recipe.to_link()) == recipe
    assert Recipe(camera="0.5/0.5/1") == Recipe()


@pytest.mark.parametrize("text", ["1/2", "a/b/c", "0/0/0", "nan/0/1", "0/inf/1", "0/0/-1"])
def test_a_camera_that_makes_no_sense_is_refused(text):
    with pytest.raises(RecipeError, match=r"camera is .*span"):
        Recipe(camera=text)
