"""Builds the site once, serves it under a subpath, and opens it in Chromium or in every engine."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from tests.browser.drivers import Chromium, Firefox, WebKit
from tests.browser.engines import EnginePage

from skerry import Recipe
from skerry.bundle import build_site, cached_site
from skerry.bundle.server import serving

AXE = Path(__file__).parents[2] / "site" / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE = 120_000  # milliseconds: a cold start on a busy machine
FLAGS = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
OTHER_ENGINES = {"firefox": Firefox, "webkit": WebKit}
WITHOUT_FILES = """async () => {
    const { emit } = await import("./boot/bridge.js");
    if (history.state?.files?.includes(":")) emit("travel", 0, location.hash.slice(1), "");
}"""
LEFT_OUT = pytest.StashKey[list]()


def launch(playwright):
    # The shell is Chromium without its windows and menus, which cost a second for each profile.
    # With neither on PATH, Playwright takes the shell that `build.py test` installs.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program, args=FLAGS)


class Visit:
    """One browser profile with one tab, `page`, and all that went wrong in it."""

    def __init__(self, browser, site_url, **options):
        self.site_url = site_url
        self.allowed = [site_url, "blob:", "data:"]
        self.problems = []
        self.context = browser.new_context(
            **{
                "viewport": {"width": 1280, "height": 800},
                "permissions": ["clipboard-read", "clipboard-write"],
                "service_workers": "block",
                **options,
            }
        )
        self.context.on("request", self._check_request)
        self.context.on("response", self._check_response)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(f"page error: {error}"))
        self.page.on("console", self._check_console)

    def open(self, fragment="", state="ready"):
        """Load the site afresh at a link."""
        self.page.goto("about:blank")
        self.page.goto(f"{self.site_url}#{fragment.removeprefix('#')}", wait_until="commit")
        self.wait(state)
        return self

    def go(self, fragment, state="ready"):
        """Follow a link in the running page, as pasting it into the address bar does."""
        self.page.evaluate(
            """fragment => new Promise(resolve => {
                const url = new URL("#" + fragment, location);
                if (url.href === location.href) return resolve();
                addEventListener("hashchange", () => resolve(), {once: true});
                location.href = url;
            })""",
            fragment.removeprefix("#"),
        )
        self.wait(state)
        return self

    def wait(self, state="ready"):
        """Wait until Python has handled all input so far and `data-state` is `state`."""
        if state is None:
            return
        self._wait_for_state("ready", "busy", "error")
        if self.state == "error" and self.page.locator("#loading").is_visible():
            assert state == "error", self.page.locator("#loading").text_content()
            return
        self.page.evaluate("import('./boot/bridge.js').then(bridge => bridge.roundTrip())")
        self._wait_for_state(state)

    def _wait_for_state(self, *states):
        """Playwright's wait for a selector slows to a look every half second."""
        is_reached = "states => states.includes(document.documentElement.dataset.state)"
        self.page.wait_for_function(is_reached, arg=list(states), timeout=PATIENCE, polling=20)

    @property
    def state(self):
        return self.page.evaluate("document.documentElement.dataset.state")

    @property
    def fingerprint(self):
        return self.page.evaluate("document.documentElement.dataset.fingerprint")

    def unfold(self, title):
        """Open the fold of this title on the tab that is showing, unless it is open."""
        summary = self.page.locator("summary:visible").get_by_text(title, exact=True)
        state = "error" if self.state == "error" else "ready"
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.evaluate("summary => summary.toggleAttribute('data-unfolded', true)")
            summary.click()
        self.wait(state)
        return self

    def tidy(self):
        """Put away the user's files and close what `unfold` opened, on hidden tabs too."""
        unfolded = self.page.locator("details[open] > [data-unfolded]")
        unfolded.evaluate_all("all => all.forEach(element => element.click())")
        self.page.evaluate(WITHOUT_FILES)

    def reset_screen(self):
        """Undo a change of size, a scroll, and a pinch that zoomed the page itself."""
        self.page.set_viewport_size({"width": 1280, "height": 800})
        if self.page.evaluate("scrollTo(0, 0), visualViewport.scale") != 1:
            self.context.new_cdp_session(self.page).send("Emulation.resetPageScaleFactor")

    def linked(self):
        """The recipe in the address bar, once the page is ready."""
        self.wait()
        return Recipe.from_link(self.page.evaluate("location.href"))

    def violations(self):
        """All that axe-core finds wrong with the page as it stands."""
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [f"{each['id']}: {node['html']}" for each in found for node in each["nodes"]]

    @property
    def worker(self):
        """The one that runs the page."""
        return [each for each in self.page.workers if "?background" not in each.url][-1]

    def python(self, code):
        """Run Python in the page's worker, and return its last expression (a string or number)."""
        return self.worker.evaluate("code => pyodide.runPythonAsync(code)", code)

    def check(self):
        problems, self.problems = self.problems, []
        assert not problems, "\n".join(problems)

    def _check_request(self, request):
        if not request.url.startswith(tuple(self.allowed)):
            self.problems.append(f"request left the site: {request.url}")

    def _check_response(self, response):
        if response.status >= 400 and response.url.startswith(self.site_url):
            self.problems.append(f"{response.status}: {response.url}")

    def _check_console(self, message):
        # Python's stderr arrives here, tracebacks included. Failed requests are judged above.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.problems.append(message.text)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("host") / "class" / "app"
    if os.environ.get("SKERRY_FULL_BUILD"):
        return shutil.copytree(cached_site(), folder)
    return build_site(folder, quick=True)


