import numpy as np
import pytest
from PIL import Image
from tests.marks import slow_except

from skerry import Recipe, generate, save
from skerry.render.cloth import flat, swatch, weave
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


def test_own_colours_run_from_the_lowest_height_to_the_highest():
    pixels = flat(np.array([[0, 0.25], [0.5, 1]]), "000080-ff0000-ffffff", 2)
    assert pixels.tolist() == [[[0, 0, 128], [128, 0, 64]], [[255, 0, 0], [255, 255, 255]]]


@pytest.mark.parametrize("side", [4, 8, 16, 32])
@pytest.mark.parametrize("turn", [np.asarray, np.fliplr])
def test_on_the_bias_a_diagonal_is_a_band_with_straight_edges(side, turn):
    """It is the same all along its length, across the tile's edges too. Squares would be steps."""
    lit = turn(swatch(turn(np.eye(side)), "000000-ffffff", on_bias=True)[..., 0] == 255)
    threads = 128 // side
    across = np.array([np.roll(row, threads - y) for y, row in enumerate(lit)])
    assert across[:, threads // 2 + 1 : 3 * threads // 2].all()
    assert not across[:, 3 * threads // 2 + 1 :].any()
    assert not across[:, : threads // 2].any()


@pytest.mark.parametrize("cloth", WOVEN)
def test_heights_can_be_read_at_the_centres_of_cells_on_the_bias(cloth):
    heights = generate(Recipe(mode="tartan", weave="argyle")).heights
    cells = (weave(heights, cloth, 512, on_bias=True) @ LUMA).reshape(16, 32, 16, 32)
    centres = cells[:, 8:24, :, 8:24].mean(axis=(1, 3))
    ranks = [values.ravel().argsort().argsort() for values in (centres, heights)]
    assert np.corrcoef(*ranks)[0, 1] > 0.97


def test_the_bias_runs_on_across_the_edge():
    moved = weave(np.roll(TARTAN, (4, 4), (0, 1)), "ember", 300, on_bias=True)
    expected = np.roll(weave(TARTAN, "ember", 300, on_bias=True), (75, 75), (0, 1))
    assert np.allclose(moved, expected, rtol=0.3, atol=3)


@pytest.mark.parametrize(
    ("gates", "on_bias"), [("tartan", False), ("h rows", False), ("twill", True), ("h; cz", True)]
)
def test_only_a_weave_that_joins_qubits_is_saved_on_the_bias(gates, on_bias, tmp_path):
    world = generate(Recipe(mode="tartan", weave=gates, cloth="012 f80", size=64))
    save(world, tmp_path / "cloth.png")
    expected = weave(world.heights, "001122-ff8800", 64, on_bias=on_bias)
    assert np.array_equal(Image.open(tmp_path / "cloth.png"), expected)
