"""The full build, with the line cut at the moment of ready and no service worker yet."""

import re
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from tests.benchmarks.browser_start import gzipped_megabytes
from tests.browser.conftest import Visit
from tests.browser.test_walk import COUNTING

import skerry
from skerry.app.rehearsal import LATER_FORMATS
from skerry.bundle import cached_site
from skerry.bundle.server import serving
from skerry.export import FORMATS
from skerry.generators import PRESETS
from skerry.settings import TABS

pytestmark = pytest.mark.browser

LINK = "v=1&preset=highland&seed=arran&size=33"


@pytest.fixture(scope="module")
def _started(browser):
    with serving(cached_site()) as url:
        visitor, fetched = Visit(browser, url), set()
        visitor.context.on("request", lambda request: fetched.add(request.url))
        visitor.open(LINK)
    visitor.fetched = {urlsplit(each).path[1:] for each in fetched if each.startswith(url)}
    yield visitor
    visitor.context.close()


@contextmanager
def hanging_up(port):
    """Answer nothing, and yield the list of what was asked for.

    A path is listed before its request fails. Playwright's `requestfailed` can come much later.
    """
    refused = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.endswith("/icon.svg"):  # the browser asks for it at each new address
                refused.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield refused
        finally:
            server.shutdown()


@pytest.fixture
def cut(_started):
    with ExitStack() as _started.outage:
        port = urlsplit(_started.site_url).port
        _started.refused = _started.outage.enter_context(hanging_up(port))
        yield _started.go(LINK)
    _started.check()
    assert not _started.refused


def assert_shows_its_link(visitor):
    recipe = visitor.linked()
    assert visitor.fingerprint == skerry.generate(recipe).fingerprint
    return recipe


def test_the_first_download_stays_within_its_limit(cut):
    paths = {path or "index.html" for path in cut.fetched}
    assert any(path.startswith("python/memory-") for path in paths)
    megabytes = gzipped_megabytes(cached_site(), paths)
    print(f"The first download is {megabytes:.3f} MB.")
    assert megabytes <= 12.5


def test_sliders_seed_dice_and_presets_need_no_download(cut):
    page, seen = cut.page, [cut.linked()]
    for slider in page.get_by_role("slider").all():
        slider.press("ArrowLeft")
        seen.append(assert_shows_its_link(cut))
    page.get_by_role("textbox", name="Seed").fill("Eilean Mòr")
    page.keyboard.press("Enter")
    seen.append(assert_shows_its_link(cut))
    page.get_by_role("button", name="New seed").click()
    seen.append(assert_shows_its_link(cut))
    assert len(set(seen)) == len(seen) > 8

    for preset, family in PRESETS.items():
        label = family.presets[preset].label
        page.get_by_role("combobox", name="Preset").select_option(label=label)
        assert assert_shows_its_link(cut).preset == preset
    # A mainland asks for a second worker, and is made without one.
    cut.refused[:] = [url for url in cut.refused if "worker.js?background" not in url]


def test_no_export_but_the_atlas_and_the_3d_scenes_needs_a_download(cut):
    cut.unfold("Export")
    for format in (format for name, format in FORMATS.items() if name not in LATER_FORMATS):
        cut.page.get_by_role("combobox", name="Format").select_option(label=format.label)
        with cut.page.expect_download() as download:
            cut.page.get_by_role("button", name="Download", exact=True).click()
        assert download.value.path().stat().st_size > 100


@pytest.mark.parametrize("format", ["glb", "godot-project"])
def test_a_3d_export_says_that_it_needs_a_download(cut, format):
    cut.unfold("Export")
    cut.page.get_by_role("combobox", name="Format").select_option(label=FORMATS[format].label)
    cut.page.get_by_role("button", name="Download", exact=True).click()
    expect(cut.page.get_by_text("needs a download that did not arrive")).to_be_visible()
    cut.page.get_by_role("button", name="New seed").click()
    assert assert_shows_its_link(cut).seed != "arran"
    cut.refused.clear()


@pytest.mark.parametrize("mode", TABS)
def test_no_tab_or_fold_needs_a_download(cut, mode):
    cut.page.get_by_role("tab", name=mode.title()).click()
    assert cut.linked().mode == mode
    closed = cut.page.locator("details:not([open]) > summary:visible")
    while closed.count():
        closed.first.click()
        cut.wait()
    for slider in cut.page.get_by_role("slider").all():
        slider.press("ArrowLeft")
        cut.wait()
    assert not "".join(cut.page.get_by_role("alert").all_text_contents())


def test_3d_says_that_it_needs_a_download_and_the_map_lives_on(cut):
    cut.go(f"{LINK}&view=3d")
    expect(cut.page.get_by_text(re.compile("3D.*download"))).to_be_visible()
    assert all(re.search("/terrain[./]|/three/", url) for url in cut.refused)
    cut.refused.clear()
    cut.page.get_by_role("button", name="New seed").click()
    assert assert_shows_its_link(cut).seed != "arran"
    cut.refused.clear()  # each new world may try again


def test_the_atlas_says_that_it_needs_a_download_and_the_map_lives_on(cut):
    cut.go(f"{LINK}&view=atlas")
    expect(cut.page.get_by_text("The atlas needs a download")).to_be_visible()
    assert {"python/deferred-" in url for url in cut.refused} == {True}
    assert assert_shows_its_link(cut).view == "atlas"
    cut.refused.clear()


def test_a_large_world_is_made_without_its_second_worker(cut):
    assert assert_shows_its_link(cut.go("preset=isle&size=800")).size == 800
    assert all("worker.js?background" in url for url in cut.refused)
    cut.refused.clear()


def test_a_download_that_fails_says_so_and_works_once_the_line_is_back(cut):
    cut.python("""
from skerry.app.boot import bridge
heard = []
bridge.on("deferred", lambda: heard.append(__import__("wave").WAVE_FORMAT_PCM))
""")
    use_deferred_module = "import('./boot/bridge.js').then(bridge => bridge.emit('deferred'))"
    cut.page.evaluate(use_deferred_module)
    expect(cut.page.get_by_text("needs a download that did not arrive")).to_be_visible()
    assert ["python/deferred-" in url for url in cut.refused] == [True]
    cut.refused.clear()
    cut.page.get_by_role("button", name="New seed").click()
    assert assert_shows_its_link(cut).seed != "arran"

    cut.outage.close()
    with serving(cached_site(), urlsplit(cut.site_url).port):
        cut.page.evaluate(use_deferred_module)
        cut.wait()
    assert cut.python("str(heard)") == "[1]"


def test_no_view_waits_for_the_libraries_unused_modules(visit):
    with serving(cached_site()) as url:
        visitor, fetched = visit(None, site_url=url), []
        visitor.context.on("request", lambda request: fetched.append(request.url))
        visitor.page.add_init_script(COUNTING)
        visitor.open(LINK)
        for view in ("3d", "realms", "atlas"):
            visitor.go(f"preset=isle&edition=2&size=33&view={view}")
    assert set(re.findall(r"deferred-(\w+)", " ".join(fetched))) == {"skerry"}