@pytest.fixture(scope="session")
def site_url(site_folder):
    with serving(site_folder.parents[1]) as host:
        yield f"{host}class/app/"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def visit(browser, site_url):
    """Opens a link (or None) in a fresh browser profile. Options go to Playwright's context."""
    visits = []

    def open_link(fragment="", state="ready", **options):
        visits.append(Visit(browser, options.pop("site_url", site_url), **options))
        return visits[-1] if fragment is None else visits[-1].open(fragment, state)

    yield open_link
    for each in visits:
        each.context.close()
    for each in visits:
        each.check()


@pytest.fixture(scope="session")
def _running(browser, site_url):
    running = Visit(browser, site_url).open()
    yield running
    running.context.close()


@pytest.fixture
def app(_running):
    """The one running page that tests share. Steer it with `app.go(link)`."""
    if _running.state == "error":  # as the last test left it
        _running.go("preset=peak&size=17")
    yield _running
    _running.reset_screen()
    _running.tidy()
    _running.check()


@pytest.fixture(scope="session", params=["chromium", *OTHER_ENGINES])
def _engine(request, tmp_path_factory):
    name, folder = request.param, tmp_path_factory.mktemp(request.param)
    (folder / "downloads").mkdir()
    with ExitStack() as stack:
        if name == "chromium":
            driver = Chromium(stack, folder, request.getfixturevalue("browser"))
        elif OTHER_ENGINES[name].program():
            driver = OTHER_ENGINES[name](stack, folder)
        else:
            pytest.fail(f"CI leaves out no engine; install {OTHER_ENGINES[name].packages}")
        yield EnginePage(name, driver, folder / "downloads", request.getfixturevalue("site_url"))


@pytest.fixture
def engine(_engine):
    """The running page in each engine in turn, shared by tests. Steer it with `engine.go(link)`."""
    return _engine if _engine.url.startswith(_engine.site_url) else _engine.open("size=33")


@pytest.fixture
def engine_to_open(_engine):
    """The same, wherever it is, for a test that starts with `open` and so needs no page yet."""
    return _engine


def pytest_itemcollected(item):
    if _engine_of(item):
        item.add_marker("engines")


@pytest.hookimpl(trylast=True)  # after -m and -k have chosen
def pytest_collection_modifyitems(config, items):
    """Outside CI, leave out the tests of an engine that is not installed."""
    _keep_engines_running(items)
    if os.environ.get("CI") == "true":
        return
    missing = [name for name, driver in OTHER_ENGINES.items() if not driver.program()]
    left_out = config.stash[LEFT_OUT] = [item for item in items if _engine_of(item) in missing]
    items[:] = [item for item in items if item not in left_out]
    config.hook.pytest_deselected(items=left_out)


def pytest_terminal_summary(terminalreporter, config):
    for name, driver in OTHER_ENGINES.items():
        tests = [item.nodeid for item in config.stash.get(LEFT_OUT, []) if _engine_of(item) == name]
        if tests:
            terminalreporter.section(f"Left out: {driver.__name__} is not installed", yellow=True)
            terminalreporter.line("\n".join(tests))
            terminalreporter.line(f"On Debian: apt-get install {driver.packages}")


def _keep_engines_running(items):
    """Put the tests that leave an engine's shared page after all that use it."""
    places = [place for place, item in enumerate(items) if _engine_of(item)]
    tests = sorted(
        (items[place] for place in places),
        key=lambda item: (_engine_of(item), "engine_to_open" in item.fixturenames),
    )
    for place, item in zip(places, tests, strict=True):
        items[place] = item


def _engine_of(item):
    return item.callspec.params.get("_engine") if hasattr(item, "callspec") else None
