"""The Picture tab's parts working together, with no browser."""

import asyncio
import io
import random
import shlex
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence
from tests.app.fake_browser import FakeBrowser, png_of
from tests.photo.test_blur import noise

from skerry.app import browser
from skerry.app.navigation import undo
from skerry.app.picture import PictureTab
from skerry.app.picture.photo import OpenedPhoto
from skerry.photo.blur import blur_photo

WIDE = noise((24, 2100, 3))  # too wide for the preview, and for the quick download
SMALL = noise((40, 60, 3))


class Tab:
    def __init__(self, monkeypatch):
        self.files, self.browser = [], FakeBrowser(monkeypatch)
        monkeypatch.setattr(browser, "download", self._download)
        monkeypatch.setattr(
            OpenedPhoto, "sample", lambda: OpenedPhoto("dusk", (4, 4), noise((4, 4, 3)), True)
        )
        monkeypatch.setattr("skerry.app.jobs.SECONDS_BETWEEN_PAUSES", 0)
        for name in "SHARP", "TRUE_PIXELS":
            monkeypatch.setattr(f"skerry.app.picture.preview.SECONDS_BEFORE_{name}", 0)
        self.build(self.browser.visit("mode=picture&preset=peak&size=16"))

    async def _download(self, name, data):
        self.files.append(data)

    def build(self, state):
        self.state, layout = state, PictureTab(state).__panel__()
        self.view, self.progress = layout.pictures
        self.question, self.mask_fold, self.mix_fold = layout.sidebar[0], *layout.sidebar[-2:]
        self.mask_fold.opened = True
        self.controls = self.view.on_stroke.args[0].__self__
        self.open, self.scene = self.controls._opener, self.controls._scene
        self.saving = self.controls._need_a_mask[-1]._on_click.__self__
        return self

    async def drop(self, name, pixels, answer=None):
        self.state.drop_handlers["picture"](name, png_of(pixels))
        assert self.question.visible == bool(answer)
        if answer:
            buttons = self.question.objects[0].objects[1].objects
            next(button for button in buttons if button.label == answer)._on_click()
        await self.settle()

    async def picture(self):
        """All that the tab shows, once it has caught up."""
        await self.settle()
        return self.view.caption, (await self.saved(self.download)).tobytes()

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
            tab = Tab(monkeypatch)
            await tab.open.photo("a.png", png_of(pixels))
            await test(tab)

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
    await tab.open.photo("b.png", png_of(noise((8, 8, 3))))
    await tab.settle()
    (file,) = tab.files
    assert np.array_equal(Image.open(io.BytesIO(file)), WIDE)
    assert tab.saving._status.text.startswith("a-blur.png was not saved at 2100×24. Saved")
    assert tab.progress.bars == []


@on_the_tab(SMALL)
async def test_undo_redo_and_a_reload_each_show_what_was_shown_at_that_step(tab):
    dice, seen = random.Random(3), [await tab.picture()]
    edits = [
        lambda: tab.stroke(dice.random()),
        lambda: tab.drop("m.png", noise((9, 9, 3), seed=len(seen)), "The mask"),
        lambda: tab.drop("b.png", noise((9, 9, 3), seed=len(seen)), "The second picture"),
        lambda: tab.drop("c.png", noise((30, 20 + len(seen), 3)), "The photo"),
        lambda: tab.controls._invert(),
        lambda: tab.open.remove_mask(),
        lambda: tab.open.remove_second(),
    ]
    for number in 0, 0, 4, 1, 0, 4, 0, 2, 3, 0, 5, 1, 6, 4:
        if waiting := edits[number]():
            await waiting
        tab.stroke(0.6, last="cancel")  # it turned out to be a pinch
        seen.append(await tab.picture())
    for by, steps in (-1, seen[-2::-1]), (1, seen[1:]):
        for expected in steps:
            undo(tab.state, by)
            assert await tab.picture() == expected
    for expected in reversed(seen):
        assert await tab.build(tab.browser.reload()).picture() == expected
        tab.browser.go(-1)
        await tab.settle()


@on_the_tab(SMALL)
async def test_a_stroke_straight_after_undo_is_not_lost(tab):
    tab.stroke(0.1)
    tab.stroke(0.7)
    expected = await tab.picture()
    undo(tab.state)
    tab.stroke(0.4)
    undo(tab.state)
    tab.stroke(0.7)
    assert await tab.picture() == expected


@on_the_tab(SMALL)
async def test_a_photo_that_the_browser_has_let_go_is_asked_for(tab):
    tab.stroke(0.2)
    await tab.settle()
    tab.browser.kept.clear()
    state = tab.build(tab.browser.reload()).state
    while state._jobs:
        await asyncio.sleep(0)
    assert state.notice.text == "This browser no longer has a.png; open it again."
    assert tab.scene.pictures.photo.is_sample and not any(state.files)


@on_the_tab(SMALL)
async def test_a_drop_with_mix_open_is_the_second_picture_and_the_mask_stays(tab):
    tab.stroke(0.2)
    tab.mask_fold.opened, tab.mix_fold.opened = False, True
    await tab.drop("b.png", SMALL[::-1])
    assert tab.view.caption == "a.png with b.png · 60×40 · 13 qubits a colour · masked"


@on_the_tab(SMALL)
async def test_brush_size_takes_a_percentage_and_forgets_its_error(tab):
    box = tab.controls._sliders["size"]
    box._handle_msg("80")
    assert tab.state.notice.text == "Brush size is '80%'; choose 1% to 50%"
    box._handle_msg("20")
    assert (box.text, tab.view.brush, tab.state.notice.text) == ("20%", 0.2, "")


@pytest.mark.slow
def test_the_command_for_a_large_photo_mixed_with_your_island_runs(monkeypatch, tmp_path):
    async def commands():
        tab = Tab(monkeypatch)
        await tab.open.photo("a.png", (tmp_path / "a.png").read_bytes())
        tab.mix_fold.opened = True
        tab.mix_fold.objects[0].objects[1].objects[1]._on_click()  # Use your island
        await tab.settle()
        return tab.saving._command_text().splitlines(), tab.scene.pictures.second.largest

    (tmp_path / "a.png").write_bytes(png_of(SMALL))
    lines, island = asyncio.run(commands())
    for line in lines:
        subprocess.run([sys.executable, "-m", *shlex.split(line)], cwd=tmp_path, check=True)
    assert np.array_equal(Image.open(tmp_path / "island.png").convert("RGB"), island)
    assert Image.open(tmp_path / "blurred.png").size == (60, 40)


@on_the_tab(noise((20, 30, 3)))
async def test_the_animation_runs_from_the_photo_to_the_second_picture(tab):
    second = noise((20, 30, 3), seed=1)
    await tab.open.second("b.png", png_of(second))
    tab.state.change(photo_angle=0)
    film = await tab.saved(tab.saving.animation)
    frames = [np.array(frame) for frame in ImageSequence.Iterator(film)]
    assert (len(frames), film.info["loop"]) == (24, 0)
    assert np.array_equal([frames[0], frames[-1]], [noise((20, 30, 3)), second])

    await tab.open.photo("c.png", png_of(noise((10, 10, 3))))
    assert "Fitted b.png from 30×20 to the photo's 10×10" in tab.state.notice.text
    assert tab.view.caption == "c.png with b.png · 10×10 · 9 qubits a colour"
