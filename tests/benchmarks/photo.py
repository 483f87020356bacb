"""A 12-megapixel photo in the page: from click to file, and how the controls answer meanwhile."""

import io
import time
from statistics import median

import numpy as np
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from tests.benchmarks.report import Row
from tests.browser.conftest import PATIENCE, Visit, launch

from skerry.app.picture.sample import sample
from skerry.bundle import cached_site
from skerry.bundle.server import serving
from skerry.photo.blur import blur_photo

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
    with serving(cached_site()) as url, sync_playwright() as driver, launch(driver) as browser:
        visitor, jpeg = Visit(browser, url), camera_photo()
        open_photo(visitor, jpeg)
        yield click_to_file(visitor, np.asarray(Image.open(io.BytesIO(jpeg))))
        yield longest_wait(visitor, "slider", "the Angle slider's new preview", target=5)
        yield longest_wait(visitor, "ping", "Python to take a message")
        visitor.check()


def camera_photo():
    """The page's own sample as a JPEG, enlarged and given a camera's grain."""
    pixels = np.asarray(Image.fromarray(sample()).resize(SIZE), float)
    pixels += np.random.default_rng(0).normal(0, 4, (*SIZE[::-1], 1))
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def open_photo(visitor, jpeg):
    visitor.open("v=1&mode=picture&size=33")
    photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": jpeg}
    visitor.page.get_by_label("Open a photo").set_input_files(photo)
    expect(download_button(visitor)).to_be_visible(timeout=PATIENCE)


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


def click_to_file(visitor, pixels):
    times = []
    for degrees in range(22, 22 + ROUNDS):
        seconds, saved = timed_download(visitor, degrees)
        assert abs(saved - blur_photo(pixels, np.radians(degrees))).max() <= 1
        times.append(seconds)
    return Row("A 12 MP photo, from click to file", f"{median(times):.1f} s")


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
