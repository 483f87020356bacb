"""A mainland is a country at true scale."""

import numpy as np
import pytest
from scipy import ndimage
from tests.generators.landscape import measures
from tests.generators.landscape.measures import degrees, land, metres

from skerry import Recipe, SkerryError


def test_its_defaults_follow_the_preset_and_stay_out_of_the_link():
    recipe = Recipe(preset="mainland")
    assert (recipe.edition, recipe.width, recipe.relief) == (2, 200_000, 3000)
    assert "width" not in recipe.to_link()
    assert Recipe.from_link(recipe.to_link()) == recipe


@pytest.mark.parametrize("width", ["19 km", 4000, "501km"])
def test_a_width_that_it_cannot_be_true_to_is_refused(width):
    with pytest.raises(SkerryError, match="choose 20 km to 500 km"):
        Recipe(preset="mainland", width=width)


@pytest.mark.slow
@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_it_has_ranges_plains_long_rivers_and_islands(make, seed):
    world = make("mainland", seed=seed, size=513)
    assert metres(world).max() > 1000
    ranges, _ = ndimage.label(ndimage.gaussian_filter(metres(world), 3) > 550)
    assert (np.bincount(ranges.ravel())[1:] > 150).sum() >= 2
    assert (degrees(world)[land(world)] < 1.5).mean() > 0.15
    rivers, _ = ndimage.label(world.water > 0, np.ones((3, 3)))
    longest = max(max(b.stop - b.start for b in box) for box in ndimage.find_objects(rivers))
    assert longest * measures.spacing(world) > 35_000
    assert ndimage.label(land(world))[1] > 10


@pytest.mark.slow
@pytest.mark.parametrize("width", [20_000, 500_000])
def test_snow_and_rivers_keep_their_real_sizes(make, width):
    world = make("mainland", seed="a", size=513, width=width)
    assert not world.layers["snow"][metres(world) < 1000].any()
    assert world.layers["snow"].any() == (width == 500_000)  # a small country has low ranges
    on_rivers = (world.water > 0) & (world.layers["flow"] == 1)
    assert 1 < np.median(world.water[on_rivers]) * measures.spacing(world) < 60
