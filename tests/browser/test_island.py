"""The Island tab, used as a person would."""

import base64
import io
import zipfile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import skerry
from skerry.export import FORMATS, export
from skerry.render import picture
from skerry.world import window_of

pytestmark = pytest.mark.browser

SMALL = "preset=highland&seed=arran&size=160"
LAND = """() => {
    const [image] = Bokeh.documents[0].get_model_by_name("land").data.image;
    const letters = Array.from(new Uint8Array(image.buffer), (byte) => String.fromCharCode(byte));
    return [image.shape[0], btoa(letters.join(""))];
}"""
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
# The pauses vary, so that Python's answers arrive at every point between two presses.
QUICK_PRESSES = """async (range, presses) => {
    const steps = [];
    for (let press = 0; press < presses; press++) {
        range.stepUp();
        for (const name of ["input", "change"]) range.dispatchEvent(new Event(name));
        steps.push(range.valueAsNumber);
        await new Promise((resolve) => setTimeout(resolve, 3 * (press % 10)));
    }
    return steps;
}"""


def recipe_of(app):
    return skerry.Recipe.from_link(app.page.url)


def world_of(app):
    return skerry.generate(recipe_of(app))


def the_map(app):
    return app.page.get_by_label("Map of the island")


def pixels_in(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def on_screen(app):
    """The world's own picture, as the map's plot holds it."""
    side, data = app.page.evaluate(LAND)
    return (
        np.frombuffer(base64.b64decode(data), np.uint8).reshape(side, side, 4)[..., :3].astype(int)
    )


def assert_shows_its_link(app):
    world = world_of(app)
    assert app.fingerprint == world.fingerprint
    assert (
        np.abs(on_screen(app) - picture(window_of(world))).max() <= 1
    )  # colours are not bit-portable


def click(app, name, role="button"):
    app.page.get_by_role(role, name=name, exact=True).click()
    app.wait()


def download(app, button):
    with app.page.expect_download() as saved:
        click(app, button)
    return saved.value.suggested_filename, saved.value.path().read_bytes()


def test_the_dice_make_a_new_island(app):
    before = app.go(SMALL).fingerprint
    click(app, "New seed")
    assert app.fingerprint != before
    assert_shows_its_link(app)
    expect(
        app.page.get_by_text(f"Exact probabilities · 160×160 · {app.fingerprint}")
    ).to_be_visible()


def test_a_slider_acts_while_dragged_and_writes_one_link_on_release(app):
    page = app.go(SMALL).page
    before, address = on_screen(app), page.url
    box = page.get_by_role("slider", name="Land amount").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    page.mouse.down()
    page.mouse.move(box["x"] - 10, middle, steps=25)
    expect(page.get_by_role("textbox", name="Land amount")).to_have_value("0.05")
    app.wait()
    assert page.url == address and not np.array_equal(on_screen(app), before)
    page.mouse.up()
    app.wait()
    assert recipe_of(app).land == 0.05
    assert_shows_its_link(app)
    page.go_back()
    assert page.url == address


def test_a_late_answer_undoes_no_key_press(app):
    slider = app.go(f"{SMALL}&erosion=0.3").page.get_by_role("slider", name="Erosion")
    steps = slider.evaluate(QUICK_PRESSES, 40)
    assert steps == list(range(31, 71))
    assert app.linked().erosion == 0.7


def test_sliders_take_the_keyboard_and_typed_angles(app):
    app.go(SMALL).page.get_by_role("slider", name="Erosion").press("ArrowRight")
    app.wait()
    assert "erosion=0.51&" in app.page.url
    box = app.page.get_by_role("textbox", name="Tartan angle")
    for typed, shown in [
        ("pi/8", "π/8"),
        ("60°", "60°"),
        ("90", "90°"),
        ("π/2", "π/2"),
        ("1", "1"),
    ]:
        box.fill(typed)
        box.press("Enter")
        expect(box).to_have_value(shown)
    app.wait()
    assert_shows_its_link(app)


@pytest.mark.parametrize(
    ("preset", "sliders"),
    [
        (
            "volcano",
            ["Land amount", "Ruggedness", "Erosion", "Rivers", "Sea level", "Tartan angle"],
        ),
        ("woven", ["Sea level", "Tartan angle"]),
        ("peak", ["Sea level"]),
    ],
)
def test_only_the_controls_that_apply_are_shown(app, preset, sliders):
    shown = app.go(f"preset={preset}&size=64").page.get_by_role("slider")
    assert shown.evaluate_all("all => all.map(one => one.labels[0].innerText)") == [
        *sliders,
        "Light",
    ]
    assert_shows_its_link(app)


def test_shots_change_the_label(app):
    app.go("preset=classic&size=64")
    app.unfold("Shots and noise")
    app.page.get_by_role("slider", name="Shots").press("ArrowRight")
    app.wait()
    expect(app.page.get_by_text("Sampled with shots")).to_be_visible()
    assert_shows_its_link(app)


def test_hovering_reads_out_the_height_and_a_click_opens_the_cell(app):
    heights = world_of(app.go("preset=classic&size=32")).heights
    cell = the_map(app).bounding_box()["width"] / 32
    the_map(app).hover(position={"x": 14.5 * cell, "y": 18.5 * cell})
    expect(app.page.get_by_text(f"Height {heights[18, 14]:.3f}")).to_be_visible()
    the_map(app).press("ArrowUp")
    expect(app.page.get_by_text(f"Height {heights[17, 14]:.3f}")).to_be_visible()
    the_map(app).press("Enter")
    app.wait()
    expect(app.page.get_by_text("Row 17, column 14")).to_be_visible()
    expect(app.page.get_by_role("tabpanel")).to_be_focused()

    click(app, "Island", "tab")
    app.page.get_by_label("Preset").select_option(label="Peak (one qubit)")
    click(app, "Qubit", "tab")
    expect(app.page.get_by_text("Your own circuit")).to_be_visible()


def test_a_tap_reads_the_height_and_a_second_opens_the_cell(app):
    box = the_map(app.go("preset=classic&size=32")).bounding_box()
    screen = app.context.new_cdp_session(app.page)

    def tap():
        point = {"x": box["x"] + 0.45 * box["width"], "y": box["y"] + 0.55 * box["height"]}
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    tap()
    expect(app.page.get_by_text("tap again for its circuit")).to_be_visible()
    assert app.linked().mode == "island"  # by when it is too late for a double tap
    tap()
    expect(app.page.get_by_text("Row 17, column 14")).to_be_visible()


@pytest.mark.parametrize("view", ["Colour", "Contour", "Grey"])
def test_the_preview_is_what_is_downloaded(app, view):
    app.go("seed=arran&size=200").page.get_by_role("slider", name="Light").press("Home")
    click(app, view, "radio")
    assert_shows_its_link(app)
    name, png = download(app, "Download PNG")
    assert name == "highland-arran.png"
    assert np.array_equal(pixels_in(png), on_screen(app))


def test_the_3d_view_turns_by_key_and_by_drag(app):
    app.go(SMALL)
    click(app, "3D", "radio")
    scene = app.page.get_by_label("The island in 3D")
    expect(the_map(app)).to_be_hidden()
    scene.focus()
    views = [pixels_in(scene.screenshot())]
    red, green, blue = np.moveaxis(views[0], 2, 0)
    assert ((green > red) & (green > blue + 20)).mean() > 0.02, "no grass"
    assert (blue > red + 60).mean() > 0.1, "no sea"
    scene.press("ArrowLeft")
    views.append(pixels_in(scene.screenshot()))
    scene.drag_to(scene, source_position={"x": 99, "y": 99}, target_position={"x": 200, "y": 99})
    views.append(pixels_in(scene.screenshot()))
    assert (np.diff(views, axis=0) != 0).mean(axis=(1, 2, 3)).min() > 0.1
    click(app, "Reset view")
    assert np.abs(pixels_in(scene.screenshot()) - views[0]).mean() < 1
    assert download(app, "Download GLB")[1].startswith(b"glTF")
    expect(app.page.locator(".notice")).to_contain_text("In Blender")
    notice = app.page.locator(".notice").bounding_box()
    button = app.page.get_by_role("button", name="Download GLB").bounding_box()
    assert notice["y"] + notice["height"] < button["y"]
    click(app, "Dismiss")  # a long notice stays for a while, and the page is shared
    expect(app.page.locator(".notice")).to_have_count(0)


def test_without_webgl_the_3d_view_is_the_colour_map_with_a_note(visit):
    visitor = visit(None)
    visitor.page.add_init_script("""
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
            return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
        };""")
    assert_shows_its_link(visitor.open(f"{SMALL}&view=3d"))
    visitor.page.get_by_label("Preset").select_option(label="Atoll")
    visitor.wait()
    assert_shows_its_link(visitor)
    expect(visitor.page.get_by_text("3D needs WebGL 2")).to_be_visible()
    assert download(visitor, "Download PNG")[0] == "atoll-arran.png"


def test_the_3d_view_says_that_its_download_failed_and_tries_again(visit):
    visitor = visit(SMALL)
    visitor.context.route("**/three.core.js", lambda route: route.abort())
    click(visitor, "3D", "radio")
    expect(visitor.page.get_by_text("a download that did not arrive")).to_be_visible()
    visitor.context.unroute("**/three.core.js")
    click(visitor, "Show the map")
    click(visitor, "3D", "radio")
    expect(visitor.page.get_by_label("The island in 3D")).to_be_visible()


def test_the_map_says_that_a_stage_is_showing_and_leads_back(app):
    app.go(f"{SMALL}&stage=qubit")
    expect(app.page.get_by_text("This is stage 1 of 3")).to_be_in_viewport()
    app.unfold("Export")
    app.page.get_by_role("combobox", name="Format").select_option(label="NumPy array")
    download(app, "Download")
    expect(app.page.locator("pre:visible")).to_contain_text("the finished land, not the stage")
    click(app, "Show finished land")
    assert recipe_of(app).stage == "erosion"
    expect(app.page.get_by_text("This is stage")).to_be_hidden()
    app.page.get_by_text("How it is made").click()  # it opened by itself


def test_downloads_that_wait_together_all_arrive_with_their_own_notes(app):
    page, names = app.go(SMALL).page, []
    app.unfold("Export")
    page.on("download", note := lambda download: names.append(download.suggested_filename))
    app.python("import time; from skerry.app.boot import bridge; bridge.on('nap', time.sleep)")
    page.evaluate("import('./boot/bridge.js').then(bridge => bridge.emit('nap', 2))")
    for label in ("Unity terrain", "Unreal landscape"):
        page.get_by_role("combobox", name="Format").select_option(label=label)
        page.get_by_role("button", name="Download", exact=True).click()
    for words in ("In Unity", "In Unreal"):
        expect(page.locator("pre:visible")).to_contain_text(words, timeout=60_000)
    app.wait()
    page.remove_listener("download", note)
    assert names == ["highland-arran-unity.zip", "highland-arran-unreal.zip"]


def test_size_stops_where_the_chosen_engine_takes_it(app):
    app.go("preset=peak&size=65")
    app.unfold("Export")
    for label, next_size in [("Unity terrain", 129), ("Unreal landscape", 253)]:
        app.page.get_by_role("combobox", name="Format").select_option(label=label)
        app.wait()
        app.page.get_by_role("slider", name="Size").press("ArrowRight")
        assert app.linked().size == next_size
    for name in ("Width", "Relief"):
        expect(app.page.get_by_role("slider", name=name)).to_be_visible()


@pytest.mark.parametrize(
    ("link", "differ"),
    [("peak", False), ("peak&shots=9", True), ("ridge", True), ("custom&gates=rx(d/9)", False)],
)
def test_the_gallery_is_offered_only_where_seeds_differ(app, link, differ):
    page = app.go(f"size=32&preset={link}").page
    expect(page.get_by_text("Seed gallery")).to_be_visible(visible=differ)


def test_the_stages_say_what_each_adds(app):
    finished = app.go(SMALL).fingerprint
    app.unfold("How it is made")
    for stage, words in [("1 Qubit", "A circuit."), ("3 Erosion", "All classical.")]:
        click(app, stage)
        expect(app.page.get_by_text(words)).to_be_visible()
        assert recipe_of(app).stage == stage[2:].lower() and app.fingerprint == finished
        assert_shows_its_link(app)


def test_a_seed_is_picked_from_the_gallery(app):
    app.go(SMALL)
    app.unfold("Seed gallery")
    thumbnails = app.page.get_by_role("group", name="Seeds").get_by_role("button")
    drawn = thumbnails.locator("canvas").evaluate_all("all => all.map(one => one.toDataURL())")
    assert len(set(drawn)) == 9
    seed = thumbnails.nth(4).inner_text()
    click(app, seed)
    assert recipe_of(app).seed == seed
    expect(thumbnails.nth(4)).to_have_attribute("aria-pressed", "true")
    click(app, "More seeds")
    assert seed not in thumbnails.all_inner_texts()


def test_every_export_has_the_files_and_notes_that_the_library_gives(app):
    world = world_of(app.go("seed=arran&size=32&relief=250"))
    app.unfold("Export")
    for format, (label, ending, *_) in FORMATS.items():
        if format == "atlas-pdf":  # the browser prints it: see test_atlas_view.py
            continue
        app.page.get_by_role("combobox", name="Format").select_option(label=label)
        name, data = download(app, "Download")
        files = {name: data}
        if name.endswith(f"-{format}.zip") and ending != ".zip":
            archive = zipfile.ZipFile(io.BytesIO(data))
            files = {each: archive.read(each) for each in archive.namelist()}
        main = next(iter(files))
        expected = export(window_of(world), format, main)
        assert main.endswith(ending) and list(files) == list(expected.files)
        if format in ("unity", "godot", "npy"):
            assert files[main] == expected.files[main]
        for note in expected.notes:
            expect(app.page.locator("pre:visible")).to_contain_text(note)


def test_dropping_an_exported_png_reopens_its_world(app):
    world = skerry.generate(skerry.Recipe(preset="ridge", seed="dropped", size=48))
    png = export(window_of(world), "heightmap", "old.png").files["old.png"]
    app.go(SMALL).page.evaluate(DROP, ["old.png", list(png)])
    expect(app.page.get_by_text("Opened the world in old.png")).to_be_visible()
    app.wait()
    assert (recipe_of(app), app.fingerprint) == (world.recipe, world.fingerprint)

    app.page.evaluate(DROP, ["<b>notes.txt", list(b"hello")])
    expect(app.page.get_by_text("<b>notes.txt carries no skerry link")).to_be_visible()
    assert app.fingerprint == world.fingerprint


def test_your_own_heightmap_lies_under_the_tartan(app, tmp_path):
    base = np.linspace(0, 1, 600).reshape(20, 30)
    np.save(tmp_path / "slope.npy", base)
    app.go("preset=woven&size=64")
    app.unfold("Your own heightmap")
    app.page.get_by_label("Choose a heightmap").set_input_files(tmp_path / "slope.npy")
    expect(app.page.get_by_text("Using slope.npy, 30×20.")).to_be_visible()
    app.wait()
    assert app.fingerprint == skerry.generate(recipe_of(app), base).fingerprint
    click(app, "Copy link")
    expect(app.page.get_by_text("but not your heightmap")).to_be_visible()
    click(app, "Remove")
    assert_shows_its_link(app)


def test_on_a_phone_the_picture_stays_in_view_above_the_sliders(app):
    app.go(SMALL).page.set_viewport_size({"width": 390, "height": 844})
    slider = app.page.get_by_role("slider", name="Light")
    slider.focus()
    expect(slider).to_be_in_viewport()
    expect(the_map(app)).to_be_in_viewport(ratio=1)
    box = the_map(app).bounding_box()
    assert slider.bounding_box()["y"] >= box["y"] + box["height"]
