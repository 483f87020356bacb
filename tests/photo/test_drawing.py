"""The reader of drawings, against islands whose true shape is known."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from tests.photo.doodles import doodle

from skerry.photo.drawing.reading import read_drawing
from skerry.photo.drawing.shapes import highest, labelled
from skerry.photo.sketch import read_sketch

pytestmark = pytest.mark.slow

KINDS = [
    *("faint shadow grey", "marker", "chalk lamp", "gaps shadow", "hard-shadow", "cropped"),
    *("biro ruled", "ruled lamp tilted", "squared tilted shadow", "dotted gaps"),
    *("wood ruled lamp", "granite", "black-desk grey", "white-desk", "framed wood labelled"),
    *("several gaps", "lake", "lake black unlined digital", "lake green blue-sea", "contours"),
    *("crayon unlined", "shaded unlined grey", "crayon-sea crayon wood", "navy unlined"),
    *(
        "clear",
        "clear green unlined lake",
        "cropped green unlined",
        "hexes biro",
        "airbrushed green unlined",
    ),
]


@pytest.mark.parametrize("kind", KINDS)
def test_a_drawing_gives_its_island(kind):
    pixels, island = doodle(kind, 0)
    land = read_drawing(pixels).land
    island = np.asarray(Image.fromarray(island).resize(land.shape[::-1]))
    assert (land & island).sum() / (land | island).sum() > 0.85


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("several labelled", "4 islands"),
        ("lake", "1 island with 1 lake"),
        ("lake green blue-sea", "1 island with 1 lake"),
        ("contours", "1 island"),
        ("framed", "1 island, leaving out the frame"),
        ("wood ruled", "1 island, leaving out what lies around the paper and the ruling"),
    ],
)
def test_the_note_says_what_was_found_and_what_was_left_out(kind, words):
    assert read_sketch(doodle(kind, 0)[0]).note == f"was read as a drawing of {words}."


@pytest.mark.parametrize("share", [0, 0.3, 0.6, 1])
def test_regions_and_filters_are_scipys(share):
    values = np.random.default_rng(3).random((41, 57))
    assert np.array_equal(labelled(values < share), ndimage.label(values < share)[0])
    assert np.array_equal(highest(values, 5), ndimage.maximum_filter(values, 11))
