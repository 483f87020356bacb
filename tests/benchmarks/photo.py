"""A 12-megapixel photo in the page: from click to file, and how the controls answer meanwhile."""

import io
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from tests.benchmarks import release
from tests.benchmarks.report import Row
from tests.browser.conftest import PATIENCE, Visit, launch

from skerry.app.picture.sample import sample
from skerry.bundle import cached_site
from skerry.bundle.server import serving

SIZE = (4000, 3000)
ROUNDS = 3

# Each wait is from a move of the slider to the next preview, or from a ping to Python's answer.
WAITS = """async (range, [canvas, control, moves]) => {
  const { roundTrip } = await import("./boot/bridge.js");
  const context = canvas.getContext("2d"), times = [];
  const slide = (move) => new Promise((resolve) => {
    context.putImageData = (...image) => {
      resolve(CanvasRenderingContext2D.prototype.putImageData.apply(context, image));
    };
    range.value = 20 + (move % 60);
    range.dispatchEvent(new Event("input"));
  });
  window.isSaved = false;
  const { click } = HTMLAnchorElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    window.isSaved = true;
    click.call(this);
  };
  for (let move = 0; move < moves && !isSaved; move++) {
    const start = performance.now();
    await (control === "slider" ? slide(move) : roundTrip());
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  HTMLAnchorElement.prototype.click = click;
  range.dispatchEvent(new Event("change"));
  return times;
}"""


def rows():
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = stack.enter_context(launch(stack.enter_context(sync_playwright())))
        sites = filter(None, [cached_site(), release.released_site(scratch)])
        visitors = [with_photo(browser, stack.enter_context(serving(site))) for site in sites]
        yield click_to_file(visitors)
        yield longest_wait(visitors[0], "slider", "the Angle slider's new preview", target=5)
        yield longest_wait(visitors[0], "ping", "Python to take a message")
        visitors[0].check()


def with_photo(browser, url):
    """The page's own sample, enlarged and given a camera's grain."""
    pixels = np.asarray(Image.fromarray(sample()).resize(SIZE), float)
    pixels += np.random.default_rng(0).normal(0, 4, (*SIZE[::-1], 1))
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file := io.BytesIO(), "JPEG")
    visitor = Visit(browser, url).open("v=1&mode=picture&size=33")
    photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}
    visitor.page.get_by_label("Open a photo").set_input_files(photo)
    expect(download_button(visitor)).to_be_visible(timeout=PATIENCE)
    return visitor


def download_button(visitor):
    return visitor.page.get_by_role("button", name=f"Download {SIZE[0]}×{SIZE[1]}")


def timed_download(visitor, degrees):
    """A new angle each time, so that nothing kept can help."""
    visitor.go(f"v=1&mode=picture&photo_angle={np.radians(degrees)}&size=33")
    with visitor.page.expect_download(timeout=PATIENCE) as download:
        start = time.perf_counter()
        download_button(visitor).press("Enter")
    path = download.value.path()
    return time.perf_counter() - start, np.asarray(Image.open(path), np.int16)


def click_to_file(visitors):
    times = []
    for turn in range(ROUNDS):
        seconds, files = zip(*(timed_download(each, 22 + turn) for each in visitors), strict=True)
        assert abs(files[0] - files[-1]).max() <= 1
        times.append(seconds)
    ours, *released = np.median(times, axis=0)
    work = "A 12 MP photo, from click to file"
    if not released:
        return Row(work, f"{ours:.1f} s; this copy lacks release {release.COMMIT}")
    ratio = ours / released[0]
    measured = f"{ratio:.2f} of release {release.COMMIT}'s time ({ours:.1f} s; {released[0]:.1f} s)"
    return Row(work, measured, "≤ 0.5", ratio <= 0.5)


def longest_wait(visitor, control, what, target=None):
    page = visitor.page
    slider = page.get_by_role("slider", name="Angle")
    canvas = page.get_by_role("img", name="The picture after its blur").element_handle()
    idle = median(slider.evaluate(WAITS, [canvas, control, 20]))
    visitor.wait()
    with page.expect_download(timeout=PATIENCE):
        download_button(visitor).press("Enter")
        waits = slider.evaluate(WAITS, [canvas, control, 10_000])
    visitor.wait()
    work, longest = f"Longest wait for {what} meanwhile", max(waits)
    measured = f"{longest:.0f} ms; median {median(waits):.0f} ms; {idle:.0f} ms when idle"
    if target is None:
        return Row(work, measured)
    ratio = longest / idle
    return Row(work, f"{ratio:.1f}× ({measured})", f"≤ {target}×", ratio <= target)
