import io
import struct

import numpy as np
import png
import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin
from tests.marks import slow_except

from skerry.errors import PictureError
from skerry.files.png import encode
from skerry.photo import headers
from skerry.photo.reading import read_photo

COLOURS = np.random.default_rng(0).integers(0, 256, (6, 10, 4), np.uint8)


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize(
    ("mode", "plain"),
    [("1", "L"), ("L", "L"), ("LA", "LA"), ("RGB", "RGB"), ("RGBA", "RGBA"), ("P", "RGBA")],
)
def test_every_eight_bit_png_keeps_its_channels(tmp_path, mode, plain):
    image = Image.fromarray(COLOURS).convert(mode)
    image.save(tmp_path / "in.png")
    expected = np.atleast_3d(image.convert(plain))
    assert np.array_equal(read_photo(tmp_path / "in.png").pixels, expected)


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_sixteen_bits_are_kept(tmp_path, channels, interlace):
    pixels = np.random.default_rng(0).integers(0, 65536, (6, 10, channels), np.uint16)
    layout = {"greyscale": channels < 3, "alpha": channels % 2 == 0, "interlace": interlace}
    with (tmp_path / "in.png").open("wb") as file:
        png.Writer(10, 6, bitdepth=16, **layout).write(file, pixels.reshape(6, -1).tolist())
    read = read_photo(tmp_path / "in.png").pixels
    assert read.dtype == np.uint16
    assert np.array_equal(read, pixels)


def test_a_sixteen_bit_transparent_colour_becomes_alpha(tmp_path):
    with (tmp_path / "in.png").open("wb") as file:
        writer = png.Writer(2, 1, greyscale=False, bitdepth=16, transparent=(258, 0, 0))
        writer.write(file, [[258, 0, 0, 259, 0, 0]])
    assert read_photo(tmp_path / "in.png").pixels.tolist() == [[[258, 0, 0, 0], [259, 0, 0, 65535]]]


@pytest.mark.parametrize("orientation", slow_except(range(1, 9), 1, 6, 7))
@pytest.mark.parametrize("name", ["in.jpg", "in.png", "in.webp", "in.tif"])
def test_photos_come_out_upright(tmp_path, name, orientation):
    Image.fromarray(COLOURS[..., :3]).save(tmp_path / name, exif=turned(orientation))
    pixels = read_photo(tmp_path / name).pixels
    assert pixels.shape == ((6, 10, 3) if orientation < 5 else (10, 6, 3))
    with Image.open(tmp_path / name) as image:
        assert np.array_equal(pixels, ImageOps.exif_transpose(image))


def test_a_cmyk_jpeg_becomes_upright_rgb(tmp_path):
    Image.new("CMYK", (10, 6), (0, 255, 255, 0)).save(tmp_path / "in.jpg", exif=turned(6))
    assert np.array_equal(read_photo(tmp_path / "in.jpg").pixels, np.full((10, 6, 3), (255, 0, 0)))


