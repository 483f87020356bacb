from functools import reduce
from math import pi

import numpy as np
import pytest
from tests.marks import slow_except

from skerry.errors import PictureError, SkerryError
from skerry.photo.blur import Effect, blur_in_pieces, blur_photo
from skerry.photo.shrinking import area_means, shrink
from skerry.pieces import finish


def noise(shape, dtype=np.uint8, seed=0):
    return np.random.default_rng(seed).integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def test_one_lit_pixel_spreads_as_the_closed_form_says():
    blurred = blur_photo(np.array([[65535, 0], [0, 0]], np.uint16), pi / 4)
    assert np.allclose(blurred / blurred.max(), [[1, 0.171573], [0.171573, 0.029437]], atol=2e-5)


@pytest.mark.parametrize("axis", ["x", "y"])
def test_each_channel_matches_plain_matrices(axis):
    pixels = noise((8, 8, 3), np.uint16) // 16
    c, s = np.cos(0.2), np.sin(0.2)
    gate = np.array([[c, -1j * s], [-1j * s, c]] if axis == "x" else [[c, -s], [s, c]])
    gray = np.arange(8) ^ np.arange(8) >> 1
    layer = reduce(np.kron, [gate] * 3)[np.ix_(gray, gray)]
    expected = abs(np.einsum("ay,bx,yxc->abc", layer, layer, np.sqrt(pixels, dtype=float))) ** 2
    assert np.allclose(blur_photo(pixels, 0.4, axis), expected, rtol=0, atol=0.52)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("shape", [(1, 1), (1, 9, 1), (33, 20, 2), (300, 200, 3), (17, 64, 4)])
def test_angle_zero_returns_the_same_pixels(shape, dtype):
    pixels = noise(shape, dtype)
    blurred = blur_photo(pixels, 0)
    assert blurred.dtype == dtype
    assert np.array_equal(blurred, pixels)


@pytest.mark.parametrize("angle", [0, pi / 8, 2])
@pytest.mark.parametrize("colour", [(120, 80, 40), (255, 0, 0), (0, 0, 0), (255, 255, 255)])
@pytest.mark.parametrize("shape", [(1, 1), (5, 5), (21, 50)])
def test_a_flat_colour_stays_flat_up_to_its_edges(shape, colour, angle):
    pixels = np.full((*shape, 3), colour, np.uint8)
    assert np.array_equal(blur_photo(pixels, angle), pixels)


@pytest.mark.parametrize("axis", ["x", "y"])
def test_an_empty_channel_stays_empty_around_a_black_row(axis):
    pixels = np.full((12, 12, 3), (255, 0, 0), np.uint8)
    pixels[4] = 0
    blurred = blur_photo(pixels, pi / 8, axis)
    assert blurred[4, :, 0].any()
    assert not blurred[..., 1:].any()


@pytest.mark.parametrize("seed", slow_except(range(24), *range(6)))
def test_brightness_is_kept_even_where_highlights_clip(seed):
    random = np.random.default_rng(seed)
    pixels = noise((*random.integers(20, 70, 2), 3), seed=seed) | np.uint8([192, 128, 0])
    angle = random.choice([pi / 8, pi / 2, 1])
    blurred = blur_photo(pixels, angle, "xy"[seed % 2], random.choice([-1, 0, 0, 1]))
    assert np.allclose(blurred.mean(axis=(0, 1)), pixels.mean(axis=(0, 1)), rtol=0, atol=0.5)


@pytest.mark.parametrize("channels", [3, 4])
def test_progress_rises_in_small_steps(channels):
    shares = [0]
    finish(blur_in_pieces(noise((300, 260, channels)), Effect(0.4)), shares.append)
    assert np.diff(shares).round(9).min() >= 0 and np.diff(shares).max() < 0.07
    assert shares[-1] == pytest.approx(1)


def test_the_photo_given_is_left_alone():
    pixels = noise((16, 16, 4))
    blur_photo(pixels, 1)
    assert np.array_equal(pixels, noise((16, 16, 4)))


def test_alpha_is_kept_and_hidden_colour_leaves_no_fringe():
    pixels = np.full((40, 50, 4), (0, 255, 0, 0), np.uint8)
    pixels[8:30, 11:27] = 200, 30, 60, 90
    pixels[10:28, 13:25, 3] = 255
    assert np.array_equal(blur_photo(pixels, pi / 5), pixels)


