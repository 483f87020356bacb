import numpy as np
import pytest

from skerry import Recipe, generate
from skerry.ground.record import Ground
from skerry.places.biomes import survey
from skerry.places.strip import BIOMES
from skerry.window import Window


def biome_weights(heights, sea_level, water):
    window = Window.of(Recipe(), Ground(heights, water), sea_level)
    return np.concatenate([strip.weights for strip in survey(window)], axis=1)


def commonest(weights, where):
    return BIOMES[weights[:, where].sum(axis=1).argmax()]


@pytest.mark.parametrize("size", [2, 16, 129, 300])
@pytest.mark.parametrize("sea_level", [0, 0.25, 1])
def test_weights_are_shares_of_one(size, sea_level):
    heights, water = np.random.default_rng(size).random((2, size, size))
    weights = biome_weights(heights, sea_level, water)
    assert (weights.shape, weights.dtype) == ((len(BIOMES), size, size), np.float32)
    assert weights.min() >= 0
    assert np.abs(weights.sum(axis=0) - 1).max() < 1e-5


def test_a_cone_runs_from_water_through_sand_to_snow():
    heights = np.clip(1 - 1.2 * np.hypot(*np.indices((400, 400)) / 200 - 1), 0, 1)
    weights = biome_weights(heights, 0.25, None)
    assert weights[0, heights < 0.24].min() == 1
    assert commonest(weights, (heights > 0.3) & (heights < 0.35)) in ("grass", "forest")
    assert commonest(weights, heights > 0.9) == "snow"


def test_a_gentle_shore_is_sand():
    heights = np.tile(np.linspace(0.2, 0.3, 200), (200, 1))
    weights = biome_weights(heights, 0.25, None)
    assert commonest(weights, (heights > 0.251) & (heights < 0.255)) == "sand"


@pytest.mark.slow
def test_rivers_are_water_and_an_island_has_every_biome_at_any_size():
    shares = []
    for size in (200, 500):
        world = generate(Recipe(seed="arran", size=size))
        weights = biome_weights(world.heights, world.sea_level, world.water)
        assert (weights[BIOMES.index("water")] >= world.water).all()
        shares.append(weights.mean(axis=(1, 2)))
    assert min(shares[0]) > 0.001
    assert shares[0] == pytest.approx(shares[1], abs=0.03)
