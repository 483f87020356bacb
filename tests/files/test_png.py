import io

import numpy as np
import png as pypng
import pytest
from PIL import Image

from skerry.errors import LinkError
from skerry.files import png

BLACK = np.zeros((2, 2), np.uint8)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("shape", [(1, 1), (300, 7), (129, 3, 1), (5, 9, 2), (9, 5, 3), (2, 1, 4)])
def test_another_decoder_reads_the_same_pixels(dtype, shape):
    pixels = np.random.default_rng(1).integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)
    width, height, rows, info = pypng.Reader(bytes=png.encode(pixels)).read()
    assert (height, width, info["bitdepth"]) == (*shape[:2], 8 * pixels.itemsize)
    assert np.array_equal(np.array(list(rows)).reshape(shape), pixels)


def test_a_flipped_and_transposed_view_is_encoded_as_it_looks():
    view = np.arange(12, dtype=np.uint16).reshape(3, 4).T[::-1] * 258
    assert np.array_equal(Image.open(io.BytesIO(png.encode(view))), view)


@pytest.mark.parametrize("link", ["#v=1&seed=arran", "#seed=<img src=x>\n\0島🏝"])
def test_the_link_stays_text(link):
    data = png.encode(BLACK, link)
    assert png.link_in(data) == Image.open(io.BytesIO(data)).text["skerry"] == link


def test_a_colour_profile_is_embedded():
    data = png.encode(BLACK, profile=b"a profile")
    assert Image.open(io.BytesIO(data)).info["icc_profile"] == b"a profile"


def test_a_png_from_elsewhere_is_named_as_having_no_link():
    with pytest.raises(LinkError, match=r"cat\.png carries no skerry link"):
        png.link_in(png.encode(BLACK), "cat.png")


def test_a_damaged_file_never_gives_another_link():
    data = png.encode(BLACK, "#v=1&seed=arran")
    for place in range(data.index(b"arran") + 9):
        flipped = data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]
        for damaged in data[:place], flipped:
            with pytest.raises(LinkError, match=r"isle\.png is damaged"):
                png.link_in(damaged, "isle.png")
