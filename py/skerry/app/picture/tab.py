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
from skerry.app.picture.source import MAX_SIDE, Source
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
WAIT_TO_SHARPEN = 0.2  # seconds without a change


class PictureTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._shown: tuple[float, str, float] | None = None
        self._view = Comparison()
        self._quick = Button("", partial(self._save, QUICK_SIDE), icon="download", kind="primary")
        self._full = Button("", partial(self._save, MAX_SIDE), icon="download")
        self._progress = Text(kind="status")
        self._notes: dict[object, str] = {}  # one for each recent download
        self._one_at_a_time = asyncio.Lock()  # two large blurs at once could use up the memory
        self._command = Text(kind="code")
        self._for_more = Group(Text("For the full size, use the command:"), self._command)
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
            Group(self._quick, self._full, self._progress, self._for_more, title="Save as PNG"),
        ]
        self._layout = Workspace(self._view, controls)
        self._use(Source.sample())
        state.on_recipe("picture", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    async def _open(self, name: str, data: bytes) -> None:
        if not is_common_picture(data) and carries_link(data):
            reopen(self._state, name, data)
            return
        self._use(await Source.opened(name, data))
        if self._source.is_animated:
            self._state.tell(f"{name} is animated; only its first frame is used.")
        elif self._state.notice.is_error:
            self._state.dismiss()

    def _use(self, source: Source) -> None:
        self._source, self._shown = source, None
        sharpest = shrink(source.largest, PREVIEW_SIDES[-1])
        self._previews = {source.halvings(side): shrink(sharpest, side) for side in PREVIEW_SIDES}
        quick, full = source.size_within(QUICK_SIDE), source.size_within(MAX_SIDE)
        self._quick.label = f"Download {_written(quick)}"
        self._full.param.update(label=f"Download {_written(full)} (slower)", visible=full != quick)
        self._for_more.visible = full != source.size
        name = "A skerry archipelago at dusk" if source.is_sample else source.name
        qubits = sum(register_bits(full))
        self._view.param.update(
            before=_packed(sharpest),
            after=[],
            caption=f"{name} · {_written(source.size)} · {qubits} qubits a colour",
        )
        self._update(self._state.recipe)

    def _update(self, recipe: Recipe) -> None:
        if self._shown != _settings(recipe):
            self._shown = _settings(recipe)
            self._command.text = _command_for(self._source.name, recipe)
            self._state.run(self._preview, *self._shown, name="blur preview")

    async def _preview(self, angle: float, axis: str, scale: float) -> None:
        await pause()
        for stage, (halvings, pixels) in enumerate(self._previews.items()):
            steps = blur_by_channel(pixels, angle, axis, scale, halvings)
            if stage:
                await pause(WAIT_TO_SHARPEN)
                blurred = await _with_pauses(steps)
            else:  # never interrupted, or a moving slider would show nothing
                *_, blurred = steps
            self._view.after = _packed(blurred)

    def _save(self, longest: int) -> None:
        self._state.run(self._download, self._source, self._state.recipe, longest)

    async def _download(self, source: Source, recipe: Recipe, longest: int) -> None:
        job, size = object(), _written(source.size_within(longest))
        name = f"{safe_name(PurePath(source.name).stem)}-blur.png"
        self._note(job, f"Blurring {size}…")
        outcome = f"{name} was not saved at {size}."
        try:
            async with self._one_at_a_time:
                await pause()
                pixels, halvings = await source.pixels(longest), source.halvings(longest)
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


def _written(size: tuple[int, int]) -> str:
    return f"{size[0]}×{size[1]}"
