import re
from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect
from tests.export.atlases import difference, exported, pixels_of
from tests.places.surveys import of_kind

import skerry
from skerry.files.stamps import stamp_in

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
    app.wait()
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


def saved(page, label):
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name=label, exact=True).click()
    return download.value.path().read_bytes()


def test_the_fold_gives_the_files_that_the_library_does(app):
    page = app.go(f"{LINK}&edition=2").page
    page.get_by_role("textbox", name="Hex size").fill("6 miles")
    page.keyboard.press("Enter")
    app.wait()
    expect(page.get_by_text(re.compile("Hex size is 6 mi, which gives too few"))).to_be_visible()
    page.get_by_role("textbox", name="Hex size").fill("300m")
    page.keyboard.press("Enter")
    app.wait()
    expect(page.locator("#hex-numbers")).to_be_visible()
    expect(page.get_by_text("too few")).to_be_hidden()
    app.unfold("For the table")
    page.get_by_role("textbox", name="PNG width").fill("700")
    page.keyboard.press("Enter")
    for label in ("Black ink", "Fit the land"):
        page.get_by_text(label, exact=True).click()
    assert (app.linked().hex_size, app.linked().atlas) == ("300 m", "ink, fit, 700 px")
    assert not app.violations()

    world = skerry.generate(app.linked())
    assert saved(page, "Hex table") == exported(world, "hexes")[0]
    assert saved(page, "Gazetteer") == exported(world, "gazetteer")[0]
    picture, (expected, notes) = saved(page, "PNG"), exported(world, "atlas-png")
    assert stamp_in(picture, "a.png") == (world.recipe.to_link(), world.fingerprint)
    assert difference(pixels_of(picture), pixels_of(expected)) < 40
    expect(page.locator("pre:visible")).to_contain_text(notes)
    page.go_back()
    assert app.linked().atlas == "ink, 700 px"


def test_the_browser_prints_the_pages_that_the_library_makes(app, poppler):
    page = app.go(f"{LINK}&edition=2&atlas=a4").page
    app.unfold("For the table")
    page.evaluate("() => { window.print = () => (window.printedAs = document.title) }")
    page.get_by_role("button", name="PDF", exact=True).click()
    app.wait()
    expect(page.locator("pre:visible")).to_contain_text("on 2 × 2 A4 pages")
    page.wait_for_function("window.printedAs?.includes('arran')")
    printed, world = page.pdf(prefer_css_page_size=True), skerry.generate(app.linked())
    text = poppler("pdftotext", printed).decode()
    assert text.count("\f") == 4 and "page B2" in text and "New seed" not in text
    assert all(town["properties"]["name"] in text for town in of_kind(world, "town"))
    last_page = ("-f", 4, "-r", 60, "-W", 490, "-H", 690)
    pdfs = printed, exported(world, "atlas-pdf")[0]
    assert difference(*(pixels_of(poppler("pdftoppm", pdf, *last_page)) for pdf in pdfs)) < 40
    page.keyboard.press("Shift")
    expect(page.locator("#printed-atlas")).to_have_count(0)
