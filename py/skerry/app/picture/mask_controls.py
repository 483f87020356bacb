"""Painting the mask on the photo, or opening one."""

from functools import partial

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, Choice, FileButton, Fold, Group, Row, Slider, Text
from skerry.app.picture.opening import Opener
from skerry.app.picture.preview import PhotoPreview
from skerry.app.picture.saving import Saving
from skerry.app.picture.scene import SHARPEST, PhotoSet
from skerry.app.state import State
from skerry.app.undo import undo_buttons
from skerry.errors import SettingError
from skerry.photo.painting import BLUR, KEEP, Mask, MaskStroke, Point
from skerry.photo.pixels import size_of
from skerry.settings.setting import Setting

TOOLS = {KEEP: "Keep", BLUR: "Blur", None: "Off"}
HINTS = {
    KEEP: "Paint on the picture where the photo should stay as it is.",
    BLUR: "Paint on the picture where it should blur. On a clear mask, the rest stays as it is.",
    None: "The mask still applies. Drag on the picture to compare.",
}
BRUSH = {
    "size": Setting("Brush size", "Its share of the view.", "number", bounds=(0.01, 0.5)),
    "strength": Setting("Strength", "Below 100%, the two blend.", "number", bounds=(0.05, 1)),
}


class MaskControls(Viewer):
    """The brush is in hand only while its `fold` is open."""

    def __init__(
        self,
        state: State,
        scene: PhotoSet,
        preview: PhotoPreview,
        opener: Opener,
        saving: Saving,
        fold: Fold,
    ) -> None:
        super().__init__()
        self._scene, self._preview, self._opener, self._fold = scene, preview, opener, fold
        self._level: int | None = KEEP
        self._brush = {"size": 0.12, "strength": 1.0}
        self._is_tinted = False
        self._stroke: MaskStroke | None = None
        self._before_stroke: Mask | None = None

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
        self._need_a_mask = [
            Button("Invert", self._invert, makes_step=True),
            Button("Clear", opener.remove_mask, makes_step=True),
            Button("Save mask", saving.mask, icon="download"),
        ]
        invert, clear, save = self._need_a_mask
        choose = FileButton("Open a mask", state.action(opener.mask, "mask"), accept="image/*")
        self._layout = Group(
            Row(self._tools, self._tint),
            self._hint,
            *self._sliders.values(),
            Row(*undo_buttons(state, "picture"), invert, clear),
            Row(choose, save),
        )
        preview.comparison.on_stroke = state.action(self._paint)
        scene.param.watch(lambda _: self._update(), "mask")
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
        for button in self._need_a_mask:
            button.disabled = self._scene.mask is None

    def _pick_tool(self, level: int | None) -> None:
        self._level = level
        self._update()

    def _pick_tint(self, is_tinted: bool) -> None:
        self._is_tinted = is_tinted
        self._update()

    def _set_brush(self, name: str, value: float | str, live: bool) -> None:
        setting = BRUSH[name]
        try:
            value = setting.checked(setting.label, value) if isinstance(value, str) else value
        except SettingError:
            least, most = setting.bounds
            raise SettingError(setting.label, value, f"choose {least:.0%} to {most:.0%}") from None
        self._brush[name] = round(float(value), 2)
        self._update()

    def _invert(self) -> None:
        if self._scene.mask and self._opener.is_up_to_date:
            self._opener.keep_paint(self._scene.mask.inverted())

    def _paint(self, phase: str, *points: list[float]) -> None:
        scene, stroke, path = self._scene, self._stroke, [Point(*point) for point in points]
        if phase == "start" and self._level is not None and self._opener.is_up_to_date:
            size = size_of(scene.pictures.copies[SHARPEST])
            mask = scene.mask or Mask.flat(size, KEEP if self._level == BLUR else BLUR)
            self._stroke = MaskStroke(mask, self._level, self._brush["strength"])
            self._before_stroke, scene.mask = scene.mask, self._stroke.extend(path)
        elif not stroke or stroke.mask is not scene.mask:  # Undo or a new photo has overtaken it
            self._stroke = None
        elif phase == "move":
            scene.mask = stroke.extend(path)
        elif phase == "end":
            self._stroke = None
            self._opener.keep_paint(stroke.mask)
        else:
            self._stroke, scene.mask = None, self._before_stroke
