"""Cold starts, each in a fresh browser, in yardsticks: the time that untouched Pyodide takes."""

import gzip
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from tests.benchmarks import release
from tests.benchmarks.report import Row
from tests.benchmarks.slow_line import serving_slowly
from tests.browser.conftest import PATIENCE, Visit, launch

import skerry
from skerry.app.first_visit import FIRST_VISIT
from skerry.bundle import downloads
from skerry.bundle.folders import files_in
from skerry.bundle.server import serving

CLASSIC = "v=1&preset=classic&seed=arran&size=200"
ROUNDS = 5
MILESTONES = {
    "ready": ("Cold start to ready, with no link", 0.9),
    "picture": ("Cold start to the world's first picture", 0.8),
    "shell": ("Cold start to a page with a picture and progress", 0.2),
}

YARDSTICK = """
import(new URL("pyodide.mjs", location))
  .then(({ loadPyodide }) => loadPyodide())
  .then(() => (window.took = performance.now()));
"""

# Each time is taken at the frame that shows the thing.
STOPWATCH = """
window.times = {};
const note = (name) => requestAnimationFrame(() => (times[name] ??= performance.now()));
addEventListener("DOMContentLoaded", async () => {
  await document.querySelector("#loading-picture img").decode();
  note("shell");
});
new MutationObserver(() => {
  if (document.getElementById("loading-world")) note("picture");
  if (document.documentElement?.dataset.state === "ready") note("ready");
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


def rows(playwright, site, url):
    yardsticks, starts, linked = [], [], []
    for _ in range(ROUNDS):
        yardsticks.append(yardstick(playwright))
        times, paths = cold_start(playwright, url)
        starts.append(times)
        linked.append(cold_start(playwright, url, CLASSIC)[0]["ready"])
    unit = median(yardsticks)
    yield Row("Yardstick: `loadPyodide()` of the npm package", f"{unit / 1000:.2f} s")
    for name, (work, target) in MILESTONES.items():
        took = median(times[name] for times in starts)
        measured = f"{took / unit:.2f} yardsticks ({took / 1000:.2f} s)"
        yield Row(work, measured, f"≤ {target}", took / unit <= target)
    took = median(linked)
    measured = f"{took / unit:.2f} yardsticks ({took / 1000:.2f} s)"
    yield Row("Cold start to ready, `classic` 200", measured, "≤ 1.3", took / unit <= 1.3)
    yield slow_start(playwright, site)
    size = gzipped_megabytes(site, paths)
    yield Row("Download until a slider has answered", f"{size:.2f} MB", "≤ 12.5 MB", size <= 12.5)
    ordinary = gzipped_megabytes(site, [f"python/{next(site.glob('python/ordinary-*')).name}"])
    rest = gzipped_megabytes(site, set(files_in(site)) - paths) - ordinary
    yield Row("Fetched afterwards in the background, for offline use", f"{rest:.2f} MB")
    yield Row("Added by an ordinary start", f"{ordinary:.2f} MB")


def gzipped_megabytes(site, paths):
    return sum(len(gzip.compress((site / path).read_bytes(), 6)) for path in paths) / 1e6


def yardstick(playwright):
    with serving(downloads.node_modules() / "pyodide") as url, launch(playwright) as browser:
        page = browser.new_page()
        # The package's own folder is served untouched, so the script goes into its file listing.
        page.add_init_script(YARDSTICK)
        page.goto(url, wait_until="commit")
        return page.wait_for_function("window.took", timeout=PATIENCE, polling=200).json_value()


def cold_start(playwright, url, link=""):
    """The time of each milestone in milliseconds, and the files fetched until a slider answered."""
    with launch(playwright) as browser:
        visitor, paths = Visit(browser, url), set()
        visitor.context.on("request", lambda request: paths.add(request.url))
        visitor.page.add_init_script(STOPWATCH)
        visitor.page.goto(f"{url}#{link}", wait_until="commit")
        visitor.page.wait_for_function("window.times?.ready", timeout=PATIENCE, polling=200)
        times = visitor.page.evaluate("times")

        recipe = skerry.Recipe.from_link(link) if link else FIRST_VISIT
        assert visitor.fingerprint == skerry.generate(recipe).fingerprint
        move_a_slider(visitor)
        visitor.check()
        on_site = [path for path in paths if path.startswith(url)]
        return times, {urlsplit(path).path[1:] or "index.html" for path in on_site}


def move_a_slider(visitor):
    visitor.page.get_by_role("slider", name="Sea level").press("ArrowRight")
    visitor.wait()
    assert "sea_level" in visitor.page.url, "the controls were not live"


def slow_start(playwright, site):
    def seconds(site):
        with serving_slowly(site, megabits=20) as url, launch(playwright) as browser:
            visitor, start = Visit(browser, url), time.perf_counter()
            move_a_slider(visitor.open())
            return time.perf_counter() - start

    with tempfile.TemporaryDirectory() as scratch:
        sites = list(filter(None, [site, release.released_site(Path(scratch))]))
        rounds = [[seconds(each) for each in sites] for _ in range(3)]
    ours, *released = map(median, zip(*rounds, strict=True))
    beside = f"; release {release.COMMIT} {released[0]:.1f} s" if released else ""
    return Row("At 20 Mbit/s, until a slider has answered", f"{ours:.1f} s{beside}")
