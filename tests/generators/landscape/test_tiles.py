"""Tiles: exactly a part of the whole map, with no seams, anywhere in the ocean."""

import pickle
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.generators.landscape.measures import land, metres
from tests.marks import landscapes

from skerry import Recipe, SkerryError, generate
from skerry.generators.landscape import blocks
from skerry.generators.landscape.kinds import FIRST_KINDS as KINDS
from skerry.generators.landscape.ocean import CORE, Ocean
from skerry.portable.lattice import Square
from skerry.render import picture
from skerry.render.normals import normals
from skerry.world import window_of

seeded = settings(max_examples=12, deadline=None, derandomize=True, database=None)


def everything(world):
    window = window_of(world)
    drawn = {"picture": picture(window), "normals": normals(window)}
    return {"heights": world.heights, "fresh water": world.water, **world.layers, **drawn}


def assert_equal(one, in_one, other, in_other):
    for name, values in one.items():
        if name == "picture":  # it may be drawn with sums that round by their length
            assert np.abs(values[in_one].astype(int) - other[name][in_other]).max() <= 1
        else:
            assert np.array_equal(values[in_one], other[name][in_other]), name


@pytest.mark.parametrize(("preset", "edition"), landscapes(quick="isle"))
def test_a_tile_is_that_part_of_the_whole_map(make, preset, edition):
    make = partial(make, edition=edition)
    across = 512 if preset == "isle" else 1024
    world = make(preset, seed="tiles", size=across + 1, rivers=0.8)
    whole, random = everything(world), np.random.default_rng(0)
    places = np.argwhere(
        (world.water > 0) | land(world) & (random.random(world.water.shape) < 0.02)
    )
    for zoom in range(1, 6):
        gaps = across >> zoom
        y, x = (random.choice(places).clip(0, across - 1) // gaps).tolist()
        tile = make(preset, seed="tiles", size=gaps + 1, rivers=0.8, tile=f"{zoom}/{x}/{y}")
        there = np.s_[y * gaps : (y + 1) * gaps + 1, x * gaps : (x + 1) * gaps + 1]
        assert_equal(everything(tile), np.s_[:], whole, there)


@pytest.mark.slow
@seeded
@given(zoom=st.integers(3, 7), x=st.floats(0.3, 0.7), y=st.floats(0.3, 0.7), more=st.integers(1, 4))
def test_deep_tiles_are_parts_of_each_other(make_each, zoom, x, y, more):
    outer = everything(
        make_each(seed="tiles", size=257, tile=f"{zoom}/{int(x * 2**zoom)}/{int(y * 2**zoom)}")
    )
    column, row = (int(at * 2 ** (zoom + more)) for at in (x, y))
    gaps = 256 >> more
    inner = everything(make_each(seed="tiles", size=gaps + 1, tile=f"{zoom + more}/{column}/{row}"))
    top, left = row % 2**more * gaps, column % 2**more * gaps
    assert_equal(inner, np.s_[:], outer, np.s_[top : top + gaps + 1, left : left + gaps + 1])


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "far"), [("isle", 0), ("ocean", 0), ("ocean", -(10**20))])
@seeded
@given(
    size=st.integers(16, 250),
    zoom=st.integers(1, 7),
    x=st.floats(0.2, 0.49),
    y=st.floats(0.2, 0.49),
)
def test_neighbours_of_any_size_share_their_edge(make_each, preset, far, size, zoom, x, y):
    x, y = (int(at * 2**zoom) + (far << zoom) for at in (x, y))
    here, east, south = (
        everything(make_each(preset, seed="tiles", size=size, tile=f"{zoom}/{column}/{row}"))
        for column, row in ((x, y), (x + 1, y), (x, y + 1))
    )
    assert_equal(here, np.s_[:, -1], east, np.s_[:, 0])
    assert_equal(here, np.s_[-1], south, np.s_[0])


def test_the_size_of_the_blocks_changes_nothing(make_each, monkeypatch):
    usual = make_each(seed="tiles", size=150, tile="3/4/4")
    monkeypatch.setattr(blocks, "BLOCK", 50)
    assert np.array_equal(make_each(seed="tiles", size=150, tile="3/4/4").heights, usual.heights)


