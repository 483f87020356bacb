from math import pi

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from skerry import Recipe, blur, generate
from skerry.generators.tartan.pattern import RUNE_ANGLES
from skerry.settings import motifs
from skerry.settings.drawings import DRAWINGS, RUNES


def tartan(**settings):
    return generate(Recipe(mode="tartan", **settings))


@pytest.mark.parametrize("side", motifs.SIDES)
def test_a_random_motif_has_five_cells_and_can_be_painted_exactly(side):
    for seed in "abcdefgh":
        motif = motifs.heights("random", side, seed)
        assert (motif.shape, np.count_nonzero(motif), motif.max()) == ((side, side), 5, 1)
        assert_array_equal(motifs.heights(motifs.painted(motif), 0, ""), motif)


def test_painted_text():
    assert motifs.heights("4:5zz2m", 0, "").tolist()[1:3] == [[0, 1, 1, 0], [0, 0.5, 0, 0]]
    full = np.random.default_rng(0).integers(1, 27, (32, 32)) / 26
    assert_array_equal(motifs.heights(motifs.painted(full), 0, ""), full)


def test_a_tartan_is_its_motif_after_an_eighth_turn_on_a_log_scale():
    expected = blur(motifs.heights("random", 16, "arran"), pi / 4, log=True)
    assert_allclose(tartan(seed="arran").heights, expected, atol=1e-10)


def test_every_rune_differs_from_every_other_at_both_angles():
    assert {DRAWINGS[rune].shape for rune in RUNES} == {(8, 8)}
    assert (pi / 32, pi / 8) == RUNE_ANGLES
    runes = {tartan(motif=rune, angle=angle).fingerprint for rune in RUNES for angle in RUNE_ANGLES}
    assert len(runes) == len(RUNES) * len(RUNE_ANGLES) >= 14


def test_shuffles_differ_and_keep_the_values():
    plain, *others = (tartan(shuffle=number).heights for number in range(4))
    for other in others:
        assert (other != plain).any()
        assert sorted(other.flat) == sorted(plain.flat)


def test_an_empty_motif_gives_an_empty_tartan():
    assert_array_equal(tartan(motif="8:", shots=10, noise=0.1).heights, np.zeros((8, 8)))
