"""Keeps the comparison up to date: a quick blur, a sharp one, and true pixels when zoomed in."""

import asyncio
from collections.abc import Callable
from typing import Any

import numpy as np

from skerry.app.jobs import pause, work_through
from skerry.app.kit import Progress, theme
from skerry.app.kit.pictures import packed
from skerry.app.picture.comparison import Comparison
from skerry.app.picture.photo import MAX_SIDE
from skerry.app.picture.scene import PREVIEW_SIDES, SHARPEST, PhotoSet, Pictures
from skerry.app.state import State
from skerry.errors import counted
from skerry.photo.blur import Effect
from skerry.photo.fitting import Crop
from skerry.photo.masking import blend
from skerry.photo.pixels import Pixels, size_of, size_text
from skerry.pieces import finish
from skerry.portable.encoding import register_bits

SECONDS_BEFORE_SHARP = 0.2
SECONDS_BEFORE_TRUE_PIXELS = 0.5


class PhotoPreview:
    def __init__(self, state: State, scene: PhotoSet, progress: Progress) -> None:
        self.comparison = Comparison()
        self.first_side = PREVIEW_SIDES[0]
        self.tints_mask = False
        self._state, self._scene, self._progress = state, scene, progress
        self._wanted: tuple[Pictures, Effect] | None = None
        self._newest: tuple[int, Pixels] | None = None  # a preview's side, and its unmasked blur
        self._is_drawn = asyncio.Event()
        self._waiting: dict[Callable[[], None], None] = {}  # an ordered set
        scene.param.watch(lambda event: self._show_pictures(event.old), "pictures")
        scene.param.watch(lambda _: self.redraw(), "mask")
        self.comparison.param.watch(self._follow_window, "window")
        self._show_pictures(None)
        state.on_recipe("picture", lambda _: self._start_blur())

    def redraw(self) -> None:
        """Show the blur that there is under a new mask."""
        self._draw_soon(self._show_caption, self._draw_whole, self._draw_details)

    def _draw_soon(self, *steps: Callable[[], None]) -> None:
        """A newer request joins the waiting one. A restart would show nothing in a quick drag."""
        if not self._waiting:
            self._state.run(self._draw_waiting)
        self._waiting.update(dict.fromkeys(steps))

    async def _draw_waiting(self) -> None:
        await pause()
        steps, self._waiting = self._waiting, {}
        for step in steps:
            step()

    async def drawn(self) -> None:
        """Wait for the first picture of the newest settings."""
        await self._is_drawn.wait()

    def _show_pictures(self, old: Pictures | None) -> None:
        pictures = self._scene.pictures
        if not old or old.photo is not pictures.photo:
            self._newest = None
            self.comparison.zoom_out()
            self.comparison.param.update(
                before=_packed(pictures.copies[SHARPEST]),
                pixel_size=list(pictures.size),
                after=[],
                before_detail=[],
            )
        self._show_caption()
        self._start_blur()

    def _show_caption(self) -> None:
        photo, second = self._scene.pictures.photo, self._scene.pictures.second
        name = "A skerry archipelago at dusk" if photo.is_sample else photo.name
        qubits = sum(register_bits(self._scene.pictures.size)) + bool(second)
        parts = [name + (f" with {second.name}" if second else ""), size_text(photo.size)]
        parts += [f"{counted(qubits, 'qubit')} a colour", *(["masked"] if self._scene.mask else [])]
        self.comparison.caption = " · ".join(parts)

    def _start_blur(self) -> None:
        wanted = self._scene.pictures, self._scene.pictures.effect_in(self._state.recipe)
        if self._wanted != wanted:
            self._wanted = wanted
            self._is_drawn.clear()
            self.comparison.after_detail = []
            self._state.run(self._blur_previews, *wanted, name="blur preview")
            self._start_true_pixels()

    async def _blur_previews(self, pictures: Pictures, effect: Effect) -> None:
        await pause()
        self._is_drawn.set()  # nothing else runs until it is, or until the blur has failed
        # A small photo is its own preview at several sides.
        sides = {pictures.photo.halvings(side): side for side in PREVIEW_SIDES}.values()
        for stage, side in enumerate(side for side in sides if side >= self.first_side):
            pieces = pictures.blurred(effect, side)
            if stage:
                await pause(SECONDS_BEFORE_SHARP)
            # The first is never interrupted, or a moving slider would show nothing.
            self._newest = side, await work_through(pieces) if stage else finish(pieces)
            self._draw_whole()

    def _follow_window(self, event: Any) -> None:
        if not (event.old and event.new):  # a pan leaves the blur running
            self._start_true_pixels()
        self._draw_soon(self._draw_details)

    def _start_true_pixels(self) -> None:
        self._state.run(self._blur_true_pixels, name="true pixels")

    async def _blur_true_pixels(self) -> None:
        if not (self._wanted and self._window()):
            return
        if self._scene.known_blur(*self._wanted, MAX_SIDE) is None:
            await pause(SECONDS_BEFORE_TRUE_PIXELS)
            while self._state.live:
                await pause(SECONDS_BEFORE_TRUE_PIXELS)
            with self._progress.bar("Blurring every pixel", self.comparison.zoom_out) as move:
                await self._scene.large_blur(*self._wanted, MAX_SIDE, move)
        self._draw_details()

    def _window(self) -> Crop | None:
        """The part in view, if its true pixels are finer than the preview's."""
        pictures, window = self._scene.pictures, self.comparison.window
        if not (window and pictures.photo.halvings(SHARPEST)):
            return None
        box = Crop(*window)
        # It may have been sent just before the photo changed.
        return box if box.right <= pictures.size[0] and box.bottom <= pictures.size[1] else None

    def _draw_whole(self) -> None:
        if self._newest:
            (side, blurred), pictures, mask = self._newest, self._scene.pictures, self._scene.mask
            shares = finish(pictures.mask_pixels(mask, side)) if mask else None
            self.comparison.after = self._masked(pictures.copies[side], blurred, shares)

    def _draw_details(self) -> None:
        if not (self._wanted and (box := self._window())):
            self.comparison.param.update(before_detail=[], after_detail=[])
            return
        pictures, mask = self._scene.pictures, self._scene.mask
        area = slice(box.top, box.bottom), slice(box.left, box.right)
        photo = pictures.photo.largest[area]
        if self.comparison.before_detail[:1] != [list(box)]:
            self.comparison.before_detail = [list(box), _packed(photo)]
        if (blurred := self._scene.known_blur(*self._wanted, MAX_SIDE)) is not None:
            shares = finish(mask.within(box, pictures.size, size_of(photo))) if mask else None
            self.comparison.after_detail = [list(box), self._masked(photo, blurred[area], shares)]
        elif self.comparison.after_detail:  # a download at another size has taken its place
            self.comparison.after_detail = []
            self._start_true_pixels()

    def _masked(self, photo: Pixels, blurred: Pixels, shares: Pixels | None) -> list[object]:
        if shares is None:
            return _packed(blurred)
        if self.tints_mask:
            tint = np.append(theme.rgb(theme.SECOND_ACCENT), 255)[: photo.shape[2]] // 2
            photo = photo // 2 + np.tile(tint.astype(np.uint8), (photo.shape[1], 1))
        return _packed(finish(blend(photo, blurred, shares)))


def _packed(pixels: Pixels) -> list[object]:
    return packed(np.asarray(pixels, np.uint8))
