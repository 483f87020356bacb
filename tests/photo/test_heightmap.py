import io
import struct
import zlib

import numpy as np
import png
import pytest
from PIL import Image

from skerry.errors import PictureError
from skerry.photo.heightmap import read_heightmap
from skerry.photo.reading import png_pixels

RAMP = np.array([[0, 0.2, 0.4], [0.6, 0.8, 1]])


def as_png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def as_npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def grey_png(side, body):
    file = io.BytesIO()
    header = struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    png.write_chunks(file, [(b"IHDR", header), (b"IDAT", zlib.compress(body)), (b"IEND", b"")])
    return file.getvalue()


def npy_header(shape):
    file = io.BytesIO()
    header = {"descr": "<f8", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue()


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "P"])
def test_any_eight_bit_png_gives_the_same_heights(mode):
    image = Image.fromarray(np.rint(RAMP * 255).astype(np.uint8)).convert(mode)
    assert np.allclose(read_heightmap(as_png(image), "isle.png"), RAMP)


@pytest.mark.parametrize("decode", [None, png_pixels], ids=["page", "command"])
@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize("mode", ["L;1", "L;2", "L;4", "L;8", "L;16", "LA;16", "RGB;16", "RGBA;8"])
def test_both_decoders_read_every_depth_exactly(mode, interlace, decode):
    channels, depth = mode.split(";")
    white, file = 2 ** int(depth) - 1, io.BytesIO()
    samples = np.random.default_rng(0).integers(0, white + 1, (5, 9, len(channels)))
    png.from_array(samples.reshape(5, -1).tolist(), mode, {"interlace": interlace}).write(file)
    expected = samples[..., : len(channels.removesuffix("A"))].mean(axis=2) / white
    assert np.array_equal(read_heightmap(file.getvalue(), "isle.png", decode), expected)


def test_sixteen_bits_are_kept():
    image = Image.fromarray(np.array([[258, 259]], np.uint16))
    assert read_heightmap(as_png(image), "isle.png").tolist() == [[258 / 65535, 259 / 65535]]


@pytest.mark.parametrize(
    ("array", "heights"),
    [
        (RAMP / 2, RAMP / 2),
        (np.asfortranarray(RAMP, ">f4"), RAMP),
        (RAMP * 900 - 200, RAMP),
        (np.rint(RAMP * 60000 - 30000).astype(np.int16), RAMP),
        (RAMP > 0.5, [[0, 0, 0], [1, 1, 1]]),
        (np.full((2, 3), 7), np.zeros((2, 3))),
    ],
)
def test_arrays_outside_the_unit_range_are_stretched_to_it(array, heights):
    assert np.allclose(read_heightmap(as_npy(array), "isle.npy"), heights)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is neither a PNG nor a .npy"),
        (as_npy(np.array([[{}]])), "holds values of type object"),
        (as_npy(RAMP * 1j), "holds values of type complex128"),
        (as_npy(np.zeros((2, 2, 3))), r"has shape \(2, 2, 3\)"),
        (as_npy(np.zeros((0, 2))), "is 2×0"),
        (as_npy(np.array([[0, np.nan]])), "holds NaN"),
        (as_npy(np.array([[0, np.inf]])), "holds NaN or infinity"),
        (npy_header((90_000, 90_000)), "is 90000×90000; .* 1 to 4097"),
        (grey_png(90_000, b""), "is 90000×90000; .* 1 to 4097"),
        (grey_png(2, bytes(100_000)), "is damaged"),
        (grey_png(2, bytes(3)), "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_by_name(data, message):
    with pytest.raises(PictureError, match=f"^mine {message}"):
        read_heightmap(data, "mine")


@pytest.mark.filterwarnings("ignore")  # numpy's remarks on the damaged headers
@pytest.mark.parametrize("data", [as_npy(RAMP), grey_png(2, bytes(6))], ids=["npy", "png"])
def test_any_damage_gives_heights_or_our_own_error(data):
    random = np.random.default_rng(0)
    for place in range(len(data)):
        with pytest.raises(PictureError):
            read_heightmap(data[:place], "mine")
        try:
            heights = read_heightmap(data[:place] + random.bytes(1) + data[place + 1 :], "mine")
        except PictureError:
            continue
        assert 0 <= heights.min() <= heights.max() <= 1
