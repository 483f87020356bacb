"""The map: zooming, and memory over a long use."""

from statistics import median

from tests.benchmarks.browser_sliders import ISLE, megabytes, the_map, watch_preview
from tests.benchmarks.report import Row
from tests.browser.test_walk import COUNTING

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


def rows(visitor):
    visitor.open()
    yield zoom(visitor)
    visitor.open()
    yield strokes(visitor)
    visitor.open("v=1&preset=ocean")
    yield ocean(visitor)
    visitor.page.add_init_script(COUNTING)
    yield from on_foot(visitor)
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


def on_foot(visitor):
    """At the best quality. The draw calls are counted, but not carried out."""
    visitor.open(f"{ISLE}&view=3d&standpoint=spawn")
    visitor.page.get_by_label("The island in 3D").press("ArrowLeft", delay=4000)
    calls = max(visitor.page.evaluate("frames3d"))
    yield Row("Most draw calls of a frame in a town", str(calls), "≤ 300", calls <= 300)
    sizes = []
    for step in range(1, 41):
        visitor.go(f"v=1&preset=ocean&edition=2&view=3d&standpoint={step / 4}/0.5/90/0/300")
        if step % 10 == 0:
            sizes.append(megabytes(visitor))
    yield levelling("A flight of 40 km over the `ocean`, after each 10", sizes)


def levelling(work, sizes):
    measured = f"{', '.join(f'{size:.0f}' for size in sizes)} MB"
    return Row(work, measured, "memory levels off", sizes[-1] <= 1.05 * sizes[-2])
