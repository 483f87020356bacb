import numpy as np
import pytest
from scipy import ndimage

from skerry.portable import fields
from skerry.portable.strips import strips


def bowl(side):
    y, x = np.indices((side, side)) / (side - 1)
    return (x * x + 0.5 * x * y - y).astype(np.float32)


@pytest.mark.parametrize("side", [16, 33, 100])
def test_resize_is_exact_on_a_quadratic_away_from_the_edge(side):
    inner = np.s_[side // 10 : -side // 10, side // 10 : -side // 10]
    assert fields.resize(bowl(21), side)[inner] == pytest.approx(bowl(side)[inner], abs=1e-6)


def test_resize_keeps_the_corners_and_a_level_field():
    corners = np.ix_([0, -1], [0, -1])
    assert np.array_equal(fields.resize(bowl(21), 50)[corners], bowl(21)[corners])
    assert (fields.resize(np.full((9, 9), 0.3, np.float32), 50) == np.float32(0.3)).all()


def test_strips_join_into_the_whole():
    parts = [fields.resize(bowl(21), 700, rows) for rows in strips(700)]
    assert len(parts) > 1
    assert np.array_equal(np.concatenate(parts), fields.resize(bowl(21), 700))


def test_double_agrees_with_resize():
    field = np.random.default_rng(1).random((17, 17), np.float32)
    assert fields.double(field) == pytest.approx(fields.resize(field, 33), abs=1e-6)


def test_soften_and_look_up_match_scipy():
    rng = np.random.default_rng(2)
    field = rng.random((17, 17), np.float32)
    kernel = np.outer([1, 2, 1], [1, 2, 1]) / 16
    blurred = ndimage.convolve(field, kernel, mode="nearest")
    assert fields.soften(field) == pytest.approx(blurred, abs=1e-6)
    x, y = rng.uniform(-1.2, 1.2, (2, 200)).astype(np.float32)
    expected = ndimage.map_coordinates(field, [8 * y + 8, 8 * x + 8], order=1, mode="nearest")
    assert fields.look_up(field, x, y) == pytest.approx(expected, abs=2e-3)
