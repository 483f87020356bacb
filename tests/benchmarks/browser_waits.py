"""How long a control waits while the page makes a world, a 3D scene or an export."""

import time
from statistics import median

from tests.benchmarks.browser_sliders import ISLE, MOVE, slider_at
from tests.benchmarks.report import Row
from tests.browser.conftest import PATIENCE
from tests.browser.test_walk import COUNTING

import skerry
from skerry.export import FORMATS

MAINLAND = "v=1&preset=mainland&seed=eigg"
# Pings Python until it is told to stop. `silence` is the longest that an answer has taken.
LISTEN = """async () => {
  const { roundTrip } = await import("./boot/bridge.js");
  Object.assign(window, { silence: 0, isListening: true });
  window.listening = (async () => {
    while (isListening) {
      const start = performance.now();
      await roundTrip();
      silence = Math.max(silence, performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return silence;
  })();
}"""


def rows(visitor):
    visitor.page.add_init_script(COUNTING)  # so that drawing with no GPU does not hog the cores
    visitor.open()
    idle = idle_wait(visitor, ISLE)
    seeds = [f"{ISLE}&erosion=0.{number}" for number in range(41, 46)]
    yield row("a 512² `isle`", idle, max(silence_of_link(visitor, link) for link in seeds))
    yield row("a `mainland`", idle, silence_of_link(visitor, MAINLAND))
    visitor.go(ISLE)
    yield row("an `isle` in 3D", idle, silence_of_link(visitor, f"{ISLE}&view=3d"))
    walk = f"{ISLE}&view=3d&standpoint=spawn"
    yield row("the tiles round a walker", idle, silence_of_link(visitor, walk))
    visitor.go(ISLE).unfold("Export")
    silences = {name: silence_of_export(visitor, name) for name in FORMATS}
    worst = max(silences, key=silences.get)
    yield row(f"each export of an `isle` (`{worst}` is the worst)", idle, silences[worst])
    for preset in "isle", "highland":
        yield from large_world(visitor, f"v=1&preset={preset}", preset)
    visitor.check()


def row(work, idle, silence, moves=()):
    """A move may come just as Python falls silent, and then waits that out first."""
    longest = max([*moves, silence + idle])
    measured = f"{longest / idle:.1f}× ({longest:.0f} ms; {idle:.0f} ms when idle)"
    return Row(f"Longest wait during {work}", measured, "≤ 5×", longest <= 5 * idle)


def idle_wait(visitor, link):
    idle = median(slider_at(visitor, link, "Ruggedness").evaluate(MOVE, 60)[30:])
    visitor.go(link)
    return idle


def silence_during(visitor, action):
    visitor.page.evaluate(LISTEN)
    action()
    visitor.wait()
    return visitor.page.evaluate("isListening = false, listening")


def silence_of_link(visitor, link):
    silence = silence_during(visitor, lambda: visitor.go(link))
    assert visitor.fingerprint == skerry.generate(skerry.Recipe.from_link(link)).fingerprint
    return silence


def silence_of_export(visitor, format):
    page = visitor.page
    page.get_by_role("combobox", name="Format").select_option(label=FORMATS[format].label)
    button = page.get_by_role("button", name="Download", exact=True)
    visitor.wait()
    if format == "atlas-pdf":  # the browser prints it
        return silence_during(visitor, button.click)
    with page.expect_download(timeout=PATIENCE) as download:
        silence = silence_during(visitor, button.click)
    assert download.value.path().stat().st_size > 0
    return silence


def large_world(visitor, usual, preset):
    """A slider is also moved at ten moments of the making."""
    idle, link = idle_wait(visitor, usual), f"{usual}&size=2049"
    slider, start = slider_at(visitor, usual, "Ruggedness"), time.perf_counter()
    silence = silence_during(visitor, lambda: visitor.go(link))
    seconds = time.perf_counter() - start
    assert visitor.fingerprint == skerry.generate(skerry.Recipe.from_link(link)).fingerprint
    moves = []
    for moment in range(1, 11):
        visitor.page.evaluate("link => location.hash = link", f"{link}&erosion=0.{moment + 40}")
        visitor.page.wait_for_timeout(seconds * 1000 * moment / 11)
        moves += slider.evaluate(MOVE, 1)
    visitor.go("v=1")
    yield Row(f"A 2049² `{preset}` of edition 1, from its link to its map", f"{seconds:.1f} s")
    yield row(f"that `{preset}`", idle, silence, moves)
