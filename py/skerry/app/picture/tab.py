"""A photo before and after its blur, beside the controls."""

import asyncio
from collections.abc import Iterator
from functools import partial
from math import pi
from pathlib import PurePath

import numpy as np
from panel.viewable import Viewable, Viewer

from skerry.app import browser
from skerry.app.jobs import pause
from skerry.app.kit import Button, FileButton, Group, Text, Workspace, control
from skerry.app.kit.pictures import packed
from skerry.app.picture.comparison import Comparison
from skerry.app.picture.photo import MAX_SIDE, Photo
from skerry.app.reopening import carries_link, reopen
from skerry.app.state import State
from skerry.export import png, safe_name
from skerry.export.files import in_command
from skerry.photo.blur import Pixels, blur_by_channel
from skerry.photo.headers import is_common_picture
from skerry.photo.shrinking import shrink
from skerry.portable.encoding import register_bits
from skerry.recipe import SETTINGS, Recipe

QUICK_SIDE = 2048  # a larger photo is offered at half size too, for a quarter of the memory
# The longer side of each preview in turn: the first keeps up with a slider, the last is sharp.
PREVIEW_SIDES = (256, 512, 1024)
NOTES_KEPT = 4
SECONDS_BEFORE_SHARP = 0.2


class PictureTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._previewed_settings: tuple[float, str, float] | None = None
        self._comparison = Comparison()
        self._quick = Button("", partial(self._save, QUICK_SIDE), icon="download", kind="primary")
        self._full = Button("", partial(self._save, MAX_SIDE), icon="download")
        self._progress = Text(kind="status")
        self._notes: dict[object, str] = {}  # one for each recent download
        self._download_lock = asyncio.Lock()  # two large blurs at once could use up the memory
        self._command = Text(kind="code")
        self._command_hint = Group(Text("For the full size, use the command:"), self._command)
        open_photo = state.drop_handlers["picture"] = state.action(self._open, "open photo")
        controls = [
            Text(
                "Each colour of the picture becomes a quantum state. Turning its qubits makes "
                "pixels interfere with their mirror images.",
                manual="picture",
            ),
            FileButton("Open a photo", open_photo, accept="image/*"),
            Text("Or drop one here. Your photo never leaves this device, and is not in the link."),
            Group(
                control(state, "photo_angle", end=pi / 2),
                control(state, "photo_scale", step=0.05),
                control(state, "photo_axis", {"x": "X: echoes", "y": "Y: weave"}),
                title="Blur",
            ),
            Group(self._quick, self._full, self._progress, self._command_hint, title="Save as PNG"),
        ]
        self._layout = Workspace(self._comparison, controls)
        self._show_photo(Photo.sample())
        state.on_recipe("picture", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    async def _open(self, name: str, data: bytes) -> None:
        if not is_common_picture(data) and carries_link(data):
            reopen(self._state, name, data)
            return
        self._show_photo(await Photo.opened(name, data))
        if self._photo.is_animated:
            self._state.tell(f"{name} is animated; only its first frame is used.")
        elif self._state.notice.is_error:
            self._state.dismiss()

    def _show_photo(self, photo: Photo) -> None:
        self._photo, self._previewed_settings = photo, None
        sharpest = shrink(photo.largest, PREVIEW_SIDES[-1])
        self._previews = {photo.halvings(side): shrink(sharpest, side) for side in PREVIEW_SIDES}
        quick, full = photo.size_within(QUICK_SIDE), photo.size_within(MAX_SIDE)
        self._quick.label = f"Download {_size_text(quick)}"
        self._full.param.update(
            label=f"Download {_size_text(full)} (slower)", visible=full != quick
        )
        self._command_hint.visible = full != photo.size
        name = "A skerry archipelago at dusk" if photo.is_sample else photo.name
        qubits = sum(register_bits(full))
        self._comparison.param.update(
            before=_packed(sharpest),
            after=[],
            caption=f"{name} · {_size_text(photo.size)} · {qubits} qubits a colour",
        )
        self._update(self._state.recipe)

    def _update(self, recipe: Recipe) -> None:
        if self._previewed_settings != _settings(recipe):
            self._previewed_settings = _settings(recipe)
            self._command.text = _command_for(self._photo.name, recipe)
            self._state.run(self._preview, *self._previewed_settings, name="blur preview")

    async def _preview(self, angle: float, axis: str, scale: float) -> None:
        await pause()
        for stage, (halvings, pixels) in enumerate(self._previews.items()):
            steps = blur_by_channel(pixels, angle, axis, scale, halvings)
            if stage:
                await pause(SECONDS_BEFORE_SHARP)
                blurred = await _with_pauses(steps)
            else:  # never interrupted, or a moving slider would show nothing
                *_, blurred = steps
            self._comparison.after = _packed(blurred)

    def _save(self, longest: int) -> None:
        self._state.run(self._download, self._photo, self._state.recipe, longest)

    async def _download(self, photo: Photo, recipe: Recipe, longest: int) -> None:
        job, size = object(), _size_text(photo.size_within(longest))
        name = f"{safe_name(PurePath(photo.name).stem)}-blur.png"
        self._note(job, f"Blurring {size}…")
        outcome = f"{name} was not saved at {size}."
        try:
            async with self._download_lock:
                await pause()
                pixels, halvings = photo.pixels(longest), photo.halvings(longest)
                blurred = await _with_pauses(blur_by_channel(pixels, *_settings(recipe), halvings))
                browser.download(name, png.encode(blurred, recipe.to_link()))
            outcome = f"Saved {name} at {size}."
        finally:
            self._note(job, outcome)

    def _note(self, job: object, text: str) -> None:
        self._notes = dict([*(self._notes | {job: text}).items()][-NOTES_KEPT:])
        self._progress.text = " ".join(self._notes.values())


async def _with_pauses(steps: Iterator[Pixels]) -> Pixels:
    for so_far in steps:
        result = so_far
        await pause()
    return result


def _command_for(name: str, recipe: Recipe) -> str:
    angle = SETTINGS["photo_angle"].written(recipe.photo_angle)
    options = f"--angle {angle} --axis {recipe.photo_axis} --scale {recipe.photo_scale:g}"
    return f"skerry blur {in_command(name)} -o blurred.png {options}"


def _settings(recipe: Recipe) -> tuple[float, str, float]:
    return recipe.photo_angle, recipe.photo_axis, recipe.photo_scale


def _packed(pixels: Pixels) -> list[object]:
    return packed(np.asarray(pixels, np.uint8))


def _size_text(size: tuple[int, int]) -> str:
    return f"{size[0]}×{size[1]}"
