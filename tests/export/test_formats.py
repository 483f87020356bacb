"""What holds for every format, and the simple ones."""

import hashlib
import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from tests.marks import slow

import skerry
from skerry.errors import ExportError
from skerry.export import FORMATS, export, format_for
from skerry.files import png
from skerry.render import picture
from skerry.world import window_of


def image(world, format):
    return np.asarray(
        Image.open(io.BytesIO(export(window_of(world), format, "a.png").files["a.png"]))
    )


@pytest.fixture(scope="module")
def island():
    return skerry.generate(skerry.Recipe(size=16))


@pytest.fixture(scope="module", params=["island", slow("tartan")])
def world(request):
    return skerry.generate(skerry.Recipe(mode=request.param, seed="../<b>島 & #1", size=48))


@pytest.mark.parametrize("format", FORMATS)
def test_a_format_saves_its_file_and_companions_and_each_png_has_the_link(world, format, tmp_path):
    name = f"my.isle{FORMATS[format].ending}"
    result = skerry.save(world, tmp_path / name, format)
    main, *companions = result.files
    assert main == name
    assert all(companion.startswith("my.isle-") for companion in companions)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == result.files
    for path in tmp_path.glob("*.png"):
        assert skerry.Recipe.from_link(png.link_in(path.read_bytes())) == world.recipe


def test_formats_can_share_a_stem_without_overwriting_each_other(slope):
    names = [
        name
        for format in ("unity", "unreal", "godot", "glb", "tiled", "npy")
        for name in export(window_of(slope), format, f"a{FORMATS[format].ending}").files
    ]
    assert len(names) == len(set(names))


def test_the_zip_holds_every_file(slope):
    result = export(window_of(slope), "unity", "島.raw")
    with zipfile.ZipFile(io.BytesIO(result.zipped())) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == result.files


def test_the_picture_is_the_preview(world):
    assert picture(window_of(world)).shape == (48, 48, 3)
    assert np.array_equal(image(world, "picture"), picture(window_of(world)))


def test_the_heightmap_and_the_array_hold_the_fingerprinted_heights(world):
    samples = image(world, "heightmap").astype("<u2")
    assert hashlib.sha256(samples.tobytes()).hexdigest().startswith(world.fingerprint)
    array = np.load(io.BytesIO(export(window_of(world), "npy", "a.npy").files["a.npy"]))
    assert np.array_equal(array, world.heights)


def test_a_ramp_of_1025_steps_has_1025_values(world_of):
    ramp = np.tile(np.linspace(0, 1, 1025), (1025, 1))
    assert len(np.unique(image(world_of(ramp), "heightmap"))) == 1025


def test_a_sample_of_258(world_of):
    world = world_of(np.full((33, 33), 258 / 65535))
    assert image(world, "heightmap")[0, 0] == image(world, "unreal")[0, 0] == 258
    for format in "unity", "godot":
        assert export(window_of(world), format, "a.raw").files["a.raw"][:2] == b"\x02\x01"


@pytest.mark.parametrize("format", ["picture", "heightmap", "unreal"])
def test_pictures_have_the_corners_where_the_preview_has_them(slope, format):
    pixels = np.atleast_3d(image(slope, format))[..., 0]
    corners = pixels[[0, 0, -1], [0, -1, 0]] / np.iinfo(pixels.dtype).max
    assert corners == pytest.approx([0.9, 0.6, 0.3], abs=0.003)


def test_normals_lean_downhill_with_green_to_the_north(slope):
    east, north, up = 0.3 * 500 / 3200, -0.6 * 500 / 3200, 1
    normal = np.array([east, north, up]) / np.linalg.norm([east, north, up])
    assert np.allclose(image(slope, "normals"), (normal + 1) * 127.5, rtol=0, atol=0.5)


def test_flat_ground_is_the_usual_blue(world_of):
    assert image(world_of(np.zeros((16, 16))), "normals")[3, 3].tolist() == [128, 128, 255]


def test_the_ending_decides_the_format():
    paths = ["a.png", "b/A.PNG", "a.npy", "a.raw", "a.r16", "a.glb", "a.b.tmj"]
    formats = ["picture", "picture", "npy", "unity", "godot", "glb", "tiled"]
    assert [format_for(path) for path in paths] == formats


def test_unknown_endings_and_formats_are_named(slope, tmp_path):
    with pytest.raises(ExportError, match=r"a\.jpg names no format; use \.png, \.npy"):
        skerry.save(slope, tmp_path / "a.jpg")
    with pytest.raises(ExportError, match="format is 'obj'; choose picture, heightmap"):
        skerry.save(slope, tmp_path / "a.png", "obj")
    assert not list(tmp_path.iterdir())


def test_the_user_is_told_of_an_ending_that_does_not_fit(slope):
    assert export(window_of(slope), "npy", "a.txt").notes == [
        "a.txt is a .npy file; some programs need that ending."
    ]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda world: skerry.save("a.png", world), "the world is 'a.png'"),
        (lambda world: skerry.save(world, None), "the path is None"),
        (lambda world: skerry.save(world, "gone/", "npy"), "no such folder"),
        (lambda world: skerry.save(world, "a.png", ["npy"]), "format is"),
        (
            lambda world: skerry.save(replace(world, heights=world.heights + 1), "a.r16"),
            "within 0 to 1",
        ),
        (
            lambda world: skerry.save(replace(world, heights=world.heights * np.nan), "a.r16"),
            "from nan",
        ),
        (lambda world: skerry.save(replace(world, heights=world.heights[1:]), "a.r16"), "square"),
        (
            lambda world: skerry.save(replace(world, heights=world.heights[1:, 1:]), "a.r16"),
            "the water",
        ),
    ],
)
def test_a_mistaken_save_is_named_and_writes_nothing(
    island, mistake, message, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ExportError, match=message):
        mistake(island)
    assert not list(tmp_path.iterdir())
