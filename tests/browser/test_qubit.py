import io
import re
from math import cos, pi, sin

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from skerry.app import gate_list
from skerry.app.kit import theme
from skerry.generation import generate
from skerry.generators.tartan.pattern import tartan_circuit
from skerry.quantum import probabilities
from skerry.recipe import Recipe

pytestmark = pytest.mark.browser

QUBIT = "mode=qubit&preset=peak&size=32"


def button(app, name):
    return app.page.get_by_role("button", name=name, exact=True)


def press(app, *names):
    for name in names:
        button(app, name).click()
        app.wait()


def plot(app, axis):
    return app.page.get_by_role("img", name=f"Along {axis}")


def ones(app, axis):
    return int(re.search(r"(\d+) read 1", plot(app, axis).get_attribute("aria-label"))[1])


def assert_bars_show_the_counts(app):
    """Measures the two bars of each plot in a screenshot."""
    for axis in "xyz":
        pixels = np.array(Image.open(io.BytesIO(plot(app, axis).screenshot())).convert("RGB"))
        bars = [
            (pixels == ImageColor.getrgb(colour)).all(axis=2)
            for colour in (theme.SECOND_ACCENT, theme.ACCENT)
        ]
        heights = np.array([bar.any(axis=1).sum() for bar in bars])
        assert heights.sum() > 0.35 * len(pixels)
        assert heights[1] == pytest.approx(heights.sum() * ones(app, axis) / 1000, abs=2)
        middles = [bar.nonzero()[1].mean() / bar.shape[1] for bar in bars]
        assert middles == pytest.approx([0.26, 0.74], abs=0.03)


def state(app):
    text = app.page.locator(".coordinates").text_content().replace("−", "-")
    return pytest.approx([float(number) for number in re.findall(r"-?\d\.\d+", text)], abs=1e-3)


def test_follow_the_tour(app):
    page = app.go(QUBIT).page
    expect(page.get_by_text("Tour: 1 of 15")).to_be_visible()
    assert ones(app, "z") == 0
    press(app, "Next")
    assert (app.linked().qubit, state(app), ones(app, "z")) == ("x", [0, 0, -1], 1000)
    press(app, "Next", "Next")
    expect(page.get_by_role("heading", name="Superposition")).to_be_visible()
    assert (state(app), ones(app, "x")) == ([1, 0, 0], 0)
    assert 430 < ones(app, "z") < 570
    assert set(page.locator("[data-axis=z] .shots").text_content()) == {"0", "1"}
    press(app, "Add T")
    expect(page.get_by_role("heading", name="Your own circuit")).to_be_visible()
    press(app, "To the tour", "Back")
    assert app.linked().qubit == "x x"


def test_the_bars_show_the_counts_after_a_change_a_resize_and_another_tab(app):
    page = app.go(f"{QUBIT}&qubit=ry(pi/3),rz(pi/4)").page
    page.mouse.move(0, 0)
    assert_bars_show_the_counts(app)
    canvas = plot(app, "z").locator("canvas").first.element_handle()

    app.go(f"{QUBIT}&qubit=ry(2*pi/3),rz(-3*pi/4)")
    assert 700 < ones(app, "z") < 800
    assert_bars_show_the_counts(app)
    assert canvas.evaluate("canvas => canvas.isConnected"), "the plot was made anew"

    page.set_viewport_size({"width": 390, "height": 844})
    assert_bars_show_the_counts(app)

    app.go("preset=peak&size=32").go(f"{QUBIT}&qubit=ry(pi/3),rz(pi/4)")
    assert_bars_show_the_counts(app)

    app.go("preset=peak&size=32")
    page.set_viewport_size({"width": 1366, "height": 650})
    app.go(f"{QUBIT}&qubit=ry(pi/3),rz(pi/4)")
    assert_bars_show_the_counts(app)


