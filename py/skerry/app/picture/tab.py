"""A photo before and after its blur, beside the controls."""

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
from skerry.app.picture.source import Source, fitted
from skerry.app.state import State
from skerry.export import png, safe_name
from skerry.photo.blur import Pixels, blur_by_channel, blur_photo
from skerry.photo.shrinking import halvings, shrunken_angle
from skerry.recipe import Recipe
from skerry.terrain.encoding import register_bits

# A photo between these sides can be downloaded at either: the larger needs four times the memory.
QUICK_SIDE, MAX_SIDE = 2048, 4096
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
        open_photo = state.drop_handlers["picture"] = state.action(self._open, "open photo")
        controls = [
            Text(
                "Each colour of the picture becomes a quantum state. Turning its qubits makes "
                "pixels interfere with their mirror images.",
                manual="picture",
            ),
            FileButton("Open a photo", open_photo, accept="image/jpeg,image/png,image/webp"),
            Text("Or drop one here. Your photo never leaves this device, and is not in the link."),
            Group(
                control(state, "photo_angle", end=pi / 2),
                control(state, "photo_scale", step=0.05),
                control(state, "photo_axis", {"x": "X: echoes", "y": "Y: weave"}),
                title="Blur",
            ),
            Group(self._quick, self._full, self._progress, title="Save as PNG"),
        ]
        self._layout = Workspace(self._view, controls)
        self._use(Source.sample())
        state.on_recipe("picture", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    async def _open(self, name: str, data: bytes) -> None:
        self._use(await Source.opened(name, data))
        if self._state.notice.is_error:
            self._state.dismiss()

    def _use(self, source: Source) -> None:
        self._source, self._shown = source, None
        quick, full = fitted(source.size, QUICK_SIDE), fitted(source.size, MAX_SIDE)
        self._quick.label = f"Download {_written(quick)}"
        self._full.param.update(label=f"Download {_written(full)} (slower)", visible=full != quick)
        self._progress.text = (
            "" if full == source.size else "For the full size, use the skerry blur command."
        )
        name = source.name if source.file else "A skerry archipelago at dusk"
        qubits = sum(register_bits(source.size))
        *_, sharpest = source.previews.values()
        self._view.param.update(
            before=_packed(sharpest),
            after=[],
            caption=f"{name} · {_written(source.size)} · {qubits} qubits a colour",
        )
        self._update(self._state.recipe)

    def _update(self, recipe: Recipe) -> None:
        if self._shown != _settings(recipe):
            self._shown = _settings(recipe)
            self._state.run(self._preview, *self._shown, name="blur preview")

    async def _preview(self, angle: float, axis: str, scale: float) -> None:
        await pause()
        for stage, (halved, pixels) in enumerate(self._source.previews.items()):
            turn = shrunken_angle(angle, scale, halved)
            if stage:
                await pause(WAIT_TO_SHARPEN)
                blurred = await _blur_with_pauses(pixels, turn, axis, scale)
            else:  # never interrupted, or a moving slider would show nothing
                blurred = blur_photo(pixels, turn, axis, scale)
            self._view.after = _packed(blurred)

    def _save(self, longest: int) -> None:
        self._state.run(self._download, self._source, self._state.recipe, longest, name="blur")

    async def _download(self, source: Source, recipe: Recipe, longest: int) -> None:
        try:
            self._progress.text = f"Blurring {_written(fitted(source.size, longest))}…"
            await pause()
            angle, axis, scale = _settings(recipe)
            turn = shrunken_angle(angle, scale, halvings(max(source.size), longest))
            blurred = await _blur_with_pauses(await source.pixels(longest), turn, axis, scale)
            name = f"{safe_name(PurePath(source.name).stem)}-blur.png"
            browser.download(name, png.encode(blurred, recipe.to_link()))
        finally:
            self._progress.text = ""
        self._progress.text = f"Saved {name}."


async def _blur_with_pauses(pixels: Pixels, angle: float, axis: str, scale: float) -> Pixels:
    for so_far in blur_by_channel(pixels, angle, axis, scale):
        pixels = so_far
        await pause()
    return pixels


def _settings(recipe: Recipe) -> tuple[float, str, float]:
    return recipe.photo_angle, recipe.photo_axis, recipe.photo_scale


def _packed(pixels: Pixels) -> list[object]:
    return packed(np.asarray(pixels, np.uint8))


def _written(size: tuple[int, int]) -> str:
    return f"{size[0]}×{size[1]}"
