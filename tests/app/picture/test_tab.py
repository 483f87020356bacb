"""The Picture tab's parts working together, with no browser."""

import asyncio
import io

import numpy as np
from PIL import Image, ImageSequence
from tests.photo.test_blur import noise

from skerry.app import browser
from skerry.app.kit import Fold, Progress
from skerry.app.picture.mask_controls import MaskControls
from skerry.app.picture.opening import Opener
from skerry.app.picture.photo import Photo
from skerry.app.picture.preview import Preview
from skerry.app.picture.saving import Saving
from skerry.app.picture.scene import Pictures, Scene, with_previews
from skerry.app.state import State
from skerry.photo.blur import blur_photo
from skerry.photo.pixels import size_of
from skerry.pieces import finish

WIDE = noise((24, 2100, 3))  # too wide for the preview, and for the quick download


class Tab:
    def __init__(self, monkeypatch, pixels):
        async def opened(name, pixels, on_progress):
            return Photo(name, size_of(pixels), pixels)

        self.files = []
        monkeypatch.setattr(browser, "download", lambda name, data: self.files.append(data))
        monkeypatch.setattr(Photo, "opened", opened)
        monkeypatch.setattr("skerry.app.picture.opening.is_common_picture", lambda data: True)
        monkeypatch.setattr("skerry.app.jobs.SECONDS_BETWEEN_PAUSES", 0)
        for name in "SHARP", "TRUE_PIXELS":
            monkeypatch.setattr(f"skerry.app.picture.preview.SECONDS_BEFORE_{name}", 0)
        self.state, self.progress = State("mode=picture&preset=peak&size=16"), Progress()
        photo = Photo("a.png", size_of(pixels), pixels)
        self.scene = Scene(Pictures(photo, finish(with_previews(pixels))))
        shared = self.state, self.scene
        self.preview = Preview(*shared, self.progress)
        self.open, self.saving = Opener(*shared, self.progress), Saving(*shared, self.progress)
        fold = Fold("Mask", list, opened=True)
        self.controls = MaskControls(*shared, self.preview, self.open, self.saving, fold)
        self.view = self.preview.comparison

    async def settle(self):
        while self.state._jobs:
            await asyncio.sleep(0)
        assert not self.state.notice.is_error, self.state.notice.text

    async def saved(self, start):
        start()
        await self.settle()
        return Image.open(io.BytesIO(self.files.pop()))

    async def until_under_way(self):
        while not (self.progress.bars and self.scene._blurring.locked()):
            await asyncio.sleep(0)
        return self.progress.bars[0][0]

    def download(self):
        self.saving._full._on_click()

    def stroke(self, x, last="end"):
        self.view.on_stroke("start", [x, 0.5, 0.05])
        self.view.on_stroke("move", [x + 0.1, 0.5, 0.05])
        self.view.on_stroke(last)


def on_the_tab(pixels):
    def decorate(test):
        async def run(monkeypatch):
            await test(Tab(monkeypatch, pixels))

        return lambda monkeypatch: asyncio.run(run(monkeypatch))

    return decorate


def unpacked(frame):
    width, height, data = frame
    return np.frombuffer(data, np.uint8).reshape(height, width, -1)


@on_the_tab(WIDE)
async def test_zooming_in_shows_the_downloads_own_pixels(tab):
    tab.stroke(0.2)
    tab.view.window = [400, 2, 900, 20]
    for angle in 0.4, 0.7:
        tab.state.change(photo_angle=angle)
        await tab.settle()
        shown = unpacked(tab.view.after_detail[1])
        file = np.asarray(await tab.saved(tab.download))
        assert np.array_equal(shown, file[2:20, 400:900])
        assert np.array_equal(file[:, 450:600], WIDE[:, 450:600])
        assert np.array_equal(file[:, 800:], blur_photo(WIDE, angle)[:, 800:])
    assert np.array_equal(unpacked(tab.view.before_detail[1]), WIDE[2:20, 400:900])


@on_the_tab(WIDE)
async def test_true_pixels_outlast_a_download_at_half_size(tab):
    tab.view.window = [0, 0, 50, 20]
    await tab.settle()
    assert (await tab.saved(tab.saving._quick._on_click)).size == (1050, 12)
    tab.view.window = [10, 0, 60, 20]
    await tab.settle()
    assert tab.view.after_detail[0] == [10, 0, 60, 20]


@on_the_tab(WIDE)
async def test_cancel_ends_one_download_and_the_next_keeps_what_it_was_asked_for(tab):
    tab.download()
    tab.state.change(photo_angle=0)
    tab.download()
    tab.progress._handle_msg(await tab.until_under_way())
    tab.state.change(photo_angle=1)
    await tab.open.photo("b.png", noise((8, 8, 3)))
    await tab.settle()
    (file,) = tab.files
    assert np.array_equal(Image.open(io.BytesIO(file)), WIDE)
    assert tab.saving._status.text.startswith("a-blur.png was not saved at 2100×24. Saved")
    assert tab.progress.bars == []


@on_the_tab(noise((40, 60, 3)))
async def test_undo_takes_back_each_change_of_the_mask_but_not_a_new_photo(tab):
    seen = [None]
    for change in lambda: tab.stroke(0.2), tab.controls._invert, tab.controls._clear:
        change()
        seen.append(tab.scene.mask)
    await tab.open.mask("m.png", noise((9, 9, 3)))
    assert "Fitted m.png from 9×9" in tab.state.notice.text
    tab.stroke(0.6, last="cancel")  # it turned out to be a pinch
    for earlier in reversed(seen):
        tab.view.on_stroke("undo")
        assert tab.scene.mask is earlier

    tab.stroke(0.2)
    await tab.open.photo("b.png", noise((8, 8, 3)))
    tab.view.on_stroke("undo")
    assert tab.scene.mask is None
    assert "mask is no longer in use" in tab.state.notice.text


@on_the_tab(noise((20, 30, 3)))
async def test_the_animation_runs_from_the_photo_to_the_second_picture(tab):
    second = noise((20, 30, 3), seed=1)
    await tab.open.second("b.png", second)
    tab.state.change(photo_angle=0)
    film = await tab.saved(tab.saving.animation)
    frames = [np.array(frame) for frame in ImageSequence.Iterator(film)]
    assert (len(frames), film.info["loop"]) == (24, 0)
    assert np.array_equal([frames[0], frames[-1]], [noise((20, 30, 3)), second])

    await tab.open.photo("c.png", noise((10, 10, 3)))
    assert "Fitted b.png from 30×20 to the photo's 10×10" in tab.state.notice.text
    assert tab.view.caption == "c.png with b.png · 10×10 · 9 qubits a colour"
