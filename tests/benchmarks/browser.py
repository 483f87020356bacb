"""The page in Chromium: how it starts, and how it follows a slider, a brush and a zoom."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from tests.benchmarks import browser_map, browser_sliders, browser_start, browser_waits
from tests.benchmarks.report import Row
from tests.browser.conftest import Visit, launch
from tests.browser.test_offline import redeploy_and_go_offline

from skerry.bundle import cached_site
from skerry.bundle.server import serving


def rows():
    site = cached_site()
    with sync_playwright() as playwright, serving(site) as url:
        yield from browser_start.rows(playwright, site, url)
        with launch(playwright) as browser:
            yield second_visit(browser, site)
        for group in browser_sliders, browser_waits, browser_map:
            with launch(playwright) as browser:
                yield from group.rows(Visit(browser, url))


def second_visit(browser, site):
    def visit(link, site_url, **options):
        return Visit(browser, site_url, **options).open(link)

    target = "works offline; a new deployment replaces the old one whole"
    with tempfile.TemporaryDirectory() as scratch:
        try:
            redeploy_and_go_offline(visit, site, Path(scratch))
        except AssertionError as error:
            return Row("Second visit", f"failed: {error}", target, False)
    return Row("Second visit", "both hold", target, True)
