"""The 3D view on foot."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_keys_and_the_disc_walk_and_escape_leads_back(app):
    page = app.go("preset=peak&size=33&width=400&relief=60&view=3d").page
    scene = page.get_by_label("The island in 3D")

    def view():
        return np.asarray(Image.open(io.BytesIO(scene.screenshot())).convert("RGB"), int)[60:-120]

    page.get_by_role("button", name="Walk", exact=True).click()
    views = [view()]
    red, _, blue = views[0][0, 20]
    assert blue > max(red, 170), "no sky"
    scene.press("ArrowLeft", delay=300)
    views.append(view())
    page.locator(".disc").click(position={"x": 46, "y": 8}, delay=500)
    views.append(view())
    assert (np.diff(views, axis=0) != 0).mean(axis=(1, 2, 3)).min() > 0.05
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Walk", exact=True)).to_be_visible()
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