@pytest.mark.parametrize(("gates", "chance"), [("ry(pi/3)", "0.250"), ("", "0.000")])
def test_hovering_over_a_bar_gives_its_numbers(app, gates, chance):
    page = app.go(f"{QUBIT}&qubit={gates}").page
    count, tooltip = ones(app, "z"), page.locator(".bk-Tooltip")
    plot(app, "z").hover(position={"x": 110, "y": 50})
    expect(tooltip).to_be_in_viewport(ratio=1)
    expect(tooltip.locator("td")).to_have_text(
        [
            "Outcome",
            "1",
            "Count",
            f"{count}",
            "Share",
            f"{count / 1000:.3f}",
            "Exact chance",
            chance,
        ]
    )
    assert app.violations() == []
    page.mouse.move(0, 0)
    expect(tooltip).to_have_count(0)


def test_the_plots_take_no_tab_stop_and_let_a_finger_scroll_the_page(app):
    page = app.go(QUBIT).page
    page.get_by_role("group", name="turn the view").press("Tab")
    expect(button(app, "Back")).to_be_focused()

    page.set_viewport_size({"width": 390, "height": 844})
    box = plot(app, "y").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    devtools = app.context.new_cdp_session(page)
    for step in range(10):
        touch = {"type": "touchMove" if step else "touchStart"}
        devtools.send(
            "Input.dispatchTouchEvent", {**touch, "touchPoints": [{"x": x, "y": y - 15 * step}]}
        )
    page.wait_for_function("scrollY > 50")
    devtools.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    devtools.detach()
    page.evaluate("scrollTo(0, 0)")


def test_a_small_phone_shows_the_tours_buttons_and_a_tap_reads_a_bar(app):
    page = app.go(QUBIT).page
    page.set_viewport_size({"width": 390, "height": 664})
    for part in button(app, "Next"), page.locator(".lesson"):
        expect(part).to_be_in_viewport(ratio=1)
    box, devtools = plot(app, "y").bounding_box(), app.context.new_cdp_session(page)
    bar = {"x": box["x"] + 0.7 * box["width"], "y": box["y"] + box["height"] / 2}
    for point, tooltips in (bar, 1), ({"x": 5, "y": 5}, 0):
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(page.locator(".bk-Tooltip", has_text="Exact chance")).to_have_count(tooltips)
    devtools.detach()


def test_build_a_circuit_by_keyboard(app):
    page = app.go(QUBIT).page
    for name in ("Add H", "Add S", "Add Rz"):
        button(app, name).press("Enter")
    assert app.linked().qubit == "h s rz(pi/4)"
    button(app, "Gate 2: S").press("Enter")
    app.wait()
    expect(button(app, "Gate 2: S")).to_be_focused()
    button(app, "Remove gate").press("Enter")
    app.wait()
    for _ in range(6):
        page.get_by_role("slider", name="Angle").press("ArrowRight")
    assert app.linked().qubit == "h rz(pi/3)"
    assert state(app) == [cos(pi / 3), sin(pi / 3), 0]

    page.get_by_role("combobox", name="Gate 2 of 2").select_option("rx: any turn about x")
    button(app, "Move earlier").press("Enter")
    app.wait()
    angle = page.get_by_role("textbox", name="Angle, typed")
    angle.fill("-90°")
    angle.press("Enter")
    assert (app.linked().qubit, state(app)) == ("rx(-pi/2) h", [0, -1, 0])
    angle.fill("half")
    angle.press("Enter")
    app.wait("error")
    expect(page.get_by_role("alert").filter(has_text="half is unknown")).to_be_visible()

    page.go_back()
    assert app.linked().qubit == "rx(pi/3) h"
    before = page.locator(".state").get_attribute("cx")
    page.get_by_role("group", name="turn the view").press("ArrowRight")
    expect(page.locator(".state")).not_to_have_attribute("cx", before)
    for title in ("Type the gates", "Shots and noise", "Copy as code"):
        app.unfold(title)
    assert app.violations() == []
    press(app, "Clear all")
    assert app.linked().qubit == ""


