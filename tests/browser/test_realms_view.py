"""The Realms view, and its trip to the simulated device."""

from itertools import pairwise
from pathlib import Path

import pytest
import shapely
from playwright.sync_api import expect
from tests.browser.test_hardware import Panel, proxy  # noqa: F401
from tests.browser.test_island import the_map

import skerry

pytestmark = pytest.mark.browser

LINK = "preset=isle&edition=2&seed=arran&size=129&settlement=1&view=realms"


def features(tab, kind):
    found = skerry.generate(tab.linked()).features["features"]
    return [each for each in found if each["properties"]["kind"] == kind]


def assert_counts_its_realms(tab):
    realms, towns = len(features(tab, "realm")), len(features(tab, "town"))
    expect(
        tab.page.get_by_text(f"{realms} realm{'s' * (realms > 1)} from {towns} qubits")
    ).to_be_visible()


def click_a_border(tab):
    """One between two linked parishes, whose qubits it returns."""
    parishes = [shapely.geometry.shape(each["geometry"]) for each in features(tab, "parish")]
    borders = [one.boundary & other.boundary for one, other in pairwise(parishes)]
    qubit = max(range(len(borders)), key=lambda at: borders[at].length)
    point = shapely.line_merge(borders[qubit]).interpolate(0.5, normalized=True)
    box = the_map(tab).bounding_box()
    scale = min(box["width"], box["height"]) / tab.linked().width
    tab.page.mouse.click(
        box["x"] + box["width"] / 2 + point.x * scale,
        box["y"] + box["height"] / 2 - point.y * scale,
    )
    tab.wait()
    return qubit, qubit + 1


def test_eras_shots_borders_and_cloth(app):
    page, panel = app.go(f"{LINK}&eras=0").page, Panel(app)
    assert_counts_its_realms(app)
    page.get_by_role("slider", name="Eras").press("End")
    panel.press("Another shot")
    assert (app.linked().eras, app.linked().realm_shot) == (5, 1)
    assert_counts_its_realms(app)
    panel.shows("qubits {} and {}, linked at".format(*click_a_border(app)))
    panel.shows("so this pair is entangled")
    assert app.linked().mode == "island"

    app.unfold("The realms' tartans")
    assert app.violations() == []
    realm = features(app, "realm")[0]["properties"]
    with page.expect_download() as download:
        panel.press(realm["name"])
    assert realm["cloth"].encode() in Path(download.value.path()).read_bytes()

    page.go_back()
    assert app.linked().realm_shot == 0
    assert_counts_its_realms(app)
    app.go(LINK.replace("edition=2", "edition=1"))
    expect(page.get_by_role("slider", name="Eras")).to_be_hidden()


def test_a_device_draws_the_borders(visit, proxy):  # noqa: F811
    tab = visit(LINK)
    tab.allowed.append(proxy.address)
    panel = Panel(tab.unfold("Run the realms on hardware"))
    panel.type("Proxy address", proxy.address)
    panel.type("Pairing secret", proxy.secret)
    panel.flip("Entanglement too")
    panel.press("Estimate")
    panel.press("Send to")
    panel.shows("Entanglement was witnessed on")
    assert tab.linked().measured.startswith("realms.simulated.fake_kingston.4096.")
    assert_counts_its_realms(tab)
    click_a_border(tab)
    panel.shows("On the device the border fell in")

    tab.page.get_by_role("slider", name="Eras").press("Home")
    panel.shows("are of other towns or eras")
    panel.press("New seed")
    panel.shows("no longer the measured ones")
    panel.open_newest_result()
    panel.shows("Entanglement was witnessed on")
    assert (tab.linked().seed, tab.linked().eras) == ("arran", 4)


def test_it_puts_the_places_tool_away_and_explains_a_lone_realm(app):
    page = app.go("preset=isle&edition=2&seed=arran&size=129&eras=5").page
    page.get_by_text("Places", exact=True).click()
    page.get_by_text("Realms", exact=True).click()
    app.wait()
    expect(page.get_by_role("radio", name="Move")).to_be_checked()
    page.get_by_text("Places", exact=True).click()
    app.wait()
    expect(page.get_by_role("slider", name="Settlement")).to_have_count(1)
    for _ in range(20):
        if len(features(app, "realm")) == 1:
            break
        page.get_by_role("button", name="Another shot").click()
    expect(page.get_by_text("every town agrees")).to_be_visible()
