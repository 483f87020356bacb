"""From a slider's or the brush's move to the new picture, beside a bare Panel slider and image."""

from statistics import mean, median

from tests.benchmarks.report import Row

MOVES = 30
ISLE = "v=1&preset=isle&edition=2&weave=twill&seed=eigg"
SLIDERS = ("Land amount", "Ruggedness", "Erosion", "Rivers", "Sea level", "Tartan angle", "Light")
FOLDS = {"Grain": "Weave: Twill", "Strike": "Weave: Twill", "Wind": "Landform and wind"}
DRAGS = {  # the link, and the slider that is dragged there
    **{f"an `isle`, by {label}": (ISLE, label) for label in (*SLIDERS, *FOLDS)},
    "a `mainland`, by Land amount": ("v=1&preset=mainland", "Land amount"),
    "an `isle` of edition 1, by Land amount": ("v=1&preset=isle", "Land amount"),
    "a `highland`, by Land amount": ("v=1", "Land amount"),
    "a `highland`, by Tartan angle": ("v=1", "Tartan angle"),
    "a `highland`, by Rivers": ("v=1", "Rivers"),
    "a tartan, by Angle": ("v=1&mode=tartan", "Angle"),
}
BRUSHES = {"Mountain": "Paint", "Lake": "Sculpt"}

BARE = """
import numpy as np, panel as pn
from skerry.files import png

y, x = np.indices((256, 256), dtype=np.uint8)
slider, image = pn.widgets.IntSlider(start=0, end=255), pn.pane.PNG()

def paint(blue):
    image.object = png.encode(np.dstack([x, y, np.full_like(x, blue)]))

paint(0)
pn.bind(paint, slider, watch=True)
root = pn.Column(slider, image).get_root(pn.state.curdoc)
pn.state.curdoc.add_root(root)
root.children[0].id
"""
MOVE_BARE = """async (image, [id, moves]) => {
  const slider = Bokeh.documents[0].get_model_by_id(id), shadow = image.getRootNode(), times = [];
  for (let move = 1; move <= moves; move++) {
    const start = performance.now();
    await new Promise((resolve) => {
      new MutationObserver((_, observer) => resolve(observer.disconnect()))
        .observe(shadow, { subtree: true, childList: true });
      slider.value = move;
    });
    await shadow.querySelector("img").decode();
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return times;
}"""

# Tells `window.onPreview` whenever the widest canvas on the page gets new pixels.
WATCH_PREVIEW = """canvases => {
  const preview = canvases.reduce((a, b) => (b.clientWidth > a.clientWidth ? b : a));
  const shared = CanvasRenderingContext2D.prototype;
  window.plain ??= { putImageData: shared.putImageData, drawImage: shared.drawImage };
  // Bokeh puts new pixels on a canvas of their own, and draws that at its next frame.
  let isNew = false;
  for (const draw in plain) {
    shared[draw] = function (...image) {
      plain[draw].apply(this, image);
      isNew ||= draw === "putImageData";
      if (!isNew || this.canvas !== preview) return;
      isNew = false;
      window.onPreview?.();
    };
  }
  window.slide = (range) => {
    const move = (window.moves = (window.moves ?? 0) + 1);
    range.value = Math.round(range.max * (0.2 + (0.6 * (move % 31)) / 31));
    range.dispatchEvent(new Event("input"));
  };
}"""
MOVE = """async (range, moves) => {
  const times = [];
  for (let move = 1; move <= moves; move++) {
    const start = performance.now();
    await new Promise((resolve) => ((window.onPreview = resolve), slide(range)));
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  range.dispatchEvent(new Event("change"));
  return times;
}"""
PAINT = """async (map, moves) => {
  const { left, top, width, height } = map.getBoundingClientRect(), times = [];
  const send = (type, move) => map.dispatchEvent(new PointerEvent(type, {
    pointerId: 1,
    pointerType: "mouse",
    clientX: left + width / 2 + 0.25 * height * Math.cos(move / 8),
    clientY: top + height / 2 + 0.25 * height * Math.sin(move / 8),
  }));
  for (let move = 0; move <= moves; move++) {
    const start = performance.now();
    await new Promise((resolve) => {
      window.onPreview = resolve;
      send(move ? "pointermove" : "pointerdown", move);
    });
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  send("pointerup", moves);
  return times;
}"""
DRAG = """async (range, moves) => {
  for (let move = 1; move <= moves; move++) {
    slide(range);
    await new Promise((resolve) => setTimeout(resolve, 16));
  }
  window.late = 0;
  window.onPreview = () => late++;
  range.dispatchEvent(new Event("change"));
}"""


def rows(visitor):
    visitor.open()
    yield long_drag(visitor)
    ours = {name: round_trip(visitor, *drag) for name, drag in DRAGS.items()}
    for brush in BRUSHES:
        ours[f"an `isle`, by the {brush} brush"] = brush_round_trip(visitor, brush)
    bare = bare_round_trip(visitor)
    visitor.check()
    yield Row("A bare Panel slider and 256×256 image", f"{bare:.0f} ms")
    for name, times in ours.items():
        took = median(times)
        measured = f"{took / bare:.1f}× ({took:.0f} ms; mean {mean(times):.0f} ms)"
        yield Row(f"New preview of {name}", measured, "≤ 3×", took <= 3 * bare)


def watch_preview(visitor):
    visitor.page.locator("canvas:not(.brush-path)").evaluate_all(WATCH_PREVIEW)


def the_map(visitor):
    return visitor.page.get_by_role("application", name="Map of the island")


def slider_at(visitor, link, label):
    watch_preview(visitor.go(link))
    if label in FOLDS:
        visitor.unfold(FOLDS[label])
    return visitor.page.get_by_role("slider", name=label).first


def round_trip(visitor, link, label):
    times = slider_at(visitor, link, label).evaluate(MOVE, MOVES)
    visitor.wait()
    return times


def brush_round_trip(visitor, brush):
    watch_preview(visitor.go(ISLE))
    visitor.page.get_by_role("radio", name=BRUSHES[brush]).click()
    visitor.page.get_by_role("radio", name=brush).click()
    visitor.wait()
    times = the_map(visitor).evaluate(PAINT, MOVES)
    assert visitor.linked().paint.startswith(brush.lower())
    return times


def bare_round_trip(visitor):
    slider = visitor.python(BARE)
    image = visitor.page.locator("img[src^='data:image/png']").last
    return median(image.evaluate(MOVE_BARE, [slider, MOVES]))


def long_drag(visitor):
    """Two drags of 500 moves, at 60 a second: the second must add next to no memory."""
    slider, sizes = slider_at(visitor, ISLE, "Land amount"), []
    for _ in range(2):
        slider.evaluate(DRAG, 500)
        visitor.wait()
        sizes.append(megabytes(visitor))
    late = visitor.page.evaluate("late")
    measured = f"{sizes[0]:.0f} MB, then {sizes[1]:.0f} MB; pictures after release: {late}"
    # What may follow a release: the draft under way, the last draft and the finished world.
    met = sizes[1] <= 1.02 * sizes[0] and late <= 3
    return Row("500 slider moves, twice", measured, "memory levels off; no backlog", met)


def megabytes(visitor):
    """Python's heap, and the page's own after a collection."""
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("HeapProfiler.collectGarbage")
    page = session.send("Runtime.getHeapUsage")
    python = visitor.worker.evaluate("pyodide._module._sbrk(0)")
    return (python + page["usedSize"] + page.get("backingStorageSize", 0)) / 1e6