def test_what_is_seen_is_blurred_whatever_is_hidden_and_keeps_its_brightness():
    pixels = noise((40, 50, 4))
    pixels[:, :20, 3] = 0
    other = pixels.copy()
    other[:, :20, :3] = 0
    blurred = blur_photo(pixels, 0.5)
    assert np.array_equal(blurred[:, 20:], blur_photo(other, 0.5)[:, 20:])
    assert blurred[:, 20:, :3].std() < 0.9 * pixels[:, 20:, :3].std()
    before, after = (np.average(p[..., 0], weights=p[..., 3]) for p in (pixels, blurred))
    assert after == pytest.approx(before, abs=0.1)


def test_scale_moves_light_to_near_or_far_pixels():
    pixels = np.zeros((64, 64), np.uint16)
    pixels[0, 0] = 65535
    fine, coarse = (blur_photo(pixels, 0.5, scale=scale) for scale in (-1, 1))
    assert fine[0, 1] > 100 * fine[0, 63]
    assert coarse[0, 63] > 100 * coarse[0, 1]


@pytest.mark.parametrize(
    ("pixels", "message"),
    [
        (np.zeros((4, 4)), "float64; use uint8 or uint16"),
        (np.zeros((4, 4, 5), np.uint8), r"shape \(4, 4, 5\)"),
        (np.zeros(4, np.uint8), r"shape \(4,\)"),
        (np.zeros((0, 4), np.uint8), "4×0; a photo has sides of 1 to 8192"),
        (np.broadcast_to(np.uint8(0), (9000, 90000)), "90000×9000"),
    ],
)
def test_bad_pixels_are_named(pixels, message):
    with pytest.raises(PictureError, match=message):
        blur_photo(pixels, 0.1)


def test_a_bad_angle_is_refused_even_for_a_black_photo():
    with pytest.raises(SkerryError, match="nan"):
        blur_photo(np.zeros((2, 2), np.uint8), float("nan"))


@pytest.mark.parametrize("scale", [-0.5, 0, 0.5])
def test_a_shrunken_copy_previews_the_full_blur(scale):
    y, x = np.mgrid[:150, :200]
    pixels = (20 + 150 * ((x - 70) ** 2 + (y - 50) ** 2 < 900)).astype(np.uint8)[..., None]
    preview = finish(blur_in_pieces(shrink(pixels, 64), Effect(0.5, "x", scale), halvings=2))
    full = shrink(blur_photo(pixels, 0.5, scale=scale), 64)
    assert preview.shape == (38, 50, 1)
    assert np.corrcoef(preview.ravel(), full.ravel())[0, 1] > 0.99


@pytest.mark.slow
@pytest.mark.parametrize("halvings", [1, 2])
@pytest.mark.parametrize(("angle", "scale"), [(pi / 8, 0), (pi / 8, -0.5), (pi / 3, 0.2)])
@pytest.mark.parametrize("channels", [3, 4])
def test_a_preview_about_y_clips_as_the_full_blur_does(channels, angle, scale, halvings):
    y, x = np.mgrid[:192, :256]
    pixels = np.dstack([x, y + 60, 250 - (x + y) // 2, 100 + y // 2][:channels]).astype(np.uint8)
    side = 256 >> halvings
    preview = finish(
        blur_in_pieces(shrink(pixels, side), Effect(angle, "y", scale), None, halvings)
    )
    full = shrink(blur_photo(pixels, angle, "y", scale), side)
    assert np.abs(preview.astype(int) - full).mean() < 1


@pytest.mark.parametrize(("height", "width"), [(12, 15), (7, 11), (2, 3)])
def test_area_means_are_those_of_a_finely_divided_copy(height, width):
    pixels = noise((12, 15, 4)) | 1  # a wholly clear pixel has no colour to compare
    fine = pixels.repeat(height, axis=0).repeat(width, axis=1).reshape(height, 12, width, 15, 4)
    alpha = fine[..., 3:].astype(float)
    colours = (fine[..., :3] * alpha).sum(axis=(1, 3)) / alpha.sum(axis=(1, 3))
    means = area_means(pixels, np.linspace(0, 12, height + 1), np.linspace(0, 15, width + 1))
    assert np.allclose(means, np.dstack([colours, alpha.mean(axis=(1, 3))]), rtol=0, atol=0.501)


def test_shrinking_takes_no_colour_from_transparent_pixels():
    pixels = np.array([[[200, 0, 0, 255], [0, 255, 0, 0]]], np.uint8)
    assert shrink(pixels, 1).tolist() == [[[200, 0, 0, 128]]]
