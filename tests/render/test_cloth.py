import numpy as np
import pytest
from tests.marks import slow_except

from skerry import Recipe, generate
from skerry.render.cloth import flat, weave
from skerry.settings.cloths import CLOTHS

WOVEN = [cloth for cloth in CLOTHS if cloth != "grey"]
LUMA = [0.2126, 0.7152, 0.0722]
TARTAN = generate(Recipe(mode="tartan", seed="arran")).heights


def cell_means(pixels, side):
    step = len(pixels) // side
    return pixels.reshape(side, step, side, step, 3).mean(axis=(1, 3))


def test_grey_is_the_plain_heights():
    expected = np.kron(np.rint(TARTAN * 255), np.ones((5, 5)))
    assert np.array_equal(weave(TARTAN, "grey", 80), np.dstack([expected] * 3))


@pytest.mark.parametrize("cloth", CLOTHS)
def test_a_higher_cell_has_a_lighter_yarn(cloth):
    ramp = np.linspace(0, 1, 16).reshape(4, 4)
    assert (np.diff((flat(ramp, cloth, 4) @ LUMA).ravel()) > 0).all()


@pytest.mark.parametrize("cloth", WOVEN)
def test_heights_can_be_read_from_the_cloth(cloth):
    brightness = cell_means(weave(TARTAN, cloth, 512), 16) @ LUMA
    ranks = [values.ravel().argsort().argsort() for values in (brightness, TARTAN)]
    assert np.corrcoef(*ranks)[0, 1] > 0.97


def test_the_cloth_shows_a_diagonal_twill():
    plain = weave(np.full((8, 8), 0.7), "moss", 1024) @ LUMA
    thread = 8

    def likeness(down, across):
        return np.corrcoef(plain.ravel(), np.roll(plain, (down, across), (0, 1)).ravel())[0, 1]

    assert likeness(thread, -thread) > 0.85
    assert likeness(thread, thread) < 0.6


@pytest.mark.parametrize(
    "size", slow_except([16, 17, 31, 100, 129, 255, 301, 513, 777, 1025], 16, 17, 129)
)
@pytest.mark.parametrize("side", [4, 32])
def test_the_edge_of_a_tile_is_like_any_other_line_between_cells(size, side):
    """Plain heights leave only the weave, whose steps across the edge must not stand out."""
    pixels = weave(np.full((side, side), 0.8), "sea", size)
    assert (pixels.shape, pixels.dtype) == ((size, size, 3), np.uint8)
    for lines in (pixels @ LUMA, (pixels @ LUMA).T):
        steps = np.abs(lines - np.roll(lines, 1, axis=0)).mean(axis=1)
        assert steps[0] <= 1.25 * steps[1:].max()


@pytest.mark.parametrize("size", slow_except([300, 500, 1004], 300))
def test_the_weave_runs_on_across_the_edge(size):
    """Moving the heights by a quarter moves the picture, edge and all, but for the dye's tone."""
    moved = weave(np.roll(TARTAN, (4, 4), (0, 1)), "ember", size)
    expected = np.roll(weave(TARTAN, "ember", size), (size // 4, size // 4), (0, 1))
    assert np.allclose(moved, expected, rtol=0.3, atol=3)


@pytest.mark.slow
def test_size_is_only_resolution():
    small, large = (cell_means(weave(TARTAN, "heather", size), 16) for size in (256, 2048))
    assert np.abs(small - large).mean() < 3


@pytest.mark.slow
def test_the_largest_size_is_filled_to_its_corner():
    pixels = weave(np.ones((32, 32)), "peat", 4097)
    assert pixels.shape == (4097, 4097, 3)
    assert pixels[-32:, -32:].mean() == pytest.approx(pixels[:32, :32].mean(), rel=0.15)
