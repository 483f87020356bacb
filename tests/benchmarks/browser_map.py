"""The map: zooming, answering while a large world is made, and memory over a long use."""

import time
from statistics import median

from tests.benchmarks.browser_sliders import MOVE, megabytes, slider_at, the_map, watch_preview
from tests.benchmarks.report import Row

import skerry

ROUNDS = 5

# From an action to the last new picture before the page is ready again.
UNTIL_SHARP = """async (map, action) => {
  const { roundTrip } = await import("./boot/bridge.js");
  const start = performance.now();
  let last;
  window.onPreview = () => (last = performance.now());
  if (action.key) map.dispatchEvent(new KeyboardEvent("keydown", action));
  else location.hash = action.link;
  do {
    await new Promise((resolve) => setTimeout(resolve, 250));
    await roundTrip();
  } while (document.documentElement.dataset.state !== "ready");
  return last - start;
}"""
# The longest that Python leaves a message unanswered, from a new link until its world is drawn.
LONGEST_SILENCE = """async (link) => {
  const { roundTrip } = await import("./boot/bridge.js");
  const { dataset } = document.documentElement, before = dataset.fingerprint;
  location.hash = link;
  let longest = 0;
  while (dataset.fingerprint === before || dataset.state !== "ready") {
    const start = performance.now();
    await roundTrip();
    longest = Math.max(longest, performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return longest;
}"""


def rows(visitor):
    visitor.open()
    yield zoom(visitor)
    for preset in "isle", "highland":
        yield from waits(visitor, preset)
    visitor.open()
    yield strokes(visitor)
    visitor.open("v=1&preset=ocean")
    yield ocean(visitor)
    visitor.check()


def zoom(visitor):
    """Each of the first three levels, against a new island of the same preset."""
    watch_preview(visitor)
    wholes, levels = [], []
    for seed in range(ROUNDS):
        link = f"v=1&preset=isle&seed={seed}&size=513"
        wholes.append(the_map(visitor).evaluate(UNTIL_SHARP, {"link": link}))
        assert visitor.fingerprint == skerry.generate(skerry.Recipe.from_link(link)).fingerprint
        levels.append([the_map(visitor).evaluate(UNTIL_SHARP, {"key": "+"}) for _ in range(3)])
    whole, slowest = median(wholes), max(map(median, zip(*levels, strict=True)))
    measured = f"{slowest / whole:.1f}× the whole island at 513² ({slowest:.0f} ms; {whole:.0f} ms)"
    return Row("Zoom one level, until the view is sharp", measured, "≤ 2×", slowest <= 2 * whole)


def waits(visitor, preset):
    """A slider is moved at ten moments of the making, and the worst is kept."""
    page, link = visitor.page, f"v=1&preset={preset}&size=2049"
    slider = slider_at(visitor, f"v=1&preset={preset}", "Ruggedness")
    idle = median(slider.evaluate(MOVE, 60)[30:])
    visitor.wait()
    start = time.perf_counter()
    silence = page.evaluate(LONGEST_SILENCE, link)
    seconds = time.perf_counter() - start
    assert visitor.fingerprint == skerry.generate(skerry.Recipe.from_link(link)).fingerprint

    times = []
    for moment in range(1, 11):
        page.evaluate("link => location.hash = link", f"{link}&erosion=0.{moment + 40}")
        page.wait_for_timeout(seconds * 1000 * moment / 11)
        times += slider.evaluate(MOVE, 1)
    visitor.go("v=1")
    # A move may fall between those moments, and then waits out the silence first.
    longest = max(*times, silence + idle)
    yield Row(f"A 2049² `{preset}`, from its link to its map", f"{seconds:.1f} s")
    measured = f"{longest / idle:.1f}× ({longest:.0f} ms; {idle:.0f} ms when idle)"
    yield Row(
        "Longest wait for a slider's preview meanwhile", measured, "≤ 5×", longest <= 5 * idle
    )


def strokes(visitor):
    """One after another with no rest. Each hundredth is left to finish."""
    mouse, box, sizes = visitor.page.mouse, the_map(visitor).bounding_box(), []
    visitor.page.get_by_role("radio", name="Paint").click()
    visitor.page.get_by_role("radio", name="Lowland").click()
    visitor.wait()
    for number in range(1, 501):
        x, y = (0.3 + 0.4 * (number * step % 1) for step in (0.618, 0.414))
        mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        mouse.down()
        mouse.move(box["x"] + x * box["width"] + 30, box["y"] + y * box["height"], steps=2)
        mouse.up()
        visitor.page.evaluate("import('./boot/bridge.js').then(bridge => bridge.roundTrip())")
        if number % 100 == 0:
            visitor.wait()
            sizes.append(megabytes(visitor))
    assert visitor.linked().paint.count("lowland") == 500
    return levelling("500 strokes, after each 100", sizes)


def ocean(visitor):
    visitor.python("""
from skerry.app.state import State
made, tile_of = [], State.tile_of
State.tile_of = lambda *arguments: made.append(None) or tile_of(*arguments)
""")
    x, sizes = 0.5, []
    for goal in range(50, 201, 50):
        while visitor.python("len(made)") < goal:
            visitor.go(f"v=1&preset=ocean&camera={(x := x + 1)}/0.5/1")
        sizes.append(megabytes(visitor))
    return levelling("A pan across 200 ocean tiles, after each 50", sizes)


def levelling(work, sizes):
    measured = f"{', '.join(f'{size:.0f}' for size in sizes)} MB"
    return Row(work, measured, "memory levels off", sizes[-1] <= 1.05 * sizes[-2])
