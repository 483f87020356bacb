import numpy as np
import pytest
from tests.photo.doodles import doodle

from skerry.app.tartan.painting import resized, traced, with_cell
from skerry.errors import PictureError
from skerry.settings import motifs
from skerry.settings.drawings import DRAWINGS

FACE = DRAWINGS["face"]


def picture(figure, ink, ground, scale=1):
    pixels = np.where(figure[..., None] > 0, ink, ground).astype(np.uint8)
    return pixels.repeat(scale, axis=0).repeat(scale, axis=1)


def test_a_dab_paints_one_cell_of_a_copy():
    empty = np.zeros((4, 4))
    assert motifs.painted(with_cell(empty, 1, 2, 0.5)) == "4:6m"
    assert not empty.any()


def test_the_faintest_brush_still_marks_and_zero_erases():
    faint = with_cell(np.zeros((4, 4)), 0, 1, 0.01)
    assert motifs.painted(faint) == "4:1a"
    assert motifs.painted(with_cell(faint, 0, 1, 0)) == "4:"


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
        ((250, 240, 200), (20, 30, 40)),
        ((0, 0, 0, 255), (0, 0, 0, 0)),
    ],
)
def test_a_picture_gives_its_figure(ink, ground, scale):
    assert np.array_equal(traced(picture(FACE, ink, ground, scale), 8), FACE)


def test_a_wide_picture_is_centred_and_not_stretched():
    dot = np.zeros((4, 8))
    dot[1, 2] = 1
    assert motifs.painted(traced(picture(dot, (0, 0, 0, 255), (255,) * 4, 5), 8)) == "8:26z"


@pytest.mark.parametrize("kind", ["lamp shadow", "ruled lamp", "wood", "black unlined shadow"])
def test_a_photographed_drawing_is_traced_without_its_paper(kind):
    pixels, land = doodle(kind, 0)
    cover = np.pad(land, [(125, 125), (0, 0)]).reshape(8, 125, 8, 125).mean(axis=(1, 3))
    cells = traced(pixels, 8)
    is_drawn = cover > 0.3 if "black" in kind else abs(cover - 0.5) < 0.35
    assert cells[is_drawn].all()
    assert not cells[cover == 0].any()


def test_paper_grain_is_left_out():
    pixels = picture(FACE, (0, 0, 0, 255), (235, 235, 235, 255), 4)
    pixels[..., :3] += np.random.default_rng(2).integers(20, size=(32, 32, 1), dtype=np.uint8)
    assert np.array_equal(traced(pixels, 8) > 0, FACE > 0)


@pytest.mark.parametrize("colour", [(90, 20, 20, 255), (0, 0, 0, 0)])
def test_a_blank_picture_is_refused(colour):
    with pytest.raises(PictureError, match="all one shade"):
        traced(picture(FACE, colour, colour), 8)


def test_a_pattern_that_fills_its_border_is_kept():
    cells = traced(picture(DRAWINGS["checkerboard"], (0, 0, 0), (255, 255, 255)), 8)
    assert np.array_equal(cells, DRAWINGS["checkerboard"])


@pytest.mark.parametrize(
    ("body", "detail"),
    [((250, 210, 0), (0, 0, 0)), ((0, 0, 0), (255, 255, 255)), ((255, 0, 0), (0, 76, 0))],
)
def test_an_icon_keeps_its_inner_detail(body, detail):
    figure = np.pad(np.ones((6, 6)), 1)
    pixels = picture(figure, (*body, 255), (0, 0, 0, 0))
    for place in (2, 2), (2, 5), (5, 3), (5, 4):
        pixels[place], figure[place] = (*detail, 255), 0
    assert np.array_equal(traced(pixels.repeat(4, axis=0).repeat(4, axis=1), 8), figure)
