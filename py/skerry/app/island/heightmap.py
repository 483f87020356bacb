"""The user's own heightmap, in place of the island under a tartan."""

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, FileButton, Group, Row, Text
from skerry.app.state import State
from skerry.errors import PictureError
from skerry.generators import settings_read

INSTRUCTIONS = (
    "A landscape weathers a PNG, .npy or raw heightmap and gives it rivers; the other presets "
    "lay the tartan over it. The file stays on this device."
)


class OwnHeightmap(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._description = ""
        self._note = Text(INSTRUCTIONS, kind="status")
        self._remove = Button("Remove", lambda: state.use_base(None), kind="quiet", visible=False)
        # Any file may be chosen, so that an unreadable one gets an error that names the command.
        choose = FileButton("Choose a heightmap", state.action(self._read))
        self._layout = Group(
            self._note,
            Row(choose, self._remove),
            Text("The heightmap is not in the link: others who open it see the seed's island."),
        )
        state.on_world("island", lambda _: self._update())  # reopening a file may remove it

    def __panel__(self) -> Viewable:
        return self._layout

    def _read(self, name: str, data: bytes) -> None:
        from skerry.export.files import in_command
        from skerry.photo.heightmap import read_heightmap

        if (heightmap := read_heightmap(data, name)) is None:
            raise PictureError(
                f"{name} is not a PNG, .npy or raw file, which is all that the page reads. "
                "This command reads GeoTIFF, JPEG and more: "
                f'skerry island --base {in_command(name)} --link "{self._state.recipe.to_link()}"'
            )
        rows, columns = heightmap.heights.shape
        self._description = " ".join([f"Using {name}, {columns}×{rows}.", *heightmap.notes])
        self._state.use_base(heightmap.heights)
        if self._state.recipe.paint and "paint" in settings_read(self._state.recipe):
            self._state.change(paint="")
            self._state.tell("A heightmap takes no paint. To have yours again, remove it and Undo.")

    def _update(self) -> None:
        self._remove.visible = self._state.base is not None
        self._note.text = self._description if self._remove.visible else INSTRUCTIONS
