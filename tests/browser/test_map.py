"""Panning, zooming and painting the map, by mouse, keys and fingers."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from tests.browser.test_island import (
    DROP,
    assert_shows_its_link,
    click,
    download,
    pixels_in,
    the_map,
)

import skerry
from skerry.render import picture
from skerry.settings import pins
from skerry.settings.camera import Camera
from skerry.world import window_of

pytestmark = pytest.mark.browser

ISLE = "preset=isle&seed=arran&size=65"
NAMES_ON_MAP = 'Bokeh.documents[0].get_model_by_name("places").data.name'


def at(app, x, y):
    """Where a place lies in the window while the whole map shows."""
    box = the_map(app).bounding_box()
    side = min(box["width"], box["height"])
    return (
        box["x"] + box["width"] / 2 + (x - 0.5) * side,
        box["y"] + box["height"] / 2 + (y - 0.5) * side,
    )


def drag(app, start, end):
    app.page.mouse.move(*at(app, *start))
    app.page.mouse.down()
    app.page.mouse.move(*at(app, *end), steps=4)
    app.page.mouse.up()


def camera(app):
    return Camera.read(app.linked().camera)


@pytest.fixture
def painter(app):
    yield app
    app.go(ISLE).page.get_by_role("radio", name="Move").click()


def test_a_linked_view_shows_its_tile_sharply_and_exports_it(app):
    app.go(f"{ISLE}&camera=0.4375/0.5625/0.125")
    (left, top), (right, _) = at(app, 0, 0), at(app, 1, 1)
    clip = {"x": left, "y": top, "width": right - left, "height": right - left}
    seen = Image.open(io.BytesIO(app.page.screenshot(clip=clip))).convert("RGB")
    tile = skerry.Recipe(preset="isle", seed="arran", tile="3/3/4", size=513)
    expected = Image.fromarray(picture(window_of(skerry.generate(tile))))
    seen, expected = (np.asarray(each.resize((128, 128)), int) for each in (seen, expected))
    assert np.median(np.abs(seen - expected)) <= 2

    name, png = download(app, "Download PNG")
    part = picture(window_of(skerry.generate(replace(tile, size=65))))
    assert name == "isle-arran-view.png" and np.abs(pixels_in(png) - part).max() <= 1

    click(app, "Atlas", "radio")
    expect(app.page.get_by_text("This atlas is of the part in view")).to_be_in_viewport()
    click(app, "Colour", "radio")

    app.unfold("Export")
    expect(app.page.get_by_text("Tile 3/3/4, outlined on the map, holds 100%")).to_be_visible()
    click(app, "Use the tile in view")
    assert (app.linked().tile, app.linked().camera) == ("3/3/4", "")
    assert_shows_its_link(app)
    click(app, "Whole map")
    assert app.linked().tile == "0/0/0"


def test_the_wheel_a_drag_and_keys_move_the_view_with_no_step(app):
    app.go("preset=ridge&size=129").go("preset=peak&size=129")
    app.page.mouse.move(*at(app, 0.3, 0.5))
    app.page.mouse.wheel(0, -300)
    expect(app.page).to_have_url(re.compile("camera="))
    assert camera(app) == pytest.approx((0.4, 0.5, 0.5), abs=0.005)
    drag(app, (0.5, 0.5), (0.5, 0.3))
    assert camera(app) == pytest.approx((0.4, 0.6, 0.5), abs=0.005)
    the_map(app).press("ArrowRight")
    assert camera(app).x > 0.42
    the_map(app).press("Home")
    assert camera(app) == Camera()
    the_map(app).press("+")
    assert camera(app).span == 0.5
    app.page.go_back()
    assert app.linked().preset == "ridge"
    app.page.go_forward()
    assert camera(app).span == 0.5


def test_a_double_click_zooms_in_and_stays_on_the_map(app):
    app.go("preset=peak&size=129").page.mouse.dblclick(*at(app, 0.3, 0.5))
    assert camera(app) == pytest.approx((0.4, 0.5, 0.5), abs=0.005)
    assert app.linked().mode == "island"


def test_a_red_box_stops_a_download(app):
    box = app.go("preset=peak&size=33").page.get_by_role("textbox", name="Sea level")
    box.fill("high")
    app.page.get_by_role("button", name="Download PNG").click()
    expect(app.page.locator(".notice")).to_contain_text("because the Sea level box is red")


def test_a_brush_offers_a_landscape_and_each_stroke_is_a_step(painter):
    app = painter.go("preset=atoll&seed=arran&size=33")
    click(app, "Paint", "radio")
    click(app, "Paint on Reef")
    click(app, "Mountain", "radio")
    drag(app, (0.3, 0.3), (0.5, 0.3))
    drag(app, (0.6, 0.7), (0.6, 0.5))  # while the first is still being made
    first = "mountain 0.05 0.3,0.3 0.5,0.3"
    paint = f"{first}; mountain 0.05 0.6,0.7 0.6,0.5"
    assert app.linked() == skerry.Recipe(
        preset="reef", edition=2, seed="arran", size=33, paint=paint
    )
    assert_shows_its_link(app)
    assert app.violations() == []
    app.page.go_back()
    assert app.linked().paint == first
    click(app, "Undo")
    assert app.linked().paint == ""


def test_one_finger_paints_and_two_pinch(painter):
    app = painter.go(ISLE)
    click(app, "Paint", "radio")
    click(app, "Sea", "radio")
    screen = app.context.new_cdp_session(app.page)

    def touch(*moments):
        for kind, places in zip(("Start", "Move", "End"), (*moments, []), strict=True):
            points = [dict(zip("xy", at(app, *place), strict=True)) for place in places]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    touch([(0.3, 0.4)], [(0.6, 0.4)])
    touch([(0.5, -0.02), (0.5, 0.3)], [(0.5, -0.02), (0.5, 0.5)])  # the first is off the map
    touch([(0.4, 0.5), (0.6, 0.5)], [(0.37, 0.5), (0.63, 0.5)])
    expect(app.page).to_have_url(re.compile("camera="), timeout=60_000)
    assert app.linked().paint == "sea 0.05 0.3,0.4 0.6,0.4"
    assert camera(app) == pytest.approx((0.5, 0.5, 0.77), abs=0.01)


def test_a_place_is_added_dragged_renamed_and_removed_on_the_map(painter):
    app = painter.go(f"{ISLE}&edition=2&settlement=0")
    click(app, "Places", "radio")
    app.page.get_by_label("Add", exact=True).select_option("Marker")
    app.page.mouse.click(*at(app, 0.3, 0.3))
    app.wait()
    drag(app, (0.3, 0.3), (0.1, 0.2))
    app.wait()
    app.page.mouse.click(*at(app, 0.1, 0.2))
    app.page.get_by_role("textbox", name="Marker").fill("<b>Wreck</b>")
    assert app.violations() == []
    app.page.mouse.click(*at(app, 0.7, 0.7))  # this only closes the card
    [pin] = pins.read(app.linked().pins)
    assert (pin.kind, pin.name) == ("marker", "<b>Wreck</b>")
    assert (pin.east, pin.south) == pytest.approx((100, 200), abs=2)
    assert pin.name in app.page.evaluate(NAMES_ON_MAP)
    app.page.mouse.click(*at(app, 0.1, 0.2))
    click(app, "Remove")
    assert app.linked().pins == ""
    app.page.go_back()
    assert app.linked().pins == str(pin)


def test_the_weave_is_chosen_from_its_land_and_its_angle_plays(app):
    app.go(ISLE)
    click(app, "Try it")
    app.unfold("Weave: Tartan")
    click(app, "Twill")
    click(app, "Bedrock", "radio")
    assert app.linked() == skerry.Recipe.from_link(f"#{ISLE}&edition=2&weave=twill&view=bedrock")
    assert_shows_its_link(app)
    app.page.get_by_role("button", name="Play").click()
    expect(app.page.get_by_label("Tartan angle, typed")).not_to_have_value("π/4", timeout=60_000)
    click(app, "Pause")
    assert app.linked().angle > skerry.Recipe().angle
    assert_shows_its_link(app)


def test_a_dropped_doodle_becomes_an_island_whose_link_needs_no_file(app):
    doodle, file = Image.new("L", (120, 120), 255), io.BytesIO()
    ImageDraw.Draw(doodle).ellipse((15, 15, 65, 65), fill=0)
    doodle.save(file, "PNG")
    app.go("seed=arran&size=33").page.evaluate(DROP, ["doodle.png", list(file.getvalue())])
    expect(app.page.get_by_text("doodle.png is now paint")).to_be_visible(timeout=60_000)
    world = skerry.generate(app.linked())
    assert world.heights[11, 11] > world.sea_level > world.heights[24, 24]
    assert_shows_its_link(app)