def test_a_cmyk_jpeg_with_an_rgb_profile_is_read_without_it(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.new("CMYK", (10, 6), (0, 255, 255, 0)).save(tmp_path / "in.jpg", icc_profile=profile)
    photo = read_photo(tmp_path / "in.jpg")
    assert np.array_equal(photo.pixels, np.full((6, 10, 3), (255, 0, 0)))
    assert photo.profile is None
    assert "so it is ignored" in photo.notes[0]


def test_the_profile_is_read_and_the_ending_is_ignored(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.new("RGB", (2, 2)).save(tmp_path / "in.png", "JPEG", icc_profile=profile)
    assert read_photo(tmp_path / "in.png").profile == profile


@pytest.mark.parametrize("side", [8193, 100_000])
def test_an_oversized_file_is_refused_from_its_header_alone(tmp_path, side):
    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    with (tmp_path / "huge.png").open("wb") as file:
        png.write_chunks(file, [(b"IHDR", header), (b"IDAT", b""), (b"IEND", b"")])
    with pytest.raises(PictureError, match=rf"huge\.png is {side}×{side}; .* 1 to 8192"):
        read_photo(tmp_path / "huge.png")


@pytest.mark.parametrize("name", ["cut.jpg", "cut.png", "cut.webp"])
@pytest.mark.parametrize("share", [0.05, 0.5, 0.8])
def test_a_file_cut_short_is_refused_by_name(tmp_path, name, share):
    Image.fromarray(COLOURS[..., :3]).resize((64, 64)).save(tmp_path / name)
    data = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(data[: int(share * len(data))])
    with pytest.raises(PictureError, match=f"{name} is damaged"):
        read_photo(tmp_path / name)


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(PictureError, match=r"cannot read .*gone\.jpg: No such file"):
        read_photo(tmp_path / "gone.jpg")


def test_both_bytes_of_sixteen_bit_colour_are_turned_upright(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 65536, (6, 10, 3), np.uint16)
    header, *rest = png.Reader(bytes=encode(pixels)).chunks()
    exif = turned(6).tobytes().removeprefix(b"Exif\0\0")
    with (tmp_path / "in.png").open("wb") as file:
        png.write_chunks(file, [header, (b"eXIf", exif), *rest])
    assert np.array_equal(read_photo(tmp_path / "in.png").pixels, np.rot90(pixels, -1))


@pytest.mark.parametrize("ending", ["tif", "gif", "avif", "bmp", "tga", "ppm", "jp2", "qoi"])
def test_whatever_pillow_opens_is_read(tmp_path, ending):
    Image.new("RGB", (10, 6), (200, 100, 50)).save(tmp_path / f"in.{ending}")
    photo = read_photo(tmp_path / f"in.{ending}")
    assert np.allclose(photo.pixels, np.full((6, 10, 3), (200, 100, 50)), atol=3)
    assert not photo.notes


@pytest.mark.parametrize("ending", ["tif", "pgm"])
def test_sixteen_bit_grey_is_kept_in_other_formats(tmp_path, ending):
    Image.fromarray(np.array([[258, 40000]], np.uint16)).save(tmp_path / f"in.{ending}")
    assert read_photo(tmp_path / f"in.{ending}").pixels.tolist() == [[[258], [40000]]]


def test_floats_are_fitted_between_black_and_white(tmp_path):
    Image.fromarray(np.array([[-100, 0, 400]], np.float32)).save(tmp_path / "in.tif")
    photo = read_photo(tmp_path / "in.tif")
    assert photo.pixels.ravel().tolist() == [0, 13107, 65535]
    assert "between black and white" in photo.notes[0]


def test_megabytes_of_metadata_are_no_damage(tmp_path):
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "history " * 400_000, zip=True)
    Image.fromarray(COLOURS).save(tmp_path / "in.png", pnginfo=text)
    assert np.array_equal(read_photo(tmp_path / "in.png").pixels, COLOURS)


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_a_transparent_grey_becomes_alpha_at_every_depth(tmp_path, depth):
    with (tmp_path / "in.png").open("wb") as file:
        png.Writer(2, 1, greyscale=True, bitdepth=depth, transparent=1).write(file, [[0, 1]])
    assert read_photo(tmp_path / "in.png").pixels[0, :, 1].tolist() == [255, 0]


@pytest.mark.parametrize("ending", ["webp", "gif", "png", "avif"])
@pytest.mark.parametrize("frames", [1, 3])
def test_lost_frames_are_said(tmp_path, ending, frames):
    first, *others = (Image.new("RGB", (8, 8), (90 * n, 0, 0)) for n in range(frames))
    first.save(
        path := tmp_path / f"in.{ending}", append_images=others, save_all=frames > 1, duration=50
    )
    assert ("has 3 frames" in "".join(read_photo(path).notes)) == (frames > 1)
    assert headers.is_animated(path.read_bytes()) == (frames > 1)


@pytest.mark.parametrize("content", [b"", b"A shopping list", b"%!PS-Adobe-3.0 EPSF-3.0\n"])
def test_a_file_of_another_kind_is_not_called_damaged(tmp_path, content):
    (tmp_path / "in.jpg").write_bytes(content)
    with pytest.raises(PictureError, match="is not a picture that skerry can read"):
        read_photo(tmp_path / "in.jpg")


@pytest.mark.parametrize("orientation", slow_except(range(1, 9), 1, 6, 7))
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("name", ["in.png", "in.webp"])
def test_the_page_turns_a_photo_as_pillow_does(tmp_path, name, byte_order, orientation):
    exif = turned(orientation)
    exif.endian = byte_order
    Image.fromarray(COLOURS).save(tmp_path / name, exif=exif, lossless=True)
    data, found = headers.take_orientation((tmp_path / name).read_bytes())
    as_a_browser_may = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
    expected = read_photo(tmp_path / name).pixels
    assert np.array_equal(headers.oriented(as_a_browser_may, found), expected)
