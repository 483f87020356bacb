import re

import numpy as np
import pytest
from playwright.sync_api import expect

from skerry.generation import generate

pytestmark = pytest.mark.browser

KEYS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft"}
SMALL = "preset=peak&size=64"


def walk(app, path):
    for move in path:
        app.page.keyboard.press(KEYS[move])


def player(app):
    """Where the player is drawn, in steps from the centre."""
    x, y = app.page.locator(".trail").get_attribute("points").split()[-2:]
    return int(x), int(y)


def test_walk_a_world_and_export_it(app):
    page = app.go(SMALL).page
    page.get_by_role("tab", name="Explore").click()
    expect(page.get_by_role("application", name="Arrow keys walk")).to_be_focused()
    expect(page.get_by_text("Ring 0 of 40")).to_be_visible()

    walk(app, "NNESSSWW")
    assert app.linked().walk == "NNESSSWW"
    assert player(app) == (-1, 1)
    expect(page.get_by_text("Ring 3 of 40")).to_be_visible()

    walk(app, "W" * 22 + "S" * 19)  # three of these meet the edge
    recipe = app.linked()
    assert recipe.walk == "NNESSSWW" + "W" * 19 + "S" * 19
    assert player(app) == (-20, 20)
    expect(page.get_by_text("The land is whole")).to_be_visible()
    world = generate(recipe)
    assert app.fingerprint == world.fingerprint

    page.get_by_role("combobox", name="Format").select_option(label="NumPy array")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert np.allclose(np.load(download.value.path()), world.heights)
    assert app.violations() == []

    page.get_by_role("button", name="Start over").click()
    assert (app.linked().walk, player(app)) == ("", (0, 0))
    page.go_back()
    assert app.linked() == recipe
    page.go_back()  # the whole walk is one step of the history
    assert (app.linked().mode, app.linked().walk) == ("explore", "")


def test_taps_and_buttons_walk_on_a_phone(app):
    page = app.go(f"mode=explore&{SMALL}").page
    page.set_viewport_size({"width": 390, "height": 844})
    board = page.get_by_role("application", name="Arrow keys walk")
    side = board.bounding_box()["width"]
    board.click(position={"x": 0.9 * side, "y": 0.4 * side})
    page.get_by_role("button", name="Step south").click()
    assert app.linked().walk == "ES"

    board.hover(position={"x": 0.4 * side, "y": 0.35 * side})
    page.mouse.down()
    expect(page.get_by_text("Ring 10 of 40")).to_be_visible(timeout=30_000)
    page.mouse.up()
    assert len(app.linked().walk) == 2 + 5 + 7
    assert player(app) == (-4, -6)


def test_arrows_walk_only_when_nothing_else_wants_them(app):
    page = app.go(f"mode=explore&walk=NE&{SMALL}").page
    page.get_by_role("tab", name="Explore").press("ArrowLeft")
    assert app.linked().mode == "qubit"
    page.get_by_role("button", name="Add X").focus()
    walk(app, "SS")
    assert app.linked().walk == "NE"


def test_the_link_keeps_up_with_a_walk_that_never_pauses(app):
    page, path = app.go(f"mode=explore&{SMALL}").page, "NNEESSSWWW"
    page.get_by_role("application", name="Arrow keys walk").focus()
    app.python("from skerry.app.explore import walking; walking.IDLE_SECONDS += 600")
    try:
        for move in path:
            walk(app, move)
            page.wait_for_timeout(100)
        page.wait_for_url(re.compile("walk=NNEES"))
    finally:
        app.python("walking.IDLE_SECONDS -= 600")
        walk(app, "N")
    assert app.linked().walk == path + "N"


@pytest.mark.parametrize("mode", ["explore", "qubit"])
def test_shots_and_noise_from_another_tab_are_owned_up_to(app, mode):
    page = app.go(f"mode={mode}&shots=4&noise=0.3&{SMALL}").page
    note = page.get_by_text("With 4 shots and readout noise of 0.3").filter(visible=True)
    expect(note).to_be_in_viewport()
    page.get_by_role("button", name="Turn off").click()
    assert (app.linked().shots, app.linked().noise) == (0, 0)
    expect(note).to_have_count(0)
