"""axe-core, the keyboard and a narrow screen, on every tab with every fold open."""

from contextlib import contextmanager

import pytest

from skerry.settings import TABS

pytestmark = pytest.mark.browser

LINKS = [f"mode={mode}&size=64" for mode in TABS]
LINKS += ["preset=custom&view=3d&size=64", "preset=isle&tile=1/0/0&size=64"]
FOCUSED = """() => {
    let focused = document.activeElement;
    while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    const isNew = !focused.dataset.reached;
    focused.dataset.reached = "yes";
    return isNew;
}"""
# One radio button or tab of each set takes Tab, and the arrow keys reach the others.
CONTROLS = ":is(button, input, select, textarea, summary, a, [role=application]):visible"
NOT_REACHED = f"#app {CONTROLS}:not([data-reached], [type=radio], [tabindex='-1'], :disabled)"


@contextmanager
def unfolded(app):
    closed = app.page.locator("#app details:not([open]) > summary:visible")
    opened = []
    while closed.count():
        opened.append(closed.first.element_handle())
        opened[-1].press("Enter")
        app.wait()
    try:
        yield
    finally:
        for summary in reversed(opened):
            summary.press("Enter")


@pytest.mark.parametrize("link", LINKS)
def test_a_tab_passes_axe_takes_the_keyboard_and_fits_a_phone(app, link):
    page = app.go(link).page
    with unfolded(app):
        assert app.violations() == []

        page.locator("[data-reached]").evaluate_all("all => all.map(e => delete e.dataset.reached)")
        page.get_by_role("tab", selected=True).focus()
        while page.evaluate(FOCUSED):
            page.keyboard.press("Tab")
        assert page.locator(NOT_REACHED).evaluate_all("all => all.map(e => e.outerHTML)") == []

        page.set_viewport_size({"width": 340, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_a_notice_passes_axe(app):
    assert app.go("size=64").go("size=4097", "error").violations() == []
