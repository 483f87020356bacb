"""The frame: links, history, notices and tabs."""

import json
from math import pi

import pytest
from playwright.sync_api import expect

import skerry

pytestmark = pytest.mark.browser

SMALL = "preset=classic&seed=arran&size=64"
NOTE_FINGERPRINTS = """
    window.fingerprints = new Set();
    new MutationObserver(() => fingerprints.add(document.documentElement.dataset.fingerprint))
        .observe(document, {subtree: true, attributeFilter: ["data-fingerprint"]});
"""


def fingerprint(link):
    return skerry.generate(skerry.Recipe.from_link(link)).fingerprint


def copied_link(app):
    app.page.get_by_role("button", name="Copy link").click()
    expect(app.page.get_by_text("Link copied")).to_be_visible()
    return app.page.evaluate("navigator.clipboard.readText()")


def type_into(app, label, text, state="ready"):
    box = app.page.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")
    app.wait(state)


def notice(app):
    return app.page.locator(".notices").get_by_role("alert")


def test_a_copied_link_opens_the_same_world_in_a_fresh_browser_and_after_a_reload(app, visit):
    app.go(SMALL).page.get_by_label("Preset").select_option(label="Atoll")
    app.wait()
    link = copied_link(app)
    assert link.startswith(f"{app.site_url}#v=1&") and "/class/app/" in link
    assert app.fingerprint == fingerprint(link) != fingerprint(SMALL)

    fresh = visit(link.partition("#")[2])
    assert fresh.fingerprint == app.fingerprint
    fresh.page.add_init_script(NOTE_FINGERPRINTS)
    fresh.page.reload()
    fresh.wait()
    assert fresh.page.evaluate("[...fingerprints]") == [app.fingerprint]
    expect(fresh.page.get_by_label("Preset")).to_have_value("Atoll")


def test_a_link_cut_short_keeps_the_last_world_and_says_why(app):
    app.go(SMALL).go(skerry.Recipe(preset="peak", size=128).to_link()[:-5], "error")
    expect(notice(app)).to_contain_text("cut short or edited")
    assert app.fingerprint == fingerprint(SMALL)
    app.page.get_by_role("button", name="Dismiss").click()
    app.wait()
    assert fingerprint(app.page.url) == app.fingerprint


def test_a_first_visit_by_a_link_cut_short_gives_a_notice_and_a_usable_app(visit):
    fresh = visit(skerry.Recipe(preset="peak", size=128).to_link()[:-5], "error")
    expect(notice(fresh)).to_contain_text("cut short or edited")
    fresh.page.get_by_role("button", name="New seed").click()
    fresh.wait()
    assert fresh.fingerprint == fingerprint(fresh.page.url)
    expect(notice(fresh)).to_be_empty()


def test_news_in_place_of_a_bad_links_notice_puts_the_address_right(app):
    app.go(SMALL).go("v=2", "error")
    copied_link(app)
    assert app.linked() == skerry.Recipe.from_link(SMALL)


def test_a_finger_that_scrolls_from_a_slider_leaves_its_value(app):
    app.go(f"{SMALL}&sea_level=0.123").page.set_viewport_size({"width": 390, "height": 780})
    before = app.linked()
    slider = app.page.get_by_role("slider", name="Sea level")
    slider.scroll_into_view_if_needed()
    box, screen = slider.bounding_box(), app.context.new_cdp_session(app.page)
    x, y = box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2

    def swipe(right, down):
        for step in range(8):
            point = {"x": x + right * step, "y": y + down * step}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(0, -8)
    assert app.linked() == before
    expect(slider).to_have_value("12")
    slider.hover()  # which waits for the scrolling to end
    box = slider.bounding_box()
    y = box["y"] + box["height"] / 2
    swipe(-6, 0)
    assert app.linked().sea_level > 0.3


def test_a_bad_value_is_named_and_marked_in_its_box(app):
    app.go(SMALL)
    type_into(app, "Sea level", "high", "error")
    expect(notice(app)).to_contain_text("Sea level is 'high'; choose a number from 0 to 1")
    box = app.page.get_by_role("textbox", name="Sea level")
    app.page.get_by_role("button", name="Dismiss").click()
    app.wait()
    expect(box).to_have_value("high")
    expect(box).to_have_attribute("aria-invalid", "true")
    assert app.fingerprint == fingerprint(SMALL)
    type_into(app, "Sea level", "0.3")
    assert "sea_level=0.3&" in app.page.url
    expect(box).to_have_attribute("aria-invalid", "false")


