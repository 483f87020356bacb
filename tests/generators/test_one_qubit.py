"""The one-qubit presets, their walks, and the tartans laid over them."""

from math import pi

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from skerry import Recipe, generate
from skerry.generators.one_qubit import PRESETS, walks
from skerry.generators.overlay.layering import scattered, woven
from skerry.portable.resample import resample


def heights(**settings):
    return generate(Recipe(**settings)).heights


def coordinates(size, extent):
    return np.meshgrid(*[(np.arange(size) - size / 2) * 2 * extent / size] * 2)


def test_peak_and_ripples():
    peak = heights(preset="peak", size=30)
    assert [peak[15, 15], peak[23, 23]] == pytest.approx([1, 0.5625])
    assert heights(preset="ripples", size=30)[23, 23] == pytest.approx(0.0625)


@pytest.mark.parametrize("size", [16, 51, 200, 204, 257])
def test_classic_matches_its_closed_form(size):
    x, y = coordinates(size, 25)
    d = np.floor(np.hypot(x, y) + 1e-9).astype(int)
    w = np.min(
        [np.hypot(x - at[d, 0], y - at[d, 1]) for at in walks.corner_walkers("arran", 35)], 0
    )
    expected = (np.cos(pi * d / 80) * np.cos(pi * w / 70)) ** 4
    assert_allclose(heights(preset="classic", seed="arran", size=size), expected, atol=1e-12)


def ridge_from(walk):
    x, y = coordinates(40, 20)
    xs, ys = np.moveaxis(walk[(abs(x) + abs(y)).astype(int)], -1, 0)
    return ((1 + np.cos(pi * (x + xs) / 64) * np.cos(pi * (y + ys) / 64)) / 2) ** 2


def test_ridge_matches_its_closed_form():
    expected = ridge_from(walks.outward_walk("arran", 40))
    assert_allclose(heights(preset="ridge", seed="arran", size=40), expected, atol=1e-12)


@pytest.mark.parametrize("seed", "abcde")
def test_walks_go_outwards_by_unit_steps(seed):
    walk, walkers = walks.outward_walk(seed, 40), walks.corner_walkers(seed, 35)
    assert walk.shape == (41, 2) and walkers.shape == (4, 36, 2)
    for path in (walk, *walkers):
        assert_array_equal(abs(path).sum(1), range(len(path)))
        assert (abs(np.diff(path, axis=0)).sum(1) == 1).all()
    assert len({tuple(np.sign(path[-1])) for path in walkers}) == 4


def test_a_player_makes_the_land_ring_by_ring():
    assert walks.player_walk("EWNNSEE").tolist() == [[0, 0], [1, 0], [0, -2], [2, -1]]
    x, y = coordinates(40, 20)
    assert_array_equal(heights(mode="explore", walk="EWNN", size=40) > 0, abs(x) + abs(y) <= 2)
    whole = "NE" * 20
    expected = ridge_from(walks.player_walk(whole))
    assert_allclose(heights(mode="explore", walk=whole, size=40), expected, atol=1e-12)


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "custom"])
def test_custom_can_start_from_any_one_qubit_preset(name):
    custom = heights(preset="custom", size=40, **PRESETS[name].parameters._asdict())
    assert_array_equal(custom, heights(preset=name, size=40))


def test_custom_gates_need_no_variable():
    assert_allclose(heights(preset="custom", gates="h", size=16), np.full((16, 16), 0.25))


def test_shots_scatter_each_cell_as_a_binomial_would():
    exact, sampled = (np.sqrt(heights(preset="classic", size=128, shots=n)) for n in (0, 10_000))
    unsure = (exact > 0.05) & (exact < 0.95)
    scores = (sampled - exact)[unsure] / np.sqrt(exact * (1 - exact) / 10_000)[unsure]
    assert [scores.mean(), scores.std()] == pytest.approx([0, 1], abs=0.04)


def test_readout_noise_lowers_a_certain_one():
    assert heights(preset="peak", size=30, noise=0.1)[15, 15] == pytest.approx(0.81)


@pytest.mark.parametrize(("size", "side"), [(16, 32), (37, 4), (200, 16)])
def test_woven_weights_sum_to_one(size, side):
    island = np.random.default_rng(0).random((size, size))
    assert_allclose(woven(island, np.full((side, side), 0.6), "a"), island / island.max())


def test_woven_lifts_the_island_by_one_to_two_times():
    lift = heights(preset="woven", size=200) / heights(preset="classic", size=200)
    assert 1.3 < lift.max() / lift.min() <= 2


def test_scattered_patches_follow_the_height_and_are_clipped():
    island = np.zeros((64, 64))
    island[0, 0], island[40, 40] = 1, 3
    piled = scattered(island, np.ones((4, 4)), "a")
    assert np.count_nonzero(piled) == 4 + 16
    assert piled[:2, :2] == pytest.approx(np.full((2, 2), 1 / 3), abs=0.04)
    assert (piled[38:42, 38:42] == 1).all()


@pytest.mark.parametrize("overlay", [woven, scattered])
def test_an_empty_island_stays_empty(overlay):
    assert not overlay(np.zeros((20, 20)), np.ones((8, 8)), "a").any()


def test_resampling_a_ramp_makes_no_stairs():
    assert resample(np.array([[0.0, 1.0]]), (1, 5)).tolist() == [[0, 0.25, 0.5, 0.75, 1]]
