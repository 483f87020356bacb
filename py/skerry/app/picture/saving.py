"""The Picture tab's downloads. Each is made from what was on the screen when it was asked for."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import PurePath

from panel.viewable import Viewable, Viewer

from skerry.app import browser
from skerry.app.downloads import is_refused
from skerry.app.jobs import pause, work_through
from skerry.app.kit import Button, Group, Progress, Text
from skerry.app.picture.photo import MAX_SIDE
from skerry.app.picture.scene import PhotoSet
from skerry.app.state import State
from skerry.files import png
from skerry.files.names import in_command, safe_name
from skerry.photo.animation import ANIMATION_SIDE, DEFAULT_FRAMES, durations, sweep
from skerry.photo.blur import Effect
from skerry.photo.pixels import Pixels, size_text
from skerry.pieces import Pieces, between
from skerry.recipe import SETTINGS

QUICK_SIDE = 2048  # a larger photo is offered at half size too, for a quarter of the memory
NOTES_KEPT = 4
BLUR_SHARE = 0.8  # of a download's time

Make = Callable[[Callable[[float], None]], Awaitable[bytes]]  # given what moves its progress bar


class Saving(Viewer):
    def __init__(self, state: State, scene: PhotoSet, progress: Progress) -> None:
        super().__init__()
        self._state, self._scene, self._progress = state, scene, progress
        self._quick = Button("", partial(self._still, QUICK_SIDE), icon="download", kind="primary")
        self._full = Button("", partial(self._still, MAX_SIDE), icon="download")
        self._status = Text(kind="status")
        self._notes: dict[object, str] = {}  # one for each recent download
        self._command = Text(kind="code")
        self._how = Text()
        self._hint = Group(self._how, self._command)
        self._layout = Group(self._quick, self._full, self._status, self._hint, title="Save as PNG")
        scene.param.watch(lambda *_: self._update(), ["pictures", "mask"])
        state.on_recipe("picture", lambda _: self._update())

    def __panel__(self) -> Viewable:
        return self._layout

    def animation(self) -> None:
        """Download the whole mix, from the photo to the second picture, as an animated PNG."""
        pictures, mask, recipe = self._scene.pictures, self._scene.mask, self._state.recipe
        effect = pictures.effect_in(recipe)

        def frame(effect: Effect) -> Pieces[Pixels]:
            blurred = yield from between(0, 0.9, pictures.blurred(effect, ANIMATION_SIDE))
            return (yield from between(0.9, 1, pictures.masked(blurred, mask, ANIMATION_SIDE)))

        effects = sweep(effect._replace(mix=0), effect._replace(mix=1), DEFAULT_FRAMES)
        frames = [frame(each) for each in effects]
        file = png.encode_animation(frames, durations(len(frames)), recipe.to_link())
        self._start("mix", ANIMATION_SIDE, partial(work_through, file))

    def mask(self) -> None:
        def file(pixels: Pieces[Pixels]) -> Pieces[bytes]:
            mask = yield from between(0, 0.5, pixels)
            return (yield from between(0.5, 1, png.encode_in_pieces(mask)))

        if self._scene.mask:
            pixels = self._scene.pictures.mask_pixels(self._scene.mask, MAX_SIDE)
            self._start("mask", MAX_SIDE, partial(work_through, file(pixels)))

    def _still(self, longest: int) -> None:
        pictures, mask, recipe = self._scene.pictures, self._scene.mask, self._state.recipe

        def file(blurred: Pixels) -> Pieces[bytes]:
            masked = pictures.masked(blurred, mask, longest)
            pixels = yield from between(BLUR_SHARE, 0.85, masked)
            encoded = png.encode_in_pieces(pixels, recipe.to_link(), strategy=png.FOR_PHOTOS)
            return (yield from between(0.85, 1, encoded))

        async def make(move: Callable[[float], None]) -> bytes:
            blurred = await self._scene.large_blur(
                pictures, pictures.effect_in(recipe), longest, lambda done: move(BLUR_SHARE * done)
            )
            return await work_through(file(blurred), move)

        self._start("blur", longest, make)

    def _start(self, role: str, longest: int, make: Make) -> None:
        if is_refused(self._state):
            return
        size = size_text(self._scene.pictures.photo.size_within(longest))
        self._state.run(self._download, self._file_name(role), size, make)

    def _file_name(self, role: str) -> str:
        return f"{safe_name(PurePath(self._scene.pictures.photo.name).stem)}-{role}.png"

    async def _download(self, name: str, size: str, make: Make) -> None:
        job, outcome = object(), f"{name} was not saved at {size}."
        self._note(job, f"Making {name} at {size}…")
        try:
            with self._progress.bar(f"Making {name} at {size}") as move:
                await pause()
                await browser.download(name, await make(move))
            outcome = f"Saved {name} at {size}."
        finally:
            self._note(job, outcome)

    def _note(self, job: object, text: str) -> None:
        self._notes = dict([*(self._notes | {job: text}).items()][-NOTES_KEPT:])
        self._status.text = " ".join(self._notes.values())

    def _update(self) -> None:
        photo = self._scene.pictures.photo
        quick, full = photo.size_within(QUICK_SIDE), photo.size_within(MAX_SIDE)
        self._quick.label = f"Download {size_text(quick)}"
        self._full.param.update(label=f"Download {size_text(full)} (slower)", visible=full != quick)
        self._hint.visible = full != photo.size
        if self._hint.visible:
            first = "save the mask and " if self._scene.mask else ""
            self._how.text = f"For the full size, {first}run this in the photo's folder:"
            self._command.text = self._command_text()

    def _command_text(self) -> str:
        recipe, pictures = self._state.recipe, self._scene.pictures
        angle = SETTINGS["photo_angle"].written(recipe.photo_angle)
        words = f"skerry blur {in_command(pictures.photo.name)} -o blurred.png --angle {angle}"
        words += f" --axis {recipe.photo_axis} --scale {recipe.photo_scale:g}"
        if pictures.second:
            words += f" --with {in_command(pictures.second.name)} --mix {recipe.photo_mix:g}"
        if self._scene.mask:
            words += f" --mask {in_command(self._file_name('mask'))}"
        second = self._state.files.second
        return f"{second.command}\n{words}" if second and second.command else words
