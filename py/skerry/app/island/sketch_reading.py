"""How a picture that became paint was read: a small picture of its land, and a sentence."""

from typing import TYPE_CHECKING

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Group, Picture, Row, Text
from skerry.app.state import State
from skerry.generators import settings_read
from skerry.recipe import Recipe
from skerry.settings import paint

if TYPE_CHECKING:
    from skerry.photo.sketch import Sketch


class SketchReading(Viewer):
    """It shows for as long as the paint holds that picture, and again after Undo or Redo."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._readings: dict[str, tuple[str, Sketch]] = {}  # by the picture in the paint
        self._shown: tuple[str, Sketch] | None = None
        self._preview = Picture("The picture, with what was read as sea in blue.")
        self._note = Text(kind="status")
        self._layout = Group(
            Row(self._preview, self._note, even=True), kind="callout", visible=False, reveal=True
        )
        state.on_recipe("island", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def show(self, name: str, sketch: "Sketch") -> None:  # type: ignore[override]
        self._readings[paint.read(sketch.paint).picture] = name, sketch
        self._update(self._state.recipe)

    def _update(self, recipe: Recipe) -> None:
        is_painted = self._readings and "paint" in settings_read(recipe)
        reading = self._readings.get(paint.read(recipe.paint).picture) if is_painted else None
        if reading and reading is not self._shown:
            name, sketch = self._shown = reading
            self._preview.show(sketch.preview)
            self._note.text = f"{name} is now paint. It {sketch.note}"
        self._layout.visible = bool(reading)
