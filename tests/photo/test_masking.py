"""Masks: blending by them, reading them, fitting them and painting them."""

import numpy as np
import pytest
from PIL import Image
from tests.photo.test_blur import noise

from skerry.photo.fitting import Crop, fit, fitting_notes
from skerry.photo.masking import as_mask, blend
from skerry.photo.painting import BLUR, KEEP, Mask, MaskStroke, Point
from skerry.photo.shrinking import shrink
from skerry.pieces import finish


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_black_keeps_the_photo_and_white_takes_the_blur_exactly(channels, dtype):
    photo, blurred = (noise((90, 1100, channels), dtype, seed) for seed in (0, 1))
    mask = np.where(noise((90, 1100, 1)) < 128, np.uint8(255), np.uint8(0))
    mask[:60] = 0
    assert np.array_equal(finish(blend(photo, blurred, mask)), np.where(mask, blurred, photo))


def test_grey_blends_as_pillow_does():
    photo, blurred, mask = (
        noise((20, 30, 3)),
        noise((20, 30, 3), seed=1),
        noise((20, 30, 1), seed=2),
    )
    expected = Image.composite(*map(Image.fromarray, (blurred, photo, mask[..., 0])))
    assert np.allclose(finish(blend(photo, blurred, mask)), expected, 0, 1)


def test_a_blend_takes_no_colour_from_a_transparent_pixel():
    hidden_green, red = np.uint8([[[0, 255, 0, 0]]]), np.uint8([[[200, 0, 0, 255]]])
    assert finish(blend(hidden_green, red, np.uint8([[[51]]]))).tolist() == [[[200, 0, 0, 51]]]


@pytest.mark.parametrize(
    ("pixels", "levels", "note"),
    [
        ([[30, 60, 90], [255, 255, 255]], [60, 255], ""),
        ([[0, 255], [0, 0]], [0, 255], "The transparent parts of m.png count as white."),
        ([[255, 51], [255, 0]], [51, 0], "The transparent parts of m.png count as black."),
        (
            [[255, 0, 0, 255], [9, 9, 9, 0]],
            [0, 255],
            "The transparent parts of m.png count as white.",
        ),
        ([[255, 230, 0, 255], [0] * 4], [255, 0], "The transparent parts of m.png count as black."),
        (
            [[0, 255], [255, 255], [90, 255], [0, 0]],
            [0, 255, 90, 255],
            "The transparent parts of m.png count as white.",
        ),
        ([[0], [0]], [0, 0], "m.png is all black, so it keeps the whole photo as it is."),
    ],
)
def test_any_picture_is_a_mask(pixels, levels, note):
    mask, notes = finish(as_mask("m.png", np.uint8([pixels])))
    assert (mask.ravel().tolist(), " ".join(notes)) == (levels, note)


@pytest.mark.parametrize(
    ("size", "box", "method"),
    [
        ((90, 60), (0, 0, 30, 20), Image.BILINEAR),
        ((410, 410), (5, 0, 25, 20), Image.BILINEAR),
        ((45, 15), (0, 5, 30, 15), Image.BILINEAR),
        ((5, 5), (5, 0, 25, 20), Image.BOX),
    ],
)
def test_fitting_is_pillows_resize_of_the_centre(size, box, method):
    pixels = noise((20, 30, 3))
    assert np.allclose(
        finish(fit(pixels, size)), Image.fromarray(pixels).resize(size, method, box), 0, 1
    )


@pytest.mark.parametrize("seed", range(8))
def test_black_and_white_survive_any_fit(seed):
    height, width, *size = (2 ** np.random.default_rng(seed).uniform(0, 9, 4)).astype(int).tolist()
    for level in 0, 65535:
        fitted = finish(fit(np.full((height, width, 1), level, np.uint16), tuple(size)))
        assert fitted.shape == (size[1], size[0], 1)
        assert (fitted == level).all()


def test_the_note_says_what_is_cropped():
    assert fitting_notes("a", (4, 3), (4, 3)) == []
    (note,) = fitting_notes("a", (1600, 900), (400, 300))
    assert note.endswith("to the photo's 400×300, cropping 25% of it at the left and right.")


def test_a_stroke_covers_its_path_and_nothing_beyond_its_radius():
    start = Mask.flat((200, 100), BLUR)
    mask = MaskStroke(start, KEEP, 1).extend([Point(0.2, 0.5, 0.05), Point(0.8, 0.5, 0.05)])
    y, x = np.mgrid[:100, :200] + 0.5
    distance = np.hypot(x - x.clip(40, 160), y - 50)
    levels = mask.small[..., 0]
    assert (levels[distance <= 6] == 0).all() and (levels[distance >= 10] == 255).all()
    assert (levels[(distance > 7) & (distance < 9)] % 255 > 0).all()
    assert (start.small == 255).all()


def test_a_weak_stroke_adds_nothing_where_it_crosses_itself_or_leaves_the_picture():
    stroke = MaskStroke(Mask.flat((50, 50), KEEP), BLUR, 0.4)
    for place in 0.5, 3, 4, -2, -3, 0.5:
        mask = stroke.extend([Point(place, place, 0.1)])
    assert mask.small.max() == 102


def test_a_files_own_pixels_stay_where_no_paint_lies():
    file, whole = noise((80, 120, 1)), (Crop(0, 0, 120, 80), (120, 80), (120, 80))
    mask = MaskStroke(Mask.opened(file, shrink(file, 30)), KEEP, 1).extend([Point(0.25, 0.5, 0.2)])
    pixels = finish(mask.within(*whole))
    assert np.array_equal(pixels[:, 60:], file[:, 60:])
    assert not pixels[35:45, 25:35].any()
    assert np.allclose(finish(mask.inverted().within(*whole)), 255 - pixels, 0, 1)
    window = finish(mask.within(Crop(30, 20, 70, 50), (120, 80), (40, 30)))
    assert np.allclose(window, pixels[20:50, 30:70], 0, 1)
