"""Starting the page, all that can go wrong with it, and the line between page and worker."""

import io
import json
import re
import struct

import numpy as np
import pytest
import zstandard
from PIL import Image
from playwright.sync_api import expect
from tests.browser.conftest import PATIENCE

import skerry
from skerry.render import picture
from skerry.world import window_of

pytestmark = pytest.mark.browser

CLASSIC = "v=1&preset=classic&seed=arran&size=200"

WATCH_LOADING = """
window.seen = {progress: []};
new MutationObserver(() => {
  const world = document.getElementById("loading-world");
  if (world && !seen.png) {
    const canvas = Object.assign(document.createElement("canvas"), {width: 200, height: 200});
    canvas.getContext("2d").drawImage(world, 0, 0);
    seen.png = canvas.toDataURL();
    seen.state = document.documentElement.dataset.state;
  }
  seen.progress.push(document.getElementById("loading-progress")?.value ?? 0);
}).observe(document, {subtree: true, childList: true, attributes: true});
"""

PROBE_JS = """
export const echo = async (value) => value;
export const refuse = () => { throw new Error("no thank you"); };
export function render({ model }) {
  const button = Object.assign(document.createElement("button"), { textContent: "probe" });
  button.onclick = () => model.send_msg({ reversed: new Uint8Array(model.pixels).toReversed() });
  window.probe = model;
  return button;
}
"""
PROBE = """
import param
from panel import state
from panel.custom import JSComponent
from skerry.app.boot import bridge
from skerry.app.boot.component import script

class Probe(JSComponent):
    _esm = script("probe.js")
    pixels = param.Bytes(bytes([1, 2, 255]))
    level = param.Integer()

    def _handle_msg(self, data):
        heard.append(list(data["reversed"]))

heard, probe = [], Probe()
probe.param.watch(lambda event: heard.append(event.new), "level")
root = probe.get_root(state.curdoc)
state.curdoc.add_root(root)
"""


@pytest.fixture
def probed(app):
    app.context.route(
        "**/ui/probe.js", lambda route: route.fulfill(body=PROBE_JS, content_type="text/javascript")
    )
    app.python(PROBE)
    expect(app.page.get_by_role("button", name="probe")).to_be_attached(timeout=30_000)
    yield app
    app.python("state.curdoc.remove_root(root)")
    app.context.unroute("**/ui/probe.js")


def trouble(visitor):
    visitor.wait("error")
    visitor.problems.clear()
    return visitor.page.get_by_role("alert")


def test_a_cold_start_shows_progress_then_the_linked_world_then_the_page(visit):
    visitor = visit(None)
    visitor.page.add_init_script(WATCH_LOADING)
    requests = []
    visitor.context.on("request", lambda request: requests.append(request.url))
    held = []  # the page follows the picture at once, unless its script is still on its way
    visitor.context.route("**/bokeh/page.js", lambda route: held.append(route))
    expect(visitor.open(CLASSIC, state=None).page.locator("#loading-world")).to_be_visible(
        timeout=PATIENCE
    )
    held[0].continue_()
    visitor.wait()

    world, seen = skerry.generate(skerry.Recipe.from_link(CLASSIC)), visitor.page.evaluate("seen")
    png = bytes(visitor.page.evaluate("async () => [...await (await fetch(seen.png)).bytes()]"))
    first = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
    assert np.abs(first.astype(int) - picture(window_of(world))).max() <= 1
    assert seen["state"] == "loading"
    assert seen["progress"] == sorted(seen["progress"])
    assert len(set(seen["progress"])) > 6
    assert visitor.fingerprint == world.fingerprint
    assert not [url for url in requests if re.search("deferred-|ordinary-|/three/", url)]
    expect(visitor.page.locator("#loading")).to_be_hidden()


def test_opened_from_disk_it_says_to_serve_it(visit, site_folder):
    visitor = visit(site_url=(site_folder / "index.html").as_uri(), state=None)
    expect(trouble(visitor)).to_contain_text("skerry serve")


