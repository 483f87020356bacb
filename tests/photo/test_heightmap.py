import io
import struct
import zlib
from pathlib import Path

import numpy as np
import png
import pytest
from PIL import Image

from skerry import Recipe, generate
from skerry.errors import PictureError
from skerry.export import export
from skerry.photo.heightmap import read_heightmap
from skerry.photo.rasters import read_heightmap_file
from skerry.world import window_of

RAMP = np.array([[0, 0.2, 0.4], [0.6, 0.8, 1]])
ROWS, COLUMNS = np.mgrid[:40, :40]
METRES = 1500 - 0.7 * (ROWS - 12) ** 2 - 0.4 * (COLUMNS - 25) ** 2


def in_the_page(data, name):
    return read_heightmap(data, name).heights


def by_the_command(data, name):
    Path(name).write_bytes(data)
    return read_heightmap_file(Path(name)).heights


@pytest.fixture(params=[in_the_page, by_the_command])
def read(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return request.param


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
def test_any_eight_bit_png_gives_the_same_heights(mode, read):
    image = Image.fromarray(np.rint(RAMP * 255).astype(np.uint8)).convert(mode)
    assert np.allclose(read(as_png(image), "isle.png"), RAMP)


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize("mode", ["L;1", "L;2", "L;4", "L;8", "L;16", "LA;16", "RGB;16", "RGBA;8"])
def test_both_decoders_read_every_depth_exactly(mode, interlace, read):
    channels, depth = mode.split(";")
    white, file = 2 ** int(depth) - 1, io.BytesIO()
    samples = np.random.default_rng(0).integers(0, white + 1, (5, 9, len(channels)))
    png.from_array(samples.reshape(5, -1).tolist(), mode, {"interlace": interlace}).write(file)
    expected = samples[..., : len(channels.removesuffix("A"))].mean(axis=2) / white
    assert np.array_equal(read(file.getvalue(), "isle.png"), expected)


def test_sixteen_bits_are_kept(read):
    image = Image.fromarray(np.array([[258, 259]], np.uint16))
    assert read(as_png(image), "isle.png").tolist() == [[258 / 65535, 259 / 65535]]


@pytest.mark.parametrize(
    ("array", "heights"),
    [
        (RAMP / 2, RAMP / 2),
        (np.asfortranarray(RAMP, ">f4"), RAMP),
        (RAMP * 900 - 200, RAMP),
        (np.rint(RAMP * 60000 - 30000).astype(np.int16), RAMP),
        (RAMP[None], RAMP),
        (RAMP > 0.5, [[0, 0, 0], [1, 1, 1]]),
        (np.full((2, 3), 7), np.zeros((2, 3))),
    ],
)
def test_arrays_outside_the_unit_range_are_stretched_to_it(array, heights, read):
    assert np.allclose(read(as_npy(array), "isle.npy"), heights)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (as_npy(np.array([[{}]])), "holds values of type object"),
        (as_npy(RAMP * 1j), "holds values of type complex128"),
        (as_npy(np.zeros((2, 2, 3))), r"has shape \(2, 2, 3\)"),
        (as_npy(np.zeros((0, 2))), "is 2×0"),
        (as_npy(np.array([[-9999, np.nan]])), "has no heights"),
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
    for place in range(8, len(data)):  # past the signature
        with pytest.raises(PictureError):
            read_heightmap(data[:place], "mine")
        try:
            heights = in_the_page(data[:place] + random.bytes(1) + data[place + 1 :], "mine")
        except PictureError:
            continue
        assert 0 <= heights.min() <= heights.max() <= 1


@pytest.mark.parametrize("place", [(20, 20), (0, 0), np.s_[10:16, 5:9]], ids=str)
@pytest.mark.parametrize(
    ("dtype", "marker"),
    [("f4", np.nan), ("f8", -np.inf), ("f4", -3.4028235e38), ("f8", -9999), ("f4", -9999.9)]
    + [("i2", marker) for marker in (-32768, -32767, -999, 32767)]
    + [("u2", 65535), ("i4", -99999)],
)
def test_voids_are_filled_and_reported(dtype, marker, place):
    whole = METRES.astype(dtype)
    holed = whole.copy()
    holed[place] = marker
    heights, notes, _ = read_heightmap(as_npy(holed), "dem.npy")
    assert np.allclose(heights, in_the_page(as_npy(whole), "dem.npy"), atol=0.05)
    assert f"voids in dem.npy, {whole[place].size} of 1,600 cells" in notes[0]


@pytest.mark.parametrize(("low", "high"), [(-9999, 500), (-32768, 32767), (0, 65535), (-999, 9999)])
def test_a_marker_that_the_ground_reaches_is_a_height(low, high):
    ramp = np.linspace(0, 1, 100).reshape(10, 10)
    heights, notes, _ = read_heightmap(as_npy(low + ramp * (high - low)), "dem.npy")
    assert np.allclose(heights, ramp)
    assert not any("void" in note for note in notes)


@pytest.mark.slow
@pytest.mark.parametrize(("format", "name"), [("unity", "a.raw"), ("godot", "A.R16")])
def test_our_own_raw_exports_come_back_the_right_way_up(format, name, read):
    world = generate(Recipe(size=33))
    data = export(window_of(world), format, name).files[name]
    assert np.allclose(read(data, name), world.heights, rtol=0, atol=1e-5)


@pytest.mark.parametrize(
    ("name", "values", "heights"),
    [
        ("a.r16", (METRES * 40).astype(">u2"), METRES * 40 / 65535),
        ("a.raw", (METRES / 6).astype("u1")[::-1], METRES / 6 / 255),
        ("a.r32", (METRES / 2000).astype("<f4"), METRES / 2000),
        ("a.hgt", METRES.astype(">i2"), (METRES - METRES.min()) / np.ptp(METRES)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_raw_files_of_other_programs(name, values, heights, read):
    assert np.allclose(read(values.tobytes(), name), heights, atol=0.005)


def test_a_raw_file_that_is_no_square_is_refused(read):
    with pytest.raises(PictureError, match="24 bytes, which make no square"):
        read(bytes(24), "a.raw")
