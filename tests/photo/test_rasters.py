"""Heightmaps that only the command reads."""

import numpy as np
import OpenEXR
import pytest
import rasterio
from PIL import Image
from rasterio.transform import Affine

from skerry.errors import PictureError
from skerry.photo.rasters import read_heightmap_file

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

ROWS, COLUMNS = np.mgrid[:24, :32]
METRES = 900 + 20 * ROWS + 5 * COLUMNS
HEIGHTS = (METRES - METRES.min()) / np.ptp(METRES)
NORTH_UP = Affine(30, 0, 500_000, 0, -30, 6_000_000)


def write(path, bands, driver="GTiff", **options):
    count, height, width = bands.shape
    with rasterio.open(
        path, "w", driver, width, height, count, dtype=bands.dtype, **options
    ) as file:
        file.write(bands)
    return path


@pytest.mark.parametrize(
    ("name", "dtype", "options"),
    [
        ("a.tif", "f4", {"compress": "lzw", "predictor": 3}),
        ("a.tif", "f8", {"compress": "zstd", "tiled": True, "bigtiff": "yes"}),
        ("a.tif", "i2", {"compress": "deflate", "predictor": 2, "endianness": "big"}),
        ("a.tif", "u2", {}),
        ("a.bil", "i2", {"driver": "EHdr"}),
        ("a.img", "f4", {"driver": "HFA"}),
    ],
)
def test_an_elevation_file_is_stretched_and_its_stated_void_is_filled(
    tmp_path, name, dtype, options
):
    holed = METRES.astype(dtype)
    holed[9, 9] = 7
    path = write(tmp_path / name, holed[None], nodata=7, transform=NORTH_UP, **options)
    heights, notes, _ = read_heightmap_file(path)
    assert np.allclose(heights, HEIGHTS)
    assert "1 of 768 cells" in notes[0]


def test_rows_that_run_northwards_are_turned_over(tmp_path):
    south_up = Affine(30, 0, 500_000, 0, 30, 6_000_000)
    path = write(tmp_path / "a.tif", METRES[None, ::-1].astype("f4"), transform=south_up)
    assert np.allclose(read_heightmap_file(path).heights, HEIGHTS)


def test_an_ascii_grid(tmp_path):
    header = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -1\n"
    (tmp_path / "a.asc").write_text(header + "100 150 200\n200 250 300\n", newline="\r\n")
    assert read_heightmap_file(tmp_path / "a.asc").heights.tolist() == [
        [0, 0.25, 0.5],
        [0.5, 0.75, 1],
    ]


@pytest.mark.parametrize("names", ["Y", "R", "RGB", "Z"])
def test_an_exr(tmp_path, names):
    channels = {name: HEIGHTS.astype("f4") for name in names}
    OpenEXR.File({}, channels).write(str(tmp_path / "a.exr"))
    assert np.allclose(read_heightmap_file(tmp_path / "a.exr").heights, HEIGHTS)


@pytest.mark.parametrize(
    ("name", "dtype", "error"),
    [("a.tif", "u2", 1e-4), ("a.pgm", "u2", 1e-4), ("a.tif", "u1", 0.004), ("a.jpg", "u1", 0.02)],
)
def test_a_picture_runs_from_black_to_white(tmp_path, name, dtype, error):
    Image.fromarray((HEIGHTS / 2 * np.iinfo(dtype).max).astype(dtype)).save(tmp_path / name)
    assert np.allclose(read_heightmap_file(tmp_path / name).heights, HEIGHTS / 2, atol=error)


def test_a_sixteen_bit_colour_tiff_keeps_its_depth(tmp_path):
    path = write(tmp_path / "a.tif", np.array([METRES] * 3, "u2"), photometric="rgb")
    assert np.allclose(read_heightmap_file(path).heights, METRES / 65535)


@pytest.mark.parametrize("dtype", ["f4", "u2"])
def test_a_tiffs_orientation_is_obeyed(tmp_path, dtype):
    values = HEIGHTS * (65535 if dtype == "u2" else 1)
    Image.fromarray(values[::-1].astype(dtype)).save(tmp_path / "a.tif", tiffinfo={0x0112: 4})
    assert np.allclose(read_heightmap_file(tmp_path / "a.tif").heights, HEIGHTS, atol=1e-4)


def test_bad_files_get_the_true_reason(tmp_path):
    whole = write(tmp_path / "whole.tif", METRES[None].astype("f8"))
    (tmp_path / "cut.tif").write_bytes(whole.read_bytes()[:2000])
    (tmp_path / "cut.exr").write_bytes(b"v/1\1\2\0\0\0chan")
    write(tmp_path / "two.tif", np.array([METRES] * 2, "f4"))
    write(tmp_path / "wide.tif", np.zeros((1, 1, 4098)))
    (tmp_path / "list.txt").write_text("eggs")
    (tmp_path / "indirect.vrt").write_text(
        '<VRTDataset rasterXSize="32" rasterYSize="24"><VRTRasterBand dataType="Float64" band="1">'
        f"<SimpleSource><SourceFilename>{whole}</SourceFilename></SimpleSource>"
        "</VRTRasterBand></VRTDataset>"
    )
    for name, message in {
        "cut.tif": "is damaged",
        "cut.exr": "is damaged",
        "two.tif": "is not one band",
        "wide.tif": "is 4098×1",
        "list.txt": "is in no format",
        "indirect.vrt": "is in no format",
    }.items():
        with pytest.raises(PictureError, match=f"{name} {message}"):
            read_heightmap_file(tmp_path / name)
