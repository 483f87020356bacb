"""Cold starts, each in a fresh browser, in yardsticks: the time that untouched Pyodide takes."""

import gzip
import time
from statistics import median
from urllib.parse import urlsplit

import numpy as np
from tests.benchmarks.report import Row
from tests.benchmarks.slow_line import Line, serving_slowly
from tests.browser.conftest import PATIENCE, Visit, launch

import skerry
from skerry.app.first_visit import FIRST_VISIT
from skerry.bundle import downloads
from skerry.bundle.folders import files_in
from skerry.bundle.server import serving

CLASSIC = "v=1&preset=classic&seed=arran&size=200"
ROUNDS = 5
MILESTONES = {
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
}).observe(document, { subtree: true, childList: true });
// The page may come before the loading screen has had time to show the world.
const watch = setInterval(() => {
  if (!document.getElementById("loading")?.hidden) return;
  if (!Bokeh.documents.at(-1).get_model_by_name("land")?.get_length()) return;
  note("picture");
  clearInterval(watch);
}, 10);
"""
IS_FINISHED = "document.documentElement?.dataset.fingerprint"
IS_READY = "document.documentElement?.dataset.state === 'ready'"


def rows(playwright, site, url):
    """Each round has a yardstick of its own, as a shared machine's speed drifts."""
    yardsticks, starts, linked, slow = [], [], [], []
    for _ in range(ROUNDS):
        yardsticks.append(yardstick(playwright))
        times, paths = cold_start(playwright, url)
        starts.append(times)
        linked.append(cold_start(playwright, url, CLASSIC)[0]["ready"])
        slow.append(slow_start(playwright, site))

    def row(work, times, target=None, judge=median):
        ratios = np.divide(times, yardsticks)
        spread = f"{ratios.min():.2f} to {ratios.max():.2f}; {median(times) / 1000:.2f} s"
        measured = f"{median(ratios):.2f} yardsticks ({spread})"
        if target is None:
            return Row(work, measured)
        goal = f"≤ {target}{' in every run' * (judge is max)}"
        return Row(work, measured, goal, judge(ratios) <= target)

    seconds = median(yardsticks) / 1000
    yield Row("Yardstick: `loadPyodide()` of the npm package", f"{seconds:.2f} s")
    finished, ready = ([each[name] for each in starts] for name in ("finished", "ready"))
    yield row("Cold start to a finished `isle`, with no link", finished, 0.9, max)
    yield row("Cold start to ready, with its towns and roads", ready)
    for name, (work, target) in MILESTONES.items():
        yield row(work, [each[name] for each in starts], target)
    yield row("Cold start to ready, `classic` 200", linked, 1.3)
    finished, ready, of_bytes = np.transpose(slow)
    yield Row("At 20 Mbit/s with 40 ms of delay, until ready", f"{median(ready) / 1000:.1f} s")
    yield row("The same, less its bytes' own time", ready - of_bytes, 0.6)
    yield row("The same, to the finished `isle` alone", finished - of_bytes)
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
        finished, ready = until_ready(visitor, link)
        times = visitor.page.evaluate("times") | {"finished": finished, "ready": ready}
        check(visitor, link)
        on_site = [path for path in paths if path.startswith(url)]
        return times, {urlsplit(path).path[1:] or "index.html" for path in on_site}


def slow_start(playwright, site):
    """Milliseconds to the finished world and to ready, and those that the bytes alone took."""
    line = Line(megabits=20, delay_s=0.04)
    with serving_slowly(site, line) as url, launch(playwright) as browser:
        visitor = Visit(browser, url)
        times = *until_ready(visitor), 1000 * line.busy_s
        check(visitor)
        return times


def until_ready(visitor, link=""):
    """By the driver's clock, so that the navigation and the drawing of the controls count."""
    start, times = time.perf_counter(), []
    visitor.page.goto(f"{visitor.site_url}#{link}", wait_until="commit")
    for milestone in IS_FINISHED, IS_READY:
        visitor.page.wait_for_function(milestone, timeout=PATIENCE, polling=20)
        times.append(1000 * (time.perf_counter() - start))
    return times


def check(visitor, link=""):
    recipe = skerry.Recipe.from_link(link) if link else FIRST_VISIT
    assert visitor.fingerprint == skerry.generate(recipe).fingerprint
    visitor.page.get_by_role("slider", name="Sea level").press("ArrowRight")
    visitor.wait()
    assert "sea_level" in visitor.page.url, "the controls were not live"
    visitor.check()
