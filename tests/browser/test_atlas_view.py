import re
from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

import skerry

pytestmark = pytest.mark.browser

LINK = "preset=isle&seed=arran&view=atlas&settlement=1&size=33"
BOXES = "texts => texts.map(text => text.getBoundingClientRect().toJSON())"
FONT_PIXELS = """labels => labels.map(({firstChild: text}) => {
    const {a, b} = text.getScreenCTM();
    return text.getAttribute("font-size") * Math.hypot(a, b);
})"""


def apart(labels):
    """Their boxes, none of which may overlap another."""
    boxes = labels.evaluate_all(BOXES)
    for a, b in combinations(boxes, 2):
        gaps = a["x"] - b["right"], b["x"] - a["right"], a["y"] - b["bottom"], b["y"] - a["bottom"]
        assert max(gaps) >= 0
    return boxes


def test_names_never_collide_and_a_click_renames_one(app):
    page, name = app.go(LINK).page, "<b>Ellen; & 島"
    assert len(apart(page.locator(".paper [data-place], #compass, #scale"))) > 15

    town = page.locator("[data-kind=town]").first
    old, address = (town.get_attribute(f"data-{name}") for name in ("place", "address"))
    for key in "Escape", "Enter":
        assert app.linked().names == ""
        town.click()
        page.get_by_role("textbox", name=f"New name for {old}").fill(name)
        page.keyboard.press(key)
    assert app.linked().names == f"{address}=<b>Ellen\\; & 島"
    expect(page.get_by_role("button", name=name, exact=True)).to_be_focused()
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


def test_a_click_replaces_an_old_rename_and_a_name_whose_place_has_gone_is_said(app):
    page = app.go(f"{LINK}&names=Branton=Brodick").page
    page.get_by_role("button", name="Brodick", exact=True).click()
    page.keyboard.type("Dragonhold\n")
    names = app.linked().names
    assert re.fullmatch(r"town [\d.]+,[\d.]+=Dragonhold", names)

    note = page.get_by_text("“Dragonhold” is not on the map: there is no town near")
    expect(note).to_be_hidden()
    app.go(replace(app.linked(), settlement=0, view="colour").to_link())
    expect(note).to_be_visible()
    page.get_by_role("button", name="Forget", exact=True).click()
    assert app.linked().names == ""
    expect(note).to_be_hidden()
    page.go_back()
    assert app.linked().names == names
    expect(note).to_be_visible()


def test_names_can_be_read_on_a_phone_and_a_closer_look_shows_more(app):
    app.page.set_viewport_size({"width": 360, "height": 740})
    page = app.go(f"{LINK}&names=Uley=The Whispering Water").page
    labels = page.locator(".paper [data-place]")

    def smallest_font():
        return min(labels.evaluate_all(FONT_PIXELS))

    expect(page.get_by_role("button", name="The Whispering Water", exact=True)).to_be_visible()
    assert smallest_font() >= 10
    assert (count := len(apart(labels))) > 8
    page.locator("#compass").click()
    assert smallest_font() >= 10
    assert labels.count() > count
    page.locator("#compass").click()
    assert labels.count() == count