def test_a_bare_number_takes_the_unit_on_show(app):
    app.go("preset=woven&size=64&angle=37°")
    type_into(app, "Tartan angle", "90")
    assert app.linked().angle == pi / 2
    type_into(app, "Tartan angle", "45")
    assert app.linked().angle == pi / 4
    app.go(f"{SMALL}&mode=qubit&qubit=rx(37°)")
    type_into(app, "Angle, typed", "90")
    assert app.linked().qubit == "rx(pi/2)"
    type_into(app, "Angle, typed", "45")
    assert app.linked().qubit == "rx(pi/4)"
    type_into(app, "Angle, typed", "pi/3")
    type_into(app, "Angle, typed", "90", "error")
    expect(notice(app)).to_contain_text("write degrees as 45°")


def test_a_local_link_says_how_to_share_it_and_a_public_address_takes_its_place(app):
    app.go(SMALL)
    copied_link(app)
    expect(app.page.get_by_text("works only on this computer")).to_be_visible()
    manifest = app.page.locator("#manifest")
    built = manifest.text_content()
    write = "(script, text) => script.textContent = text"
    manifest.evaluate(write, json.dumps({"publicUrl": "https://example.org/skerry/"}))
    app.page.get_by_role("button", name="Copy link").click()
    expect(app.page.get_by_text("opens this same world anywhere")).to_be_visible()
    manifest.evaluate(write, built)
    copied = app.page.evaluate("navigator.clipboard.readText()")
    assert copied == f"https://example.org/skerry/{skerry.Recipe.from_link(SMALL).to_link()}"


@pytest.mark.parametrize("role", ["button", "textbox"])
def test_a_link_to_another_site_opens_when_pasted_anywhere(app, role):
    recipe = skerry.Recipe(preset="ridge", seed="pasted", size=32)
    app.go(SMALL).page.get_by_role(role, name="seed").first.focus()
    link = f"http://127.0.0.1:8765/{recipe.to_link()}"
    app.page.evaluate("link => navigator.clipboard.writeText(link)", link)
    app.page.keyboard.press("Control+v")
    assert app.linked() == recipe
    assert app.page.title() == "Ridge “pasted” · skerry"


def test_past_the_browsers_limit_the_page_gives_the_command(app):
    link = skerry.Recipe(seed="big", size=4097).to_link()
    app.go(SMALL).go(link, "error")
    expect(notice(app)).to_contain_text(f'skerry island --link "{link}" -o island.png')
    assert app.fingerprint == fingerprint(SMALL)


@pytest.mark.parametrize("seed", ["<img src=x onerror=alert(1)>", "../x", "島 🏝 a&b#c=%41"])
def test_a_seed_stays_text_and_round_trips(app, seed):
    app.go(SMALL)
    type_into(app, "Seed", seed)
    link = app.page.url
    assert skerry.Recipe.from_link(link).seed == seed
    app.go(SMALL).go(link.partition("#")[2])
    expect(app.page.get_by_role("textbox", name="Seed")).to_have_value(seed)
    assert app.fingerprint == fingerprint(link)
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name="Download PNG").click()
    assert not set(download.value.suggested_filename) & set("<>/&#")
    expect(app.page.locator("#app img")).to_have_count(0)


def test_markup_in_a_bad_link_is_shown_as_text(app):
    app.go(SMALL).go("preset=<img src=x onerror=alert(1)>", "error")
    expect(notice(app)).to_contain_text("<img src=x onerror=alert(1)>")
    expect(app.page.locator("#app img")).to_have_count(0)


def test_the_keyboard_moves_through_the_tabs_and_each_has_its_links_world(app):
    app.go(SMALL).page.get_by_role("tab", name="Island").focus()
    for name in ["Tartan", "Qubit", "Explore", "Picture", "Island"]:
        app.page.keyboard.press("ArrowRight")
        app.wait()
        expect(app.page.get_by_role("tab", name=name, selected=True)).to_be_focused()
        expect(app.page.get_by_role("tabpanel", name=name)).to_be_visible()
        assert skerry.Recipe.from_link(app.page.url).mode == name.lower()
        assert app.fingerprint == fingerprint(app.page.url)


@pytest.mark.parametrize("width", [1280, 390])
def test_a_fold_that_is_opened_low_on_the_screen_comes_into_sight(app, width):
    page = app.go("preset=peak&size=17").page
    page.set_viewport_size({"width": width, "height": 800})
    summary = page.locator("summary:visible").get_by_text("Export", exact=True)
    summary.evaluate("summary => summary.scrollIntoView({block: 'end'})")
    app.unfold("Export")
    expect(page.get_by_text("Width (m)").locator("visible=true")).to_be_in_viewport()
    expect(summary).to_be_in_viewport()