def test_a_tile_does_not_depend_on_what_was_made_before(make):
    make(seed="tiles", size=65, tile="2/2/2")
    kept = make(seed="tiles", size=65, tile="2/1/1")
    assert np.array_equal(generate(kept.recipe).heights, kept.heights)


@pytest.mark.slow
def test_every_level_adds_detail_and_keeps_the_shape(make_each):
    coarse = make_each(seed="tiles", size=257).heights
    y, x = (int(at) // 2 for at in np.unravel_index(coarse.argmax(), coarse.shape))
    levels = [
        metres(make_each(seed="tiles", size=size, tile=f"7/{x}/{y}"))
        for size in (17, 33, 65, 129, 257)
    ]
    for old, new in pairwise(levels):
        cell = 4000 / 128 / (len(new) - 1)
        assert 0.02 * cell < (new[::2, ::2] - old).std() < cell


@pytest.mark.slow
def test_the_far_ocean_is_as_good_as_the_near(make_each):
    def survey(start):
        worlds = [make_each("ocean", size=65, tile=f"0/{start + x}/{-start}") for x in range(8)]
        return np.mean([land(each).mean() for each in worlds]), max(
            metres(each).max() for each in worlds
        )

    for start in (0, 10**6, 10**30):
        share, summit = survey(start)
        assert 0.06 < share < 0.25 and summit > 150


def test_the_ocean_has_every_kind_and_size_and_no_grid():
    frames = Ocean("a").frames(Square(-2000, -2000, 4000))
    assert {frame.kind for frame in frames} == set(KINDS)
    assert len({frame.cells for frame in frames}) > 5
    centres = np.array([(frame.left, frame.top) for frame in frames]) + [
        [frame.cells / 2] for frame in frames
    ]
    counts, _ = np.histogram(centres % 256, 4, (0, 256))  # tile borders are like anywhere else
    assert counts.min() > 0.75 * counts.mean()
    halves = np.array([frame.cells * CORE / 2 for frame in frames])
    apart = np.abs(centres[:, None] - centres).max(axis=2) - (halves[:, None] + halves)
    assert apart[np.triu_indices(len(frames), 1)].min() > 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tile": "2/4/0"}, "at zoom 2, choose an x and a y from 0 to 3"),
        ({"tile": "0/0/-1"}, "only the ocean has no edge"),
        ({"tile": "8/0/0", "size": 257}, "choose a zoom up to 7; or at zoom 8, a size up to 129"),
        ({"tile": "7/0/0", "size": 258, "preset": "ocean"}, "at most 32,769 samples"),
        ({"tile": "-1/0/0"}, "choose a zoom from 0 to 11"),
        ({"tile": "2/1"}, "write zoom/x/y"),
        ({"tile": "2/1.5/1"}, "in whole numbers"),
        ({"tile": f"0/{'9' * 5000}/0", "preset": "ocean"}, "up to 100 digits"),
        ({"tile": "1/0/0", "preset": "highland"}, "highland has no tiles; choose isle, fjords"),
    ],
)
def test_a_bad_tile_says_what_is_allowed(settings, message):
    with pytest.raises(SkerryError, match=message):
        Recipe(**{"preset": "isle", **settings})


def test_a_tile_is_in_the_link_however_it_was_typed():
    recipe = Recipe(preset="ocean", tile=" 2, −1, +03 ")
    assert "tile=2/-1/3" in recipe.to_link()
    assert Recipe.from_link(recipe.to_link()) == pickle.loads(pickle.dumps(recipe)) == recipe


@pytest.mark.parametrize(
    "change", [lambda heights: heights * 0.5, lambda heights: heights[::2, ::2]]
)
def test_a_caller_may_edit_or_resize_the_heights(make, change):
    world = make(seed="tiles", size=65, tile="1/0/0")
    edited = replace(world, heights=change(world.heights), water=None)
    assert np.array_equal(window_of(edited).heights, edited.heights)
    assert (
        picture(window_of(edited)).shape[:2] == edited.layers["depth"].shape == edited.heights.shape
    )
