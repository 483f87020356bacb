from itertools import combinations

import pytest
from playwright.sync_api import expect

import skerry

pytestmark = pytest.mark.browser

LINK = "preset=isle&seed=arran&view=atlas&settlement=1&size=33"
BOXES = "texts => texts.map(text => text.getBoundingClientRect().toJSON())"


def test_names_never_collide_and_a_click_renames_one(app):
    page, name = app.go(LINK).page, "<b>Ellen; & 島"
    boxes = page.locator(".paper [data-place], #compass, #scale").evaluate_all(BOXES)
    assert len(boxes) > 15
    for a, b in combinations(boxes, 2):
        gaps = a["x"] - b["right"], b["x"] - a["right"], a["y"] - b["bottom"], b["y"] - a["bottom"]
        assert max(gaps) >= 0

    town = page.locator("[data-kind=town]").first
    old = town.get_attribute("data-place")
    for key in "Escape", "Enter":
        assert app.linked().names == ""
        town.click()
        page.get_by_role("textbox", name=f"New name for {old}").fill(name)
        page.keyboard.press(key)
    assert app.linked().names == f"{old}=<b>Ellen\\; & 島"
    expect(page.get_by_role("button", name=name)).to_be_focused()
    assert not app.violations()

    with page.expect_download() as download:
        page.get_by_role("button", name="Download SVG").click()
    assert "&lt;b&gt;Ellen; &amp; 島" in download.value.path().read_text(encoding="utf-8")
    world = skerry.generate(app.linked())
    assert name in [each["properties"].get("name") for each in world.features["features"]]

    page.go_back()
    expect(page.get_by_role("button", name=old, exact=True)).to_be_visible()
    app.go("size=33")
    expect(page.locator(".paper")).to_be_hidden()
