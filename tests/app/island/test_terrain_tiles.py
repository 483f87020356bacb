"""The tiles that a walker is sent: how fine they are, and that their number has a bound."""

import numpy as np
import pytest

import skerry
from skerry.app.island.terrain.frame import Frame
from skerry.app.island.terrain.quadtree import Quadtree, Viewpoint
from skerry.errors import RecipeError
from skerry.settings.standpoint import Standpoint
from skerry.world import window_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["isle", "ocean", "mainland"])
def window(request):
    return window_of(skerry.generate(skerry.Recipe(preset=request.param, edition=2, size=17)))


def viewpoints(window, size):
    reach_m = window.width * (500 if window.recipe.preset == "ocean" else 0.5)
    places = np.random.default_rng(0).uniform(-reach_m, reach_m, (20, 2))
    return [Viewpoint(size, 1, x, z, 0) for x, z in places.tolist()]


@pytest.mark.parametrize("size", [65, 129])
def test_the_ground_underfoot_is_as_fine_as_the_manual_says(window, size):
    tree = Quadtree(frame := Frame.of(window))
    for at in viewpoints(window, size):
        boxes = [frame.in_metres(frame.tiling.box(tile)) for tile in tree.wanted(at)]
        gap_m = min(box.side for box in boxes if box.holds(at.x, at.z)) / (size - 1)
        assert gap_m <= (6.2 if window.recipe.preset == "mainland" else 0.5)


def test_each_tile_follows_its_parent_and_few_are_kept(window):
    tree = Quadtree(Frame.of(window))
    for at in viewpoints(window, 129):
        wanted, kept = tree.wanted(at), tree.kept(at)
        for place, tile in enumerate(wanted):
            assert tree.parent(tile) in (None, *wanted[:place])
        assert {tree.parent(tile) for tile in kept} <= {None, *kept}
        assert set(wanted) <= kept and len(kept) < 100


def test_a_standpoint_comes_back_from_the_browsers_metres(window):
    frame = Frame.of(window)
    for text in ("0.42/0.61/90", "0.12345/0.9/359/-20/80", "0/1"):
        assert str(frame.standpoint_at(frame.pose_at(Standpoint.read(text)))) == text


@pytest.mark.parametrize("text", ["0.5", "a/b", "nan/0", "0/0/0/90", "0/0/0/0/-1", "1/2/3/4/5/6"])
def test_a_bad_standpoint_is_refused_by_name(text):
    with pytest.raises(RecipeError, match="standpoint"):
        skerry.Recipe(standpoint=text)
