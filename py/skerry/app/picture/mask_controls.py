"""Painting the mask on the photo, or opening one."""

from collections import deque
from functools import partial
from typing import Any

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, Choice, FileButton, Fold, Group, Row, Slider, Text
from skerry.app.picture.opening import Opener
from skerry.app.picture.preview import Preview
from skerry.app.picture.saving import Saving
from skerry.app.picture.scene import SHARPEST, Scene
from skerry.app.state import State
from skerry.photo.painting import BLUR, KEEP, Mask, Point, Stroke
from skerry.photo.pixels import size_of
from skerry.settings.setting import Setting

UNDO_DEPTH = 30
TOOLS = {KEEP: "Keep", BLUR: "Blur", None: "Off"}
HINTS = {
    KEEP: "Paint on the picture where the photo should stay as it is.",
    BLUR: "Paint on the picture where it should blur. On a clear mask, the rest stays as it is.",
    None: "The mask still applies. Drag on the picture to compare.",
}
BRUSH = {
    "size": Setting("Brush size", "Its share of the view.", "number", bounds=(0.01, 0.5)),
    "strength": Setting("Strength", "Below 1, the two blend.", "number", bounds=(0.05, 1)),
}


class MaskControls(Viewer):
    """The brush is in hand only while its `fold` is open."""

    def __init__(
        self,
        state: State,
        scene: Scene,
        preview: Preview,
        opener: Opener,
        saving: Saving,
        fold: Fold,
    ) -> None:
        super().__init__()
        self._scene, self._preview, self._fold = scene, preview, fold
        self._level: int | None = KEEP
        self._brush = {"size": 0.12, "strength": 1.0}
        self._is_tinted = False
        self._stroke: Stroke | None = None
        self._earlier: deque[Mask | None] = deque(maxlen=UNDO_DEPTH)
        self._is_new_step = True  # a change of the mask is one that Undo should take back

        self._hint = Text()
        self._tools = Choice("Brush", TOOLS, self._pick_tool)
        self._tint = Choice("Kept parts", {False: "Plain", True: "Tinted"}, self._pick_tint)
        self._sliders = {
            name: Slider(
                setting.label,
                state.action(partial(self._set_brush, name)),
                help=setting.help,
                start=setting.bounds[0],
                end=setting.bounds[1],
            )
            for name, setting in BRUSH.items()
        }
        self._undo_button = Button("Undo", self._undo, icon="undo")
        self._need_a_mask = [
            Button("Invert", self._invert),
            Button("Clear", self._clear),
            Button("Save mask", saving.mask, icon="download"),
        ]
        invert, clear, save = self._need_a_mask
        choose = FileButton("Open a mask", state.action(opener.mask, "mask"), accept="image/*")
        self._layout = Group(
            Row(self._tools, self._tint),
            self._hint,
            *self._sliders.values(),
            Row(self._undo_button, invert, clear),
            Row(choose, save),
        )
        preview.comparison.on_stroke = state.action(self._paint)
        scene.param.watch(self._remember, ["pictures", "mask"])
        fold.param.watch(lambda _: self._update(), "opened")
        self._update()

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self) -> None:
        is_open = self._fold.opened
        is_painting = is_open and self._level is not None
        self._preview.comparison.brush = self._brush["size"] if is_painting else 0
        if self._preview.tints_mask != (is_open and self._is_tinted):
            self._preview.tints_mask = is_open and self._is_tinted
            self._preview.redraw()
        self._hint.text = HINTS[self._level]
        self._tools.show(self._level)
        self._tint.show(self._is_tinted)
        for name, slider in self._sliders.items():
            slider.show(self._brush[name], f"{self._brush[name]:.0%}")
        self._undo_button.disabled = not self._earlier
        for button in self._need_a_mask:
            button.disabled = self._scene.mask is None

    def _pick_tool(self, level: int | None) -> None:
        self._level = level
        self._update()

    def _pick_tint(self, is_tinted: bool) -> None:
        self._is_tinted = is_tinted
        self._update()

    def _set_brush(self, name: str, value: float | str, live: bool) -> None:
        if isinstance(value, str):
            value = BRUSH[name].checked(BRUSH[name].label, value)
        self._brush[name] = round(float(value), 2)
        self._update()

    def _remember(self, *events: Any) -> None:
        changes = {event.name: event for event in events}
        if (new := changes.get("pictures")) and new.old.photo is not new.new.photo:
            self._stroke = None
            self._earlier.clear()
        elif "mask" in changes and self._is_new_step:
            self._earlier.append(changes["mask"].old)
        else:
            return
        self._update()

    def _amend(self, mask: Mask | None) -> None:
        """Change the mask without adding a step."""
        self._is_new_step = False
        self._scene.mask = mask
        self._is_new_step = True

    def _undo(self) -> None:
        self._stroke = None
        if self._earlier:
            self._amend(self._earlier.pop())
            self._update()

    def _invert(self) -> None:
        self._scene.mask = self._scene.mask and self._scene.mask.inverted()

    def _clear(self) -> None:
        self._scene.mask = None

    def _paint(self, phase: str, *points: list[float]) -> None:
        path = [Point(*point) for point in points]
        if phase == "start" and self._level is not None:
            size = size_of(self._scene.pictures.copies[SHARPEST])
            mask = self._scene.mask or Mask.flat(size, KEEP if self._level == BLUR else BLUR)
            self._stroke = Stroke(mask, self._level, self._brush["strength"])
            self._scene.mask = self._stroke.extend(path)
        elif phase == "move" and self._stroke and self._stroke.mask is self._scene.mask:
            self._amend(self._stroke.extend(path))
        elif phase == "undo" or (phase == "cancel" and self._stroke):
            self._undo()
        else:
            self._stroke = None
