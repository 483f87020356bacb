"""The 3D view on foot."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import skerry
from skerry.settings.standpoint import Standpoint

pytestmark = pytest.mark.browser

ISLE = "preset=isle&edition=2&seed=eigg&size=65"
# Counts each frame's draw calls, and leaves them undone: without a GPU a good frame takes seconds.
COUNTING = """
window.frames3d = [];
let calls = 0;
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
  WebGL2RenderingContext.prototype[name] = () => {
    if (!calls++) queueMicrotask(() => (frames3d.push(calls), (calls = 0)));
  };
}
try { localStorage["skerry:quality"] = "Best"; } catch {}
"""


def standpoint_of(visitor):
    return Standpoint.read(visitor.linked().standpoint)


def metres_of(standpoint):
    return (np.array([standpoint.x, standpoint.y]) - 0.5) * (4000, -4000)


def test_keys_and_the_disc_walk_and_escape_leads_back(app):
    page = app.go("preset=peak&size=33&width=400&relief=60&view=3d").page
    scene = page.get_by_label("The island in 3D")

    def view():
        return np.asarray(Image.open(io.BytesIO(scene.screenshot())).convert("RGB"), int)[60:-120]

    page.get_by_role("button", name="Walk", exact=True).click()
    app.wait()
    views = [view()]
    red, _, blue = views[0][0, 200]  # beside the small map
    assert blue > max(red, 170), "no sky"
    scene.press("ArrowLeft", delay=300)
    views.append(view())
    page.locator(".disc").click(position={"x": 46, "y": 8}, delay=500)
    views.append(view())
    assert (np.diff(views, axis=0) != 0).mean(axis=(1, 2, 3)).min() > 0.05
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Walk", exact=True)).to_be_visible()
    app.wait()
    assert view()[0, 20].max() < 100


def test_a_town_stands_round_someone_on_foot(app):
    """Arctic houses are painted red, as nothing else on an island is."""
    page = app.go("preset=isle&edition=2&climate=arctic&size=65&view=3d").page
    expect(page.locator(".places .town").first).to_be_attached(timeout=60_000)
    page.get_by_role("button", name="Walk", exact=True).click()
    scene = page.get_by_label("The island in 3D")
    for _ in range(24):
        pixels = np.asarray(Image.open(io.BytesIO(scene.screenshot())).convert("RGB"), int)
        if (pixels[..., 0] > 2.2 * pixels[..., 1] + 10).mean() > 0.002:
            break
        scene.press("ArrowLeft", delay=400)
    else:
        pytest.fail("no house in sight")
    page.get_by_role("button", name="Back to the sky").click()  # the page is shared


def test_in_a_town_a_wall_stops_the_walker_and_a_frame_takes_at_most_300_draw_calls(visit):
    world = skerry.generate(skerry.Recipe.from_link(ISLE))
    hall = next(
        each for each in world.features["features"] if each["properties"].get("use") == "hall"
    )
    corners = np.array(hall["geometry"]["coordinates"][0])[:4, :2]
    middle, wall = corners.mean(axis=0), corners[1:3].mean(axis=0)
    outward = (wall - middle) / np.linalg.norm(wall - middle)
    x, y = (wall + 1.2 * outward) / (4000, -4000) + 0.5
    start = Standpoint(x, y, np.degrees(np.arctan2(*-outward)) % 360)

    visitor = visit(None)
    visitor.page.add_init_script(COUNTING)
    scene = visitor.open(f"{ISLE}&view=3d&standpoint={start}").page.get_by_label("The island in 3D")
    scene.press("ArrowUp", delay=2000)
    assert 0 < (metres_of(standpoint_of(visitor)) - wall) @ outward < 0.8
    scene.press("ArrowLeft", delay=4000)
    assert 20 < max(visitor.page.evaluate("frames3d")) <= 300


def test_walk_here_is_one_step_and_the_link_follows_the_walker(app):
    page = app.go("preset=peak&size=33&width=400&relief=60").page
    the_map = page.get_by_role("application", name="Map of the island")
    box = the_map.bounding_box()
    page.get_by_role("button", name="Walk here").click()
    the_map.click(position={"x": box["width"] / 2, "y": box["height"] / 2})
    assert standpoint_of(app)[:2] == pytest.approx((0.5, 0.5), abs=0.01)

    page.keyboard.press("ArrowUp", delay=600)
    walked = standpoint_of(app)
    assert walked.y < 0.5 and walked.x == pytest.approx(0.5, abs=0.01)
    page.go_back()
    expect(the_map).to_be_visible()
    assert not app.linked().standpoint
    page.go_forward()
    expect(page.get_by_role("button", name="Back to the sky")).to_be_visible()
    assert standpoint_of(app) == walked

    page.get_by_role("button", name="New seed").click()
    assert app.linked().standpoint == "spawn"
    page.get_by_role("button", name="Back to the sky").click()
