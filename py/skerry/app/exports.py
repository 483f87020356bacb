"""The Export fold: every format, the world's size, and the notes for an engine's import dialog."""

from panel.viewable import Viewable, Viewer

from skerry.app.downloads import download
from skerry.app.kit import Button, Choice, Group, Text, control
from skerry.app.kit.controls import SLIDERS
from skerry.app.state import State
from skerry.app.world_cache import MAX_SIZE
from skerry.export import FORMATS

SCALE = "Size is the cells along a side. Width and relief scale the 3D view, meshes and engines."


class ExportPanel(Viewer):
    def __init__(self, state: State, *extras: Viewer) -> None:
        """`extras` go between the format and the size."""
        super().__init__()
        self._state = state
        self._saved: dict[str, str] = {}  # notes by file name, newest first
        labels = {name: format.label for name, format in FORMATS.items()}
        self._formats = Choice("Format", labels, self._choose, kind="menu")
        self._size = control(state, "size")
        self._notes = Text(kind="code", reveal=True)
        self._layout = Group(
            self._formats,
            *extras,
            self._size,
            control(state, "width", label="Width (m)"),
            control(state, "relief", label="Relief (m)"),
            Text(SCALE),
            Button("Download", self._download, icon="download"),
            self._notes,
            Text("Exports hold their link: drop one on this page to open its world again."),
        )
        self._choose("heightmap")
        state.param.watch(self._forget_notes, "recipe")

    def __panel__(self) -> Viewable:
        return self._layout

    def _choose(self, format: str) -> None:
        self._format = format
        self._formats.show(format)
        sizes = FORMATS[format].sides or SLIDERS["size"]["stops"]
        self._size.param.update(stops=[size for size in sizes if size <= MAX_SIZE])

    def _download(self) -> None:
        download(self._state, self._format, self._show_notes)

    def _show_notes(self, name: str, notes: list[str]) -> None:
        self._saved.pop(name, None)
        self._saved = {name: "\n".join([f"Saved {name}", *notes]), **self._saved}
        self._notes.text = "\n\n".join(self._saved.values())

    def _forget_notes(self, *_: object) -> None:
        """Their numbers were for the settings as they were."""
        self._saved, self._notes.text = {}, ""