def test_without_webassembly_it_names_browsers_that_have_it(visit):
    visitor = visit(None)
    visitor.page.add_init_script("delete globalThis.WebAssembly")
    expect(trouble(visitor.open(state=None))).to_contain_text("needs WebAssembly")


@pytest.mark.parametrize(
    "lost",
    [
        "main.js",
        "worker.js",
        "bokeh/page.js",
        "patches-*",
        "pyodide.asm.mjs",
        "zstddec.mjs",
        "interpreter-*",
        "memory-*",
    ],
)
def test_any_failed_download_is_named_as_one(visit, lost):
    visitor = visit(None)
    visitor.context.route(f"**/{lost}", lambda route: route.abort())
    expect(trouble(visitor.open(state=None))).to_contain_text("A download failed")
    expect(visitor.page.get_by_role("button", name="Try again")).to_be_visible()
    visitor.context.close()
    visitor.problems.clear()


def lose_the_heap(route):
    squeezed = route.fetch().body()
    memory = zstandard.decompress(squeezed)
    lost = zstandard.compress(memory[: len(memory) // 4].ljust(len(memory), b"\0"), 1)
    spare = len(squeezed) - len(lost) - 8  # a frame that decoders skip makes up the size
    route.fulfill(body=lost + struct.pack("<II", 0x184D2A50, spare) + bytes(spare))


def flip_a_bit(route):
    squeezed = bytearray(route.fetch().body())
    squeezed[len(squeezed) // 2] ^= 1
    route.fulfill(body=bytes(squeezed))


def miscount(route):
    """A snapshot that wakes, with a numpy that gives wrong answers."""
    wrong = "np = __import__('numpy'); np.sqrt = np.cbrt"
    script = route.fetch().text().replace("export function restorePython", "function restore")
    script += f"""export async function restorePython(...all) {{
        const pyodide = await restore(...all);
        pyodide.runPython("{wrong}");
        return pyodide;
    }}"""
    route.fulfill(body=script, content_type="text/javascript")


@pytest.mark.parametrize(
    ("file", "fault", "reason"),
    [
        ("python/memory-*", lose_the_heap, ""),
        ("python/memory-*", lambda route: route.fulfill(body="Log in"), "python/memory-"),
        ("python/memory-*", flip_a_bit, "python/memory-"),
        ("boot/snapshot.js", miscount, "wrong answers"),
    ],
    ids=["crashes", "replaced", "damaged", "miscounts"],
)
def test_a_snapshot_that_fails_gives_way_to_an_ordinary_start(visit, file, fault, reason):
    visitor, warnings = visit(None), []
    visitor.context.route(f"**/{file}", fault)
    visitor.page.on("console", lambda message: warnings.append(message.text))
    with visitor.page.expect_worker():
        visitor.open("preset=peak&size=17", state=None)
    visitor.page.wait_for_function("document.querySelector('link[rel=modulepreload]')")
    visitor.page.evaluate("link => location.hash = link", CLASSIC)  # meant for the first worker
    visitor.wait()
    assert visitor.fingerprint == skerry.generate(skerry.Recipe.from_link(CLASSIC)).fingerprint
    assert [text for text in warnings if "without its snapshot" in text and reason in text]
    visitor.problems.clear()  # Pyodide reports the first worker's end
    visitor.page.get_by_role("button", name="New seed").click()
    assert visitor.linked().seed != "arran"


def test_a_snapshot_that_never_wakes_gives_way_too(visit):
    visitor = visit(None)
    asleep = "export const restorePython = () => new Promise(() => {});"
    visitor.context.route(
        "**/boot/snapshot.js", lambda r: r.fulfill(body=asleep, content_type="text/javascript")
    )
    visitor.page.clock.install()
    visitor.open(CLASSIC, state=None)
    expect(visitor.page.locator("#loading-status")).to_have_text("Starting Python", timeout=60_000)
    visitor.page.clock.fast_forward("01:01")
    visitor.wait()
    assert visitor.fingerprint == skerry.generate(skerry.Recipe.from_link(CLASSIC)).fingerprint


def test_a_dead_worker_is_reported_and_restarts_from_the_link_with_new_random_state(visit):
    visitor = visit(CLASSIC)
    before = visitor.fingerprint
    draws = "import random, numpy; f'{random.getstate()[1][1]} {numpy.random.get_state()[1][1]}'"
    states = visitor.python(draws).split()
    for ending in (
        "setTimeout(close)",
        "setTimeout(() => pyodide.runPython('import os; os.abort()'))",
    ):
        visitor.worker.evaluate(ending)
        expect(visitor.page.get_by_role("heading", name="has stopped")).to_be_visible(
            timeout=60_000
        )
        assert visitor.state == "error"
        with visitor.page.expect_navigation():
            visitor.page.get_by_role("button", name="Restart").click()
        visitor.problems.clear()
        visitor.wait()
        assert visitor.fingerprint == before
        states += visitor.python(draws).split()
    assert len(set(states)) == 6, "every start has the snapshot's random state"


def test_python_asks_the_page_with_bytes_and_hears_its_errors(probed):
    probed.python("""
import numpy as np
sent = {"text": "π 🏝", "data": [b"\\0\\xff", np.arange(3, dtype="<u2")], "count": np.int64(3)}
answer = await bridge.ask("use", "probe.js", "echo", sent)
assert answer == {"text": "π 🏝", "data": [b"\\0\\xff", b"\\0\\0\\1\\0\\2\\0"], "count": 3}, answer
""")
    with pytest.raises(Exception, match="BrowserError: no thank you"):
        probed.python('await bridge.ask("use", "probe.js", "refuse")')


def test_a_component_defined_late_trades_bytes(probed):
    probed.page.get_by_role("button", name="probe").dispatch_event("click")
    probed.wait()
    assert probed.python("str(heard)") == "[[255, 2, 1]]"


def test_changes_made_while_python_is_busy_are_merged(probed):
    probed.python("""
import time
bridge.on("stall", lambda: time.sleep(0.5))
""")
    probed.page.evaluate("""async () => {
        (await import("./boot/bridge.js")).emit("stall");
        await new Promise(resolve => setTimeout(resolve, 100));
        for (let level = 1; level <= 50; level++) probe.level = level;
    }""")
    probed.wait()
    heard = json.loads(probed.python("str(heard)"))
    assert heard[-1] == 50
    assert len(heard) <= 5


def test_what_the_page_starts_without_still_imports(app):
    names = app.python("""
import importlib, numpy, panel
assert numpy.fft.fft([1, 2]).tolist() == [3, -1]
assert type(panel.panel("*text*")).__name__ == "Markdown"
assert panel.panel("*text*").get_root().text.count("em&gt;") == 2
import html, jinja2
from bokeh.core.templates import SCRIPT_TAG
from panel.io.resources import parse_template
assert isinstance(SCRIPT_TAG, jinja2.Template) and "1 + 1" in SCRIPT_TAG.render(js_code="1 + 1")
assert parse_template("{{ 1|json }}").render() + html.unescape("&pi;") == "1π"
packages = ["bokeh.models", "panel", "panel.layout", "panel.pane", "panel.widgets"]
modules = [importlib.import_module(package) for package in packages]
len([getattr(module, name) for module in modules for name in module.__all__])
""")
    assert names > 500


def test_the_manual_is_part_of_the_site(visit, site_url):
    page = visit(None).page
    page.goto(f"{site_url}docs/development.html")
    expect(page.get_by_role("heading", level=1)).to_have_text("Development")
    page.get_by_role("navigation").get_by_role("link", name="Licences").click()
    assert "NumPy Developers" in page.content()


def test_a_widget_that_the_pages_script_lacks_is_fetched_and_drawn(visit):
    visitor = visit("preset=peak&size=17")
    visitor.python("""
import panel
document = panel.state.curdoc
document.add_root(panel.widgets.IntSlider(start=0, end=9).get_root(document))
""")
    expect(visitor.page.locator(".noUi-handle")).to_be_attached(timeout=PATIENCE)
