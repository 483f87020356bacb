import numpy as np
import pytest
from scipy import ndimage

from skerry.app.tartan.painting import resized, stroked, traced
from skerry.errors import PictureError
from skerry.terrain import motifs
from skerry.terrain.drawings import DRAWINGS

FACE = DRAWINGS["face"]


def picture(figure, ink, ground, scale=1):
    pixels = np.where(figure[..., None] > 0, ink, ground).astype(np.uint8)
    return pixels.repeat(scale, axis=0).repeat(scale, axis=1)


def test_a_tap_paints_one_cell_of_a_copy():
    empty = np.zeros((4, 4))
    assert motifs.painted(stroked(empty, [(2, 1)], 0.5)) == "4:6m"
    assert not empty.any()


def test_a_fast_stroke_is_unbroken():
    rng = np.random.default_rng(1)
    for _ in range(50):
        points = rng.integers(32, size=(3, 2))
        cells = stroked(np.zeros((32, 32)), points.tolist(), 1)
        assert cells[points[:, 1], points[:, 0]].all()
        assert ndimage.label(cells, np.ones((3, 3)))[1] == 1


def test_a_stroke_past_the_edge_does_not_wrap():
    assert motifs.painted(stroked(np.zeros((4, 4)), [(-3, 0), (1, 0), (1, -9)], 1)) == "4:zz"


def test_height_zero_erases():
    assert stroked(np.ones((4, 4)), [(0, 0), (3, 3)], 0).tolist() == (1 - np.eye(4)).tolist()


@pytest.mark.parametrize("side", [8, 16, 32])
def test_growing_and_shrinking_again_loses_nothing(side):
    assert np.array_equal(resized(resized(FACE, side), 8), FACE)


def test_shrinking_keeps_a_lone_cell():
    assert motifs.painted(resized(motifs.heights("32:1023a", 0, ""), 4)) == "4:15a"


@pytest.mark.parametrize("scale", [1, 3, 16])
@pytest.mark.parametrize(
    ("ink", "ground"),
    [
        ((0, 0, 0, 255), (255, 255, 255, 255)),
        ((250, 240, 200, 255), (20, 30, 40, 255)),
        ((0, 0, 0, 255), (0, 0, 0, 0)),
    ],
)
def test_a_picture_gives_its_figure(ink, ground, scale):
    assert np.array_equal(traced(picture(FACE, ink, ground, scale), 8), FACE)


def test_a_wide_picture_is_centred_and_not_stretched():
    dot = np.zeros((4, 8))
    dot[1, 2] = 1
    assert motifs.painted(traced(picture(dot, (0, 0, 0, 255), (255,) * 4, 5), 8)) == "8:26z"


def test_paper_grain_is_left_out():
    pixels = picture(FACE, (0, 0, 0, 255), (235, 235, 235, 255), 4)
    pixels[..., :3] += np.random.default_rng(2).integers(20, size=(32, 32, 1), dtype=np.uint8)
    assert np.array_equal(traced(pixels, 8) > 0, FACE > 0)


@pytest.mark.parametrize("colour", [(90, 20, 20, 255), (0, 0, 0, 0)])
def test_a_blank_picture_is_refused(colour):
    with pytest.raises(PictureError, match="all one shade"):
        traced(picture(FACE, colour, colour), 8)
