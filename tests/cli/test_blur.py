from math import pi

import numpy as np
import png
import pytest
from PIL import Image, ImageCms, ImageSequence
from tests.marks import slow, slow_except

from skerry import Recipe, cli
from skerry.files.png import link_in
from skerry.photo.blur import blur_photo

PIXELS = np.random.default_rng(0).integers(0, 256, (12, 20, 4), np.uint8)
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


@pytest.fixture(autouse=True)
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(PIXELS[..., :3]).save("in.png", icc_profile=PROFILE)
    Image.fromarray(PIXELS).save("alpha.png")


@pytest.fixture
def blur(monkeypatch, capsys):
    """Run the command, check its exit status, and return what it printed."""

    def run(arguments, status=0):
        monkeypatch.setattr("sys.argv", ["skerry", "blur", *arguments.split()])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        printed = capsys.readouterr()
        assert (stopped.value.code or 0) == status, printed.err
        return printed.err if status else printed.out

    return run


def opened(name):
    with Image.open(name) as image:
        return image.copy()


def frames_of(name):
    with Image.open(name) as image:
        return np.array([np.array(frame) for frame in ImageSequence.Iterator(image)])


@pytest.mark.parametrize("angle", slow_except(["pi/4", "π/4", "45°", "0.7853981634"], "45°"))
def test_the_options_reach_the_blur(blur, angle):
    blur(f"in.png -o out.png --angle {angle} --axis y --scale -0.5")
    assert np.array_equal(opened("out.png"), blur_photo(PIXELS[..., :3], pi / 4, "y", -0.5))


@pytest.mark.parametrize("output", ["out.png", "out.WEBP", "alpha.png"])
def test_angle_zero_returns_the_same_pixels(blur, output):
    blur(f"alpha.png -o {output} --angle 0")
    assert np.array_equal(opened(output), PIXELS)


@pytest.mark.parametrize("output", ["out.png", "out.jpg", "out.webp", "out.webp --frames 2"])
def test_the_colour_profile_is_kept(blur, output):
    blur(f"in.png -o {output}")
    assert opened(output.split()[0]).info["icc_profile"] == PROFILE


def test_sixteen_bit_colour_is_kept_or_the_user_is_told(blur, tmp_path):
    rows = [[258, 1, 65535, 40000, 40001, 40002]]
    png.from_array(rows, "RGB;16").save("deep.png")
    blur("deep.png -o out.png --angle 0")
    written = png.Reader(bytes=(tmp_path / "out.png").read_bytes()).read()[2]
    assert [list(row) for row in written] == rows
    assert "holds 8 bits" in blur("deep.png -o out.webp --angle 0")
    assert np.asarray(opened("out.webp")).tolist() == [[[1, 0, 255], [156, 156, 156]]]


def test_a_phone_photo_comes_out_upright_and_is_not_turned_twice(blur):
    exif = Image.Exif()
    exif[0x0112] = 6
    opened("in.png").save("phone.jpg", exif=exif)
    blur("phone.jpg -o out.jpg")
    assert opened("out.jpg").size == (12, 20)
    assert 0x0112 not in opened("out.jpg").getexif()


def test_an_animation_steps_through_the_range_of_angles(blur):
    blur("in.png -o out.png --start 0.2 --angle 0.6 --frames 3")
    expected = [blur_photo(PIXELS[..., :3], turn) for turn in (0.2, 0.4, 0.6)]
    assert np.array_equal(frames_of("out.png"), expected)


@pytest.mark.parametrize("photo", [slow("in.png"), "alpha.png"])
@pytest.mark.parametrize(("output", "frames"), [("out.gif", 24), ("out.webp --frames 5", 5)])
def test_animations_loop(blur, photo, output, frames):
    blur(f"{photo} -o {output} --angle pi/2")
    with Image.open(output.split()[0]) as image:
        assert (image.n_frames, image.info["loop"]) == (frames, 0)


