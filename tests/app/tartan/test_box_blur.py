from math import pi

import numpy as np
from scipy.ndimage import uniform_filter

from skerry.app.tartan.box_blur import box_blur, classical_tartan
from skerry.settings.drawings import DRAWINGS

CELLS = np.random.default_rng(3).random((8, 8))


def test_passes_match_scipy_with_wrapped_edges():
    once = uniform_filter(CELLS, 3, mode="wrap")
    twice = uniform_filter(once, 3, mode="wrap")
    assert np.allclose(box_blur(CELLS, 2), twice)
    assert np.allclose(box_blur(CELLS, 1.25), 0.75 * once + 0.25 * twice)


def test_no_angle_is_no_blur():
    assert np.allclose(classical_tartan(CELLS, 0, log=False), CELLS / CELLS.max())


def test_the_checkerboard_only_fades_where_its_tartan_collapses():
    assert classical_tartan(DRAWINGS["checkerboard"], pi / 2, log=False).min() > 0.999


def test_an_empty_motif_stays_empty():
    assert not classical_tartan(np.zeros((4, 4)), 1, log=True).any()
