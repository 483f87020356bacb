"""The Export fold: every format, the world's size, and the notes for an engine's import dialog."""

from functools import partial

from panel.viewable import Viewable, Viewer

from skerry.app.downloads import download, heading_for
from skerry.app.kit import Button, Choice, Group, Slider, Text, control
from skerry.app.kit.controls import SLIDERS
from skerry.app.state import State
from skerry.app.world_cache import MAX_SIZE
from skerry.export import FORMATS
from skerry.recipe import Recipe
from skerry.settings.tiles import WHOLE_MAP

SCALE = "Size is the cells along a side. Width and relief scale the 3D view, meshes and engines."
NOT_THE_VIEW = "It holds the whole {}, not the part in view."
OUTDATED = "The settings have changed since this was saved."
WAYS_OF_LOOKING = {"mode", "camera", "standpoint", "view", "stage", "light", "qubit"}


class ExportPanel(Viewer):
    def __init__(self, state: State, *extras: Viewer) -> None:
        """`extras` go between the format and the size."""
        super().__init__()
        self._state = state
        self._saved: dict[str, str] = {}  # notes by file name, newest first
        self._saved_from = state.recipe
        labels = {name: format.label for name, format in FORMATS.items()}
        self._formats = Choice("Format", labels, self._choose, kind="menu")
        self._size = control(state, "size")
        self._notes = Text(kind="code", reveal=True)
        self._button = Button("Download", self._download, icon="download")
        self._outdated = Text()
        self._layout = Group(
            self._formats,
            *extras,
            self._size,
            control(state, "width", label="Width (m)"),
            control(state, "relief", label="Relief (m)"),
            Text(SCALE),
            self._button,
            self._outdated,
            self._notes,
            Text("Exports hold their link: drop one on this page to open its world again."),
        )
        self._choose("heightmap")
        state.param.watch(self._say_if_outdated, "recipe")

    def __panel__(self) -> Viewable:
        return self._layout

    def _choose(self, format: str) -> None:
        self._format = self._state.export_formats[self._state.recipe.mode] = format
        self._formats.show(format)
        sizes = FORMATS[format].sides or SLIDERS["size"]["stops"]
        self._size.param.update(stops=[size for size in sizes if size <= MAX_SIZE])
        # The command for a size that is too large depends on the format.
        if isinstance(self._size, Slider) and self._size.refused:
            self._state.change(size=self._size.text)

    def _download(self) -> None:
        recipe = self._state.recipe
        if not self._button.waiting:  # files that wait together keep their notes together
            self._saved = {}
        download(self._state, self._button, self._format, partial(self._show_notes, recipe))

    def _show_notes(self, recipe: Recipe, name: str, notes: list[str]) -> None:
        if recipe.camera and recipe.mode == "island":
            notes = [NOT_THE_VIEW.format("tile" if recipe.tile != WHOLE_MAP else "map"), *notes]
        self._saved.pop(name, None)
        self._saved = {name: "\n".join([heading_for(name), *notes]), **self._saved}
        self._notes.text, self._saved_from = "\n\n".join(self._saved.values()), recipe
        self._say_if_outdated()

    def _say_if_outdated(self, *_: object) -> None:
        """The notes stay, as their numbers are still needed for the file that was saved."""
        now, then = self._state.recipe, self._saved_from
        changed = {name for name, _ in vars(now).items() ^ vars(then).items()} - WAYS_OF_LOOKING
        self._outdated.text = OUTDATED if self._notes.text and changed else ""