def test_a_full_circuit_takes_no_more_gates(app):
    page = app.go(f"{QUBIT}&qubit={'h,' * 32}").page
    expect(button(app, "Gate 32: H")).to_be_in_viewport()
    button(app, "Add X").click()
    app.wait("error")
    expect(page.get_by_role("alert").filter(has_text="holds 32 gates")).to_be_visible()


def test_copied_circuits_run_in_qiskit(app):
    from qiskit import qasm3
    from qiskit.quantum_info import Statevector

    def copied(language, which):
        button(app, f"Copy as {language}").nth(which).click()
        app.wait()
        text = app.page.evaluate("navigator.clipboard.readText()")
        if language == "OpenQASM":
            return Statevector(qasm3.loads(text)).probabilities()
        exec(text, names := {})
        return Statevector(names["qc"]).probabilities()

    app.go(f"{QUBIT}&qubit=ry(pi/3)&motif=face&seed=%22)%0Araise SystemExit")
    app.unfold("Copy as code")
    for language in ("OpenQASM", "Qiskit"):
        assert np.allclose(copied(language, 0), [0.75, 0.25])
        assert np.allclose(
            copied(language, 1), probabilities(tartan_circuit(Recipe(motif="face")).build())
        )


def test_click_an_island_to_see_a_cells_circuit(app):
    page = app.go("preset=classic&size=20").page
    height = generate(app.linked()).heights[7, 12]
    island = page.get_by_label("Map of the island")
    cell = island.bounding_box()["width"] / 20
    island.click(position={"x": 12.5 * cell, "y": 7.5 * cell})
    recipe = app.linked()
    assert recipe.mode == "qubit"
    assert probabilities(gate_list.circuit(recipe.qubit))[1] ** 2 == pytest.approx(height)
    expect(page.get_by_role("heading", name="Row 7, column 12")).to_be_visible()
    expect(page.get_by_text(f"P(1)² = {height:.3f}")).to_be_visible()
    press(app, "Back to the island")
    expect(island).to_be_visible()


def test_write_your_own_terrain(app):
    page = app.go("preset=peak&size=32").page
    app.unfold("Write your own")
    box = page.get_by_role("textbox", name="Gates")
    expect(box).to_have_value("rx(pi*x/32)\nry(pi*y/32)")
    box.fill("rx(pi*d/20)\n  ry(x/9)")
    press(app, "Run gates")
    mine = Recipe(preset="custom", gates="rx(pi*d/20) ry(x/9)", extent=15, size=32)
    assert (app.linked(), app.fingerprint) == (mine, generate(mine).fingerprint)

    for typed, problem in (("h ry(1/x)", "division by 0"), ("h\nrx(pi*q)", "q is unknown")):
        box.fill(typed)
        box.press("Control+Enter")
        expect(page.get_by_role("alert").filter(has_text=problem)).to_be_visible()
        expect(box).to_have_value(typed)
        assert (app.linked(), app.fingerprint) == (mine, generate(mine).fingerprint)
    assert page.get_by_text("rx(pi*q) ^").text_content() == "rx(pi*q)\n      ^"
    assert app.violations() == []

    page.get_by_role("radio", name="Classic").check()
    app.wait()
    expect(box).to_have_value("rx(pi*d/80)\nry(pi*w/35)\nrx(pi*d/80)")
    assert app.fingerprint == generate(Recipe(preset="classic", size=32)).fingerprint


def test_a_small_laptop_shows_a_mistake_and_keeps_the_shots_in_their_cards(app):
    page = app.page
    page.set_viewport_size({"width": 1366, "height": 650})
    app.go("preset=custom&size=32")
    app.unfold("Write your own")
    box = page.get_by_role("textbox", name="Gates")
    box.fill("rx(nope)")
    box.press("Control+Enter")
    expect(page.get_by_role("alert").filter(has_text="nope is unknown")).to_be_in_viewport(ratio=1)
    expect(box).to_have_attribute("aria-invalid", "true")

    app.go(f"{QUBIT}&qubit=h")
    overflows = "all => all.map(card => card.scrollWidth - card.clientWidth)"
    assert page.locator("figure[data-axis], .shots").evaluate_all(overflows) == [0] * 6
