import base64
import io
from dataclasses import replace
from math import pi

import numpy as np
import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect
from tests.browser.drivers import until

from skerry.files.png import link_in
from skerry.photo.blur import blur_photo
from skerry.recipe import Recipe

pytestmark = pytest.mark.browser

PICTURE = Recipe(mode="picture", preset="peak", size=16)
WHITE = Image.new("RGB", (4, 4), "white")
SLOW = 120_000  # milliseconds
DROP = """([name, encoded]) => {
    const dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def choose(app, name, data, button="Open a photo"):
    file = {"name": name, "mimeType": "image/png", "buffer": data}
    app.page.get_by_label(button).set_input_files(file)


def shows(app, text, state="ready"):
    expect(app.page.get_by_text(text)).to_be_visible(timeout=SLOW)
    app.wait(state)


def canvas(app, when):
    return pixels_of(app.page.get_by_role("img", name=f"The picture {when} its blur"))


def pixels_of(picture):
    encoded = picture.evaluate("canvas => canvas.toDataURL()").partition(",")[2]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(encoded))), int)[..., :3]


def download(app, label):
    with app.page.expect_download(timeout=SLOW) as started:
        app.page.get_by_role("button", name=label).press("Enter")
    app.wait()
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_blur_a_phone_photo(app):
    page = app.go(PICTURE.to_link()).page
    shows(app, "never leaves this device, and is not in the link")
    assert np.abs(canvas(app, "after") - canvas(app, "before")).mean() > 5

    # A photo taken sideways, dropped on the page, comes out upright.
    blocks = np.random.default_rng(0).integers(0, 256, (4, 6, 3), np.uint8)
    exif = Image.Exif()
    exif[0x0112] = 6
    jpeg = saved(Image.fromarray(blocks).resize((300, 200)), "JPEG", exif=exif, subsampling=0)
    page.evaluate(DROP, ["<b>holiday.jpg", base64.b64encode(jpeg).decode()])
    shows(app, "<b>holiday.jpg · 200×300")
    photo = canvas(app, "before").astype(np.uint8)
    assert np.allclose(photo, ImageOps.exif_transpose(Image.open(io.BytesIO(jpeg))), atol=4)

    # The controls work by keyboard, and the download is the preview and the library's blur.
    page.get_by_role("textbox", name="Angle, typed").fill("30°")
    page.keyboard.press("Enter")
    page.get_by_role("slider", name="Fine to coarse").press("End")
    page.get_by_role("radio", name="X: echoes").press("ArrowRight")
    app.wait()
    name, data = download(app, "Download 200×300")
    result = np.asarray(Image.open(io.BytesIO(data)), int)
    assert name == "b-holiday-blur.png"
    assert np.array_equal(result, canvas(app, "after"))
    assert np.abs(result - blur_photo(photo, pi / 6, "y", 1)).max() <= 1
    assert Recipe.from_link(link_in(data)) == Recipe.from_link(page.url)

    page.get_by_role("slider", name="Divider").press("End")
    expect(page.locator(".comparison > .before")).to_have_css("clip-path", "inset(0px 0% 0px 0px)")
    assert app.violations() == []

    # Bad files are refused by name, and the photo stays.
    for bad, content, message in [
        ("notes.png", b"no picture", "notes.png is not a picture that this browser reads"),
        ("cut.jpg", jpeg[:40], "cut.jpg is damaged"),
        ("wide.png", saved(Image.new("L", (9000, 1)), "PNG"), "wide.png is 9000×1"),
    ]:
        choose(app, bad, content)
        shows(app, message, state="error")
    assert np.array_equal(canvas(app, "before"), photo)

    # A large photo comes back whole, and at angle 0 unchanged, though the work is in float32.
    app.go(replace(PICTURE, photo_angle=0).to_link())
    wall = Image.fromarray(blocks * np.uint8([1, 0, 0])).resize((2100, 2048), Image.NEAREST)
    choose(app, "wall.webp", saved(wall, "WEBP", lossless=True, method=0))
    shows(app, "wall.webp · 2100×2048")
    expect(page.get_by_role("button", name="Download 1050×1024")).to_be_visible()
    _, data = download(app, "Download 2100×2048")
    assert np.array_equal(Image.open(io.BytesIO(data)), wall)


def test_a_photo_past_the_limit_is_saved_as_large_as_it_allows(app):
    page = app.go(replace(PICTURE, photo_angle=0).to_link()).page
    stripes = np.tile(np.uint8([255, 0, 0, 0]), (300, 1040))
    choose(app, "stripes.png", saved(Image.fromarray(stripes.T), "PNG"))
    shows(app, 'skerry blur "stripes.png" -o blurred.png --angle 0 --axis x --scale 0')
    assert canvas(app, "before").mean() == pytest.approx(stripes.mean(), abs=1)

    # Both are asked for before either is done.
    arrived = []
    page.on("download", note := lambda started: arrived.append(started))
    for label in "Download 295×4096", "Download 148×2048":
        page.get_by_role("button", name=label).press("Enter")
    shows(app, "Saved stripes-blur.png at 295×4096. Saved stripes-blur.png at 148×2048.")
    while len(arrived) < 2:
        page.wait_for_event("download")
    page.remove_listener("download", note)
    assert [Image.open(each.path()).size for each in arrived] == [(295, 4096), (148, 2048)]


def test_a_turned_webp_is_upright_and_an_animation_says_what_it_loses(app):
    app.go(PICTURE.to_link())
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (20, 30, 3), np.uint8))
    exif = Image.Exif()
    exif[0x0112] = 6
    for kind in "WEBP", "PNG":
        choose(app, f"turned.{kind}", saved(image, kind, exif=exif, lossless=True))
        shows(app, f"turned.{kind} · 20×30")
        assert np.array_equal(canvas(app, "before"), np.rot90(image, -1))
    frames = {"save_all": True, "append_images": [ImageOps.flip(image)]}
    choose(app, "film.webp", saved(image, "WEBP", **frames))
    shows(app, "film.webp is animated; only its first frame is used")


def test_the_preview_about_y_is_like_the_download(app):
    app.go(replace(PICTURE, photo_axis="y").to_link())
    choose(app, "sky.png", saved(Image.linear_gradient("L").resize((1100, 128)), "PNG"))
    shows(app, "sky.png · 1100×128")
    _, data = download(app, "Download 1100×128")
    reduced = np.asarray(Image.open(io.BytesIO(data)).reduce(2))
    assert np.abs(reduced - canvas(app, "after")).mean() < 1


def test_the_arrow_keys_move_the_divider_after_a_drag(app):
    page = app.go(PICTURE.to_link()).page
    box = page.locator(".sheet.comparison").bounding_box()
    page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + 5)
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("slider", name="Divider")).to_have_value("62")


def test_paint_a_mix_on_by_mouse_finger_and_pen_and_zoom_in_on_it(app):
    page = app.go(replace(PICTURE, photo_angle=0, photo_mix=1).to_link()).page
    photo = np.random.default_rng(0).integers(0, 200, (400, 1100, 3), np.uint8)
    choose(app, "grain.png", saved(Image.fromarray(photo), "PNG"))
    shows(app, "grain.png · 1100×400")
    choose(app.unfold("Mix two pictures"), "w.png", saved(WHITE, "PNG"), "Open a picture")
    shows(app, "Fitted w.png from 4×4 to the photo's 1100×400")
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Pause").click()
    app.go(replace(PICTURE, photo_angle=0, photo_mix=1).to_link()).unfold("Mask")
    page.get_by_role("radio", name="Blur").check()
    app.wait()

    box = page.locator(".surface").bounding_box()
    send = app.context.new_cdp_session(page).send

    def at(x, y):
        return {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}

    def touch(kind, *places):
        points = [{**at(*place), "id": number} for number, place in enumerate(places)]
        send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    for x, tool in (0.1, "mouse"), (0.3, "pen"):
        for kind, y in ("Pressed", 0.2), ("Moved", 0.6), ("Released", 0.6):
            held = {"button": "left", "force": 0.6, "pointerType": tool}
            send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", **at(x, y), **held})
    for step in ("Start", (0.5, 0.2)), ("Move", (0.5, 0.6)), ("End",):
        touch(*step)
    # Two fingers zoom, and leave no paint.
    touch("Start", (0.7, 0.4))
    touch("Start", (0.7, 0.4), (0.8, 0.4))
    touch("Move", (0.55, 0.4), (0.95, 0.4))
    touch("End")
    app.wait()
    result = np.asarray(Image.open(io.BytesIO(download(app, "Download 1100×400")[1])))
    assert (result[80:240, [110, 330, 550]] == 255).all()
    assert np.array_equal(result[:, 640:], photo[:, 640:])

    detail = page.locator(".after .detail")
    left, top = detail.evaluate("({style}) => [style.left, style.top].map(parseFloat)")
    shown = pixels_of(detail)
    assert shown.shape[1] == pytest.approx(1100 / 4, abs=3)
    assert np.array_equal(
        shown, result[round(4 * top) :, round(11 * left) :][tuple(map(slice, shown.shape))]
    )
    assert app.violations() == []
    for name in "Clear", "Remove":
        page.get_by_role("button", name=name, exact=True).click()
    choose(app, "w.png", saved(WHITE, "PNG"))
    shows(app, "w.png · 4×4")


def test_on_a_phone_the_zoom_bar_is_one_small_button_until_it_is_used(app):
    page = app.go(PICTURE.to_link()).page
    choose(app, "wide.png", saved(WHITE.resize((2000, 1000)), "PNG"))
    shows(app, "wide.png · 2000×1000")
    screen = app.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    try:
        assert page.locator(".comparison > .zoom").bounding_box()["width"] <= 32
        page.get_by_role("button", name="Zoom in").press("Enter")
        page.get_by_role("button", name="Zoom out").press("Enter")
    finally:
        screen.send("Emulation.setTouchEmulationEnabled", {"enabled": False})


@pytest.mark.parametrize("tab", ["picture", "tartan"])
def test_a_pinch_with_one_finger_off_the_picture_paints_nothing(app, tab):
    page = app.go(replace(PICTURE, mode=tab, motif="4:").to_link()).page
    surface = page.get_by_role("application", name="The mask" if tab == "picture" else "The motif")
    if tab == "picture":
        app.unfold("Mask").page.get_by_role("radio", name="Keep").check()
    surface.scroll_into_view_if_needed()
    box, send = surface.bounding_box(), app.context.new_cdp_session(page).send
    on = {"x": box["x"] + box["width"] / 3, "y": box["y"] + box["height"] / 2, "id": 0}
    off, moved = {**on, "x": box["x"] - 6, "id": 1}, {**on, "x": on["x"] + 40}

    def steps_made_by(*moments):
        before = page.evaluate("history.state.step")
        for kind, points in *moments, ("End", []):
            send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        app.wait()
        return page.evaluate("history.state.step") - before

    for first in on, off:
        assert not steps_made_by(("Start", [first]), ("Start", [on, off]), ("Move", [moved, off]))
    assert steps_made_by(("Start", [on]), ("Move", [moved])) == 1


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_every_engine_turns_a_photo_upright_and_reduces_it_by_the_mean(engine, kind):
    stripes = np.tile(np.uint8([255, 0, 0, 0]), (300, 1040))
    stripes[:100] = 200
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(Image.fromarray(stripes), kind, exif=exif, lossless=True, quality=98)
    engine.go(replace(PICTURE, photo_angle=0).to_link())
    engine.evaluate(DROP, [f"{kind}.img", base64.b64encode(data).decode()])
    until(lambda: f"{kind}.img · 300×4160" in "".join(engine.texts("figcaption")), "the photo")
    result = np.asarray(Image.open(engine.wait().download("Download 148×2048")).convert("L"))
    assert result[:, :90].mean() == pytest.approx(64, abs=1)
    assert result[:, 110:].mean() == pytest.approx(200, abs=1)
