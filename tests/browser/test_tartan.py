"""The Tartan tab, used as a person would use it. test_accessibility.py runs axe-core on it."""

import io
import re
from math import pi

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from skerry import Recipe, generate
from skerry.render import picture
from skerry.settings import motifs
from skerry.settings.drawings import DRAWINGS
from skerry.world import window_of

pytestmark = pytest.mark.browser


class Tab:
    def __init__(self, app):
        self.app, self.page = app, app.page
        self.motif = self.find("application", "The motif. Enter paints.")
        self.tartan = self.find("application", "The tartan")

    def start(self, **settings):
        self.app.go(Recipe(mode="tartan", **{"preset": "woven", "size": 64, **settings}).to_link())

    @property
    def recipe(self):
        self.app.wait()
        return Recipe.from_link(self.page.url)

    def find(self, role, name):
        return self.page.get_by_role(role, name=name, exact=True)

    def press(self, name, role="button"):
        self.find(role, name).click()
        self.app.wait()

    def type(self, label, text, state="ready"):
        self.find("textbox", f"{label}, typed").fill(text)
        self.page.keyboard.press("Enter")
        self.app.wait(state)

    def upload(self, name, data, state):
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("label.button", has_text="Picture").filter(visible=True).click()
        chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": data})
        self.page.wait_for_function(f"document.documentElement.dataset.state == '{state}'")

    def saved(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return np.asarray(Image.open(download.value.path()))

    def assert_matches_library(self):
        recipe = self.recipe
        assert self.app.fingerprint == generate(recipe).fingerprint


def centre(canvas, x, y, side):
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    return box["x"] + (x + 0.5) * box["width"] / side, box["y"] + (y + 0.5) * box["height"] / side


def brightness(canvas, side):
    """Each cell's mean green, as it is drawn."""
    greens = canvas.evaluate(
        """(canvas, side) => {
            const { width } = canvas, sums = Array(side * side).fill(0), step = width / side;
            const { data } = canvas.getContext("2d").getImageData(0, 0, width, width);
            for (let at = 0; at < width * width; at++) {
                const [y, x] = [at / width / step, (at % width) / step].map(Math.floor);
                sums[y * side + x] += data[4 * at + 1] / step / step;
            }
            return sums;
        }""",
        side,
    )
    return np.reshape(greens, (side, side))


def lit_cells(canvas, side):
    return [(x, y) for y, x in np.argwhere(brightness(canvas, side) > 128).tolist()]


@pytest.fixture
def tab(app):
    return Tab(app)


def test_a_painted_cell_survives_other_tabs_and_a_copied_link(tab):
    tab.start(motif="face")
    tab.press("Clear")
    expect(tab.page.get_by_text("The motif is empty")).to_be_visible()
    tab.page.mouse.click(*centre(tab.motif, 3, 5, 8))
    tab.press("Island", "tab")
    tab.press("Copy link")
    link = tab.page.evaluate("navigator.clipboard.readText()")

    tab.app.go("preset=peak&size=17").go(link.partition("#")[2])
    tab.assert_matches_library()
    tab.press("Tartan", "tab")
    assert lit_cells(tab.motif, 8) == [(3, 5)]
    assert tab.recipe.motif == "8:43z"
    tab.assert_matches_library()


def test_a_stroke_is_one_step_of_undo_and_of_back(tab):
    tab.start(motif="4:")
    tab.page.mouse.move(*centre(tab.motif, 0, 1, 4))
    tab.page.mouse.down()
    tab.page.mouse.move(*centre(tab.motif, 3, 1, 4))
    tab.page.mouse.up()
    assert tab.recipe.motif == "4:4zzzz"
    tab.press("Undo")
    assert tab.recipe.motif == "4:"
    tab.press("Redo")
    assert tab.recipe.motif == "4:4zzzz"

    tab.press("Erase", "radio")
    tab.page.mouse.click(*centre(tab.motif, 1, 1, 4))
    assert tab.recipe.motif == "4:4z1zz"
    tab.press("Paint", "radio")
    tab.page.go_back()
    tab.app.wait()
    assert lit_cells(tab.motif, 4) == [(0, 1), (1, 1), (2, 1), (3, 1)]
    tab.press("Undo")
    assert tab.recipe.motif == "4:"
    tab.page.go_forward()
    assert tab.recipe.motif == "4:4zzzz"
    tab.press("Redo")
    assert tab.recipe.motif == "4:4z1zz"


def test_undo_takes_back_all_that_a_rune_set_and_stops_at_the_tab(tab):
    tab.app.go("preset=woven&size=64")
    tab.press("Tartan", "tab")
    before = tab.recipe
    tab.app.unfold("Fourteen quantum runes")
    tab.press("Rune 3 at π/32")
    tab.press("Undo")
    assert tab.recipe == before
    expect(tab.find("button", "Undo")).to_be_disabled()


def test_painting_by_keyboard(tab):
    tab.start(motif="4:")
    tab.page.mouse.move(0, 0)
    tab.type("Brush height", "7", state="error")
    expect(tab.page.get_by_role("alert").first).to_contain_text("choose 0 to 1")
    tab.type("Brush height", "0.5", state=None)
    tab.motif.focus()
    for key in ["ArrowUp", "Enter", "ArrowLeft", "Space"]:
        tab.page.keyboard.press(key)
    assert tab.recipe.motif == "4:5mm"
    expect(tab.page.get_by_text("Cell (1, 1) · height 0.50 · 1010")).to_be_visible()
    tab.page.keyboard.press("Control+z")
    assert tab.recipe.motif == "4:6m"
    tab.page.keyboard.press("Control+Shift+z")
    assert tab.recipe.motif == "4:5mm"
    tab.type("Brush height", "1")


def test_painting_by_finger_on_a_phone(tab):
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.start(motif="8:")
    tab.motif.evaluate("canvas => canvas.scrollIntoView({block: 'end'})")
    touch = tab.app.context.new_cdp_session(tab.page)
    points = [centre(tab.motif, 2, y, 8) for y in (6, 4, 3)]
    for kind, (x, y) in zip(["touchStart", "touchMove", "touchMove"], points, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert tab.recipe.motif == "8:26z7z7z7z"
    expect(tab.page.locator(".mark.soft")).to_have_count(0)

    one, other = ({"x": x + 60, "y": y, "id": id} for id, (x, y) in enumerate(points[::2]))
    for kind, fingers in [
        ("touchStart", [one]),
        ("touchStart", [one, other]),
        ("touchMove", [one | {"x": one["x"] + 2}, other]),
        ("touchEnd", []),
    ]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.detach()
    assert tab.recipe.motif == "8:26z7z7z7z"
    expect(tab.tartan).to_be_in_viewport(ratio=0.99)
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(("width", "height"), [(667, 375), (844, 390), (375, 560)])
def test_the_whole_motif_and_the_cloth_share_a_small_screen(tab, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.start()
    tab.motif.evaluate("canvas => canvas.scrollIntoView({block: 'end'})")
    motif, cloth = tab.motif.bounding_box(), tab.tartan.bounding_box()
    assert motif["y"] >= cloth["y"] + cloth["height"] or motif["x"] >= cloth["x"] + cloth["width"]
    for canvas in (tab.motif, tab.tartan):
        expect(canvas).to_be_in_viewport(ratio=0.99)


def test_starting_from_a_drawing_the_dice_or_a_picture(tab):
    tab.start(seed="arran")
    tab.find("combobox", "Cells").select_option("32×32 cells")
    assert (tab.recipe.motif, tab.recipe.cells) == ("random", 32)
    tab.find("combobox", "Start from").select_option("Face")
    assert tab.recipe.motif == "face"
    tab.find("combobox", "Cells").select_option("16×16 cells")
    big_face = motifs.painted(np.kron(DRAWINGS["face"], np.ones((2, 2))))
    assert tab.recipe.motif == big_face

    tab.press("New random motif")
    rolled = tab.recipe
    assert (np.count_nonzero(motifs.heights(rolled.motif, 0, "")), rolled.seed) == (5, "arran")

    tab.upload("notes.png", b"no picture", "error")
    expect(tab.page.get_by_role("alert").first).to_contain_text("notes.png is not a picture")
    file = io.BytesIO()
    Image.fromarray(np.kron(DRAWINGS["face"], np.ones((10, 10))) == 0).save(file, "png")
    tab.upload("face.png", file.getvalue(), "ready")
    assert tab.recipe.motif == big_face
    tab.press("Undo")
    assert tab.recipe == rolled


def test_a_dropped_jpeg_is_traced_and_a_dropped_export_reopened(tab):
    def drop(name, data):
        tab.page.evaluate(
            """([name, bytes]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
                document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
            }""",
            [name, list(data)],
        )

    tab.start(motif="4:")
    file = io.BytesIO()
    face = np.kron(DRAWINGS["face"], np.ones((16, 16)))
    Image.fromarray(face == 0).convert("L").save(file, "jpeg")
    drop("face.jpg", file.getvalue())
    expect(tab.page).not_to_have_url(re.compile("motif=4:"), timeout=30_000)
    assert np.array_equal(motifs.heights(tab.recipe.motif, 0, "") > 0.5, face[::8, ::8])

    rune = Recipe(mode="tartan", motif="rune2", size=32)
    drop("rune.txt", rune.to_link().encode())
    expect(tab.page.get_by_text("Opened the world in rune.txt")).to_be_visible(timeout=30_000)
    assert tab.recipe == rune


@pytest.mark.parametrize(
    ("attributes", "side"),
    [
        ('xmlns="http://www.w3.org/2000/svg" width="80" height="80"', 8),
        ('xmlns="http://www.w3.org/2000/svg" width="100%" viewBox="0 0 80 80"', 8),
        ('viewBox="0 0 80 80"', 8),
        ('xmlns="http://www.w3.org/2000/svg"', 12),  # the shapes' bounds, and a margin
    ],
)
def test_an_svg_is_traced_with_or_without_a_size(tab, attributes, side):
    tab.start(motif="4:")
    svg = f'<?xml version="1.0"?><!-- <a> --><svg {attributes}><path d="M20 20h40v40H20z"/></svg>'
    tab.upload("square.svg", svg.encode(), "ready")
    expect(tab.page).not_to_have_url(re.compile("motif=4:"), timeout=30_000)
    square = np.pad(np.ones((side, side)), (16 - side) // 2)
    assert np.array_equal(motifs.heights(tab.recipe.motif, 0, "") > 0.6, square)


def test_hovering_reads_a_cell_and_outlines_its_one_bit_neighbours(tab):
    tab.start(motif="face")
    height = generate(tab.recipe).heights[5, 3]
    tab.page.mouse.move(*centre(tab.tartan, 3, 5, 8))
    expect(tab.page.get_by_text(f"Height {height:.3f} · 010111")).to_be_visible()
    marks = tab.page.locator(".mark.soft").filter(visible=True)
    expect(marks).to_have_count(6)
    outlined = sorted(centre(mark, 0, 0, 1) for mark in marks.all())
    neighbours = [(0, 5), (2, 5), (3, 2), (3, 4), (3, 6), (4, 5)]
    assert np.allclose(outlined, [centre(tab.tartan, *cell, 8) for cell in neighbours], atol=1)


def test_every_setting_gives_the_librarys_tartan(tab):
    tab.start()
    expect(tab.page.get_by_text("Exact probabilities · 8 qubits")).to_be_visible()
    tab.type("Angle", "30°")
    tab.press("Linear", "radio")
    tab.press("More")
    tab.press("8")
    tab.press("Moss")
    tab.app.unfold("Axis, shots and noise")
    tab.press("X", "radio")
    tab.type("Shots", "500")
    tab.type("Readout noise", "0.02")
    expected = "angle=pi/6&decode=linear&shuffle=8&cloth=moss&axis=x&shots=500&noise=0.02"
    assert tab.recipe == Recipe.from_link(f"#v=1&mode=tartan&preset=woven&size=64&{expected}")
    expect(tab.page.get_by_text("Sampled with shots and readout noise · 8 qubits")).to_be_visible()
    tab.assert_matches_library()

    tab.app.unfold("Fourteen quantum runes")
    expect(tab.find("group", "Quantum runes").get_by_role("button")).to_have_count(14)
    tab.press("Rune 3 at π/32")
    rune = generate(Recipe(mode="tartan", motif="rune3", angle=pi / 32))
    assert tab.app.fingerprint == rune.fingerprint


def test_the_checkerboard_collapses_where_a_box_blur_only_fades(tab):
    tab.start(motif="face", shots=100)
    before = tab.page.url
    tab.app.unfold("Beside a classical blur")
    tab.press("Collapse a checkerboard")
    expect(tab.page.get_by_text("a GHZ state")).to_be_visible()
    for part in (tab.find("button", "Play"), tab.tartan, tab.find("img", "The motif, box-blurred")):
        expect(part).to_be_in_viewport(ratio=1)
    assert tab.tartan.bounding_box()["width"] > 300
    assert (tab.recipe.motif, tab.recipe.angle) == ("checkerboard", pi / 2)
    assert lit_cells(tab.tartan, 8) == [(0, 0), (5, 5)]
    assert len(lit_cells(tab.find("img", "The motif, box-blurred"), 8)) == 64
    tab.page.go_back()
    assert tab.page.url == before
    tab.page.get_by_text("Beside a classical blur").click()


def test_space_pauses_a_collapse_which_then_goes_on_to_its_two_points(tab):
    tab.start()
    tab.find("button", "Collapse a checkerboard").press("Enter")
    expect(tab.find("button", "Pause")).to_be_focused(timeout=20_000)
    tab.page.keyboard.press("Space")
    assert tab.recipe.angle < pi / 2
    tab.page.keyboard.press("Space")
    assert tab.recipe.angle == pi / 2
    expect(tab.page.get_by_role("tabpanel").get_by_text("a GHZ state")).to_be_visible()


def test_each_cloth_has_its_own_file_name(tab):
    names = set()
    for settings in ({}, {"cloth": "moss"}, {"angle": 1}):
        tab.start(**settings)
        with tab.page.expect_download() as download:
            tab.press("Download PNG")
        names.add(download.value.suggested_filename)
    assert len(names) == 3


def test_playing_is_one_step_whose_link_is_left_alone_until_the_pause(tab):
    tab.start()
    before, angle = tab.page.url, tab.find("textbox", "Angle, typed")
    tab.find("button", "Play").click()
    expect(tab.page).not_to_have_url(before, timeout=20_000)  # so that Back has a step to undo
    first_frame = tab.page.url
    for _ in range(2):
        expect(angle).not_to_have_value(angle.input_value(), timeout=20_000)
    assert tab.page.url == first_frame
    tab.press("Pause")
    assert tab.recipe.angle != pi / 4
    tab.assert_matches_library()
    tab.page.go_back()
    assert tab.page.url == before


def test_leaving_the_tab_stops_the_play(tab):
    tab.start()
    tab.find("button", "Play").click()
    expect(tab.find("button", "Pause")).to_be_visible(timeout=20_000)
    tab.press("See the island")
    tab.assert_matches_library()
    tab.press("Tartan", "tab")
    expect(tab.find("button", "Play")).to_be_visible()


def test_an_island_without_tartan_is_offered_it(tab):
    tab.start(preset="peak")
    expect(tab.page.get_by_text("switches it to Woven")).to_be_visible()
    tab.press("See the island")
    assert (tab.recipe.mode, tab.recipe.preset) == ("island", "woven")


def test_the_texture_downloads_at_any_size(tab):
    tab.start(cloth="sea")
    assert tab.saved("Download PNG").shape == (64, 64, 3)
    tab.app.unfold("Seamless texture")
    tab.type("Size", "301")
    assert np.allclose(
        tab.saved("Download texture"), picture(window_of(generate(tab.recipe))), atol=2
    )


def test_a_weave_is_chosen_explained_and_edited(tab):
    tab.start(motif="16:z")
    tab.app.unfold("Weave: twill, argyle and more")
    expect(tab.page.get_by_text("the state is a single plaid")).to_be_visible()
    tab.press("Twill")
    assert tab.recipe.weave == "twill"
    tab.assert_matches_library()

    tab.app.unfold("See and edit the circuit")
    box = tab.find("textbox", "Weave's gates")
    expect(box).to_have_value(re.compile("\ncx rows cols$"))
    box.fill("h rows\ncx rows cols[7]")
    tab.press("Run gates")
    expect(tab.page.get_by_text("16×16 has no cols[7]")).to_be_visible()
    assert tab.page.get_by_text("^").filter(visible=True).text_content().endswith("\n        ^")
    assert tab.recipe.weave == "twill"

    box.fill("h rows\ncx")
    tab.press("Run gates")
    assert tab.recipe.weave == "h rows; cx rows cols"
    expect(tab.page.get_by_text("from the motif's 0.00 bits to 4.00")).to_be_visible()
    expect(tab.page.get_by_role("img", name="Two-qubit gates: 4")).to_be_visible()
    expect(tab.find("button", "Your own")).to_have_attribute("aria-pressed", "true")
    tab.press("Copy as OpenQASM")
    assert tab.page.evaluate("navigator.clipboard.readText()").endswith("cx q[3], q[7];\n")

    tab.press("Undo")
    expect(box).to_have_value(re.compile(r"^ry"))
    tab.press("Your own")
    assert tab.recipe.weave == "h rows; cx rows cols"

    box.fill("h cols")
    tab.press("Twill")
    tab.press("Your own")
    assert tab.recipe.weave == "h cols"
    box.fill("h cols\nhadamard")
    tab.press("Argyle")
    expect(tab.page.get_by_text("They are kept under Your own")).to_be_visible()
    tab.press("Your own")
    expect(box).to_have_value("h cols\nhadamard")


def test_own_colours_are_picked_or_typed(tab):
    tab.start()
    tab.app.unfold("Your own colours")
    tab.start(cloth="000 fff")
    tab.page.get_by_label("Yarn 2").fill("#ff8800")
    tab.app.wait()
    tab.press("More colours")
    assert tab.recipe.cloth == "000000-804400-ff8800"
    tab.find("textbox", "Hex colours").fill("#00f, #0f0")
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_label("Yarn 2")).to_have_value("#00ff00")
    assert not tab.saved("Download PNG")[..., 0].any()