def test_a_large_animation_is_reduced_and_the_user_is_told(blur):
    opened("in.png").resize((2500, 8)).save("wide.png")
    assert "Reduced to 625×2" in blur("wide.png -o out.gif --frames 2")
    assert opened("out.gif").size == (625, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gone.jpg -o out.png", "cannot read gone.jpg"),
        ("in.png -o gone/out.png", "there is no folder gone"),
        ("in.png -o out.bmp", "end the name in .png, .jpg, .jpeg, .webp"),
        ("in.png -o out.jpg --frames 3", "cannot write an animation to out.jpg"),
        ("alpha.png -o out.jpg", "out.jpg cannot hold the photo's transparency"),
        ("in.png -o out.gif --frames 1", "frames is 1; choose 2 to 120"),
        ("in.png -o out.png --angle wide", "angle is 'wide'"),
        ("in.png -o out.png --axis z", "axis is 'z'; choose x, y"),
        ("in.png -o out.png --scale nan", "scale is nan; choose -1 to 1"),
        ("in.png -o out.png --mix 0.3", "--mix needs a second picture; name one with --with"),
        ("in.png -o out.png --with alpha.png --mix 30", "mix is 30; choose 0 to 1, or write 30%"),
        ("in.png -o out.png --with gone.png", "cannot read gone.png"),
        ("in.png -o out.png --mask gone.png", "cannot read gone.png"),
        ("in.png -o out.jpg --with alpha.png", "out.jpg cannot hold the photo's transparency"),
        ("in.png -o alpha.png --mask alpha.png", "that would replace alpha.png"),
        ("in.png -o alpha.png --with alpha.png", "that would replace alpha.png"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(blur, tmp_path, arguments, message):
    (line,) = blur(arguments, status=1).splitlines()
    assert message in line
    assert sorted(path.name for path in tmp_path.iterdir()) == ["alpha.png", "in.png"]


def test_the_scale_is_read_as_any_setting_is(blur):
    blur("in.png -o out.png --scale 0,4")
    assert np.array_equal(opened("out.png"), blur_photo(PIXELS[..., :3], pi / 8, "x", 0.4))


@pytest.mark.parametrize("gamma", [1.0, 0.45455])
def test_a_gamma_is_kept_or_its_loss_is_said(blur, gamma):
    png.from_array([[0, 100, 200]], "L", {"gamma": gamma}).save("gamma.png")
    for options in "", "--frames 2":
        assert "gamma or" not in blur(f"gamma.png -o out.png {options}")
        assert opened("out.png").info["gamma"] == gamma
    assert ("holds no gamma" in blur("gamma.png -o out.jpg")) == (gamma == 1)


def test_what_a_gif_cannot_hold_is_said(blur):
    assert "no colour profile" in blur("in.png -o out.gif --frames 2")
    assert "no partial transparency" in blur("alpha.png -o out.gif --frames 2")


@pytest.mark.parametrize(("mix", "expected"), [("0", "in.png"), ("100%", "other.png")])
def test_at_angle_zero_the_ends_of_a_mix_are_the_two_pictures(blur, tmp_path, mix, expected):
    opened("in.png").rotate(180).save("other.png", icc_profile=None)
    assert blur(f"in.png --with other.png --mix {mix} --angle 0 -o out.png") == "Wrote out.png\n"
    assert np.array_equal(opened("out.png"), opened(expected))
    assert Recipe.from_link(link_in((tmp_path / "out.png").read_bytes())).photo_mix == (mix != "0")


def test_a_mask_and_a_second_picture_of_other_shapes_are_fitted_with_a_note(blur):
    Image.fromarray(np.uint8([[0, 0, 255, 255]] * 4)).save("mask.png")
    Image.new("RGB", (40, 24), "red").save("red.png")
    printed = blur("in.png --mask mask.png --with red.png --mix 1 -o out.png")
    assert "Fitted red.png from 40×24 to the photo's 20×12.\n" in printed
    assert "mask.png from 4×4 to the photo's 20×12, cropping 40% of it at the top and" in printed
    result = np.asarray(opened("out.png"))
    assert np.array_equal(result[:, :7], PIXELS[:, :7, :3])
    assert (result[:, 13:] == (255, 0, 0)).all()


def test_an_animated_mix_holds_its_angle_and_keeps_its_mask(blur):
    opened("in.png").rotate(180).save("other.png")
    Image.fromarray(np.tri(12, 20, dtype=bool)).save("mask.png")
    options = "in.png --with other.png --mask mask.png"
    blur(f"{options} --frames 3 -o film.png")
    for frame, mix in zip(frames_of("film.png"), (0, 0.5, 1), strict=True):
        blur(f"{options} --mix {mix} -o still.png")
        assert np.array_equal(frame, opened("still.png"))
    blur(f"{options} --start 0 --frames 2 -o film.png")
    assert np.array_equal(frames_of("film.png")[0], PIXELS[..., :3])


def test_a_profile_that_does_not_suit_both_pictures_is_said(blur):
    grey = PROFILE.replace(b"sRGB", b"grey").replace("sRGB".encode("utf-16-be"), bytes(8))
    opened("in.png").convert("L").save("grey.png", icc_profile=grey)
    assert "in.png has another colour profile" in blur("grey.png --with in.png -o out.png")
    assert (opened("out.png").mode, opened("out.png").info.get("icc_profile")) == ("RGB", None)


def test_ctrl_c_writes_nothing(blur, monkeypatch, tmp_path):
    def interrupted(*_):
        yield 0.5
        raise KeyboardInterrupt

    monkeypatch.setattr("skerry.photo.blur.blurred_chances", interrupted)
    blur("in.png -o out.png", status=130)
    assert not (tmp_path / "out.png").exists()
