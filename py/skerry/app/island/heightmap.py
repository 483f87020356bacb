"""The user's own heightmap, in place of the island under a tartan."""

from functools import partial

from panel.viewable import Viewable, Viewer

from skerry.app.files import File
from skerry.app.island.strokes import NEAREST_LANDSCAPE
from skerry.app.kit import Button, FileButton, Group, Row, Text
from skerry.app.reopening import check_heightmap
from skerry.app.state import State
from skerry.errors import PictureError
from skerry.files.names import in_command
from skerry.generators import BASE_PRESETS
from skerry.photo.heightmap import read_heightmap

INSTRUCTIONS = (
    "A landscape weathers a PNG, .npy or raw heightmap and gives it rivers; the other presets "
    "lay the tartan over it. The file stays on this device."
)
NO_PAINT = "A heightmap takes no paint. Back or Undo brings yours back."


class OwnHeightmap(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._note = Text(INSTRUCTIONS, kind="status")
        self._remove = Button("Remove", self._put_aside, kind="quiet", makes_step=True)
        # Any file may be chosen, so that an unreadable one gets an error that names the command.
        choose = FileButton("Choose a heightmap", state.action(partial(use_heightmap, state)))
        self._layout = Group(
            self._note,
            Row(choose, self._remove),
            Text("The heightmap is not in the link: others who open it see the seed's island."),
        )
        state.on_recipe("island", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _put_aside(self) -> None:
        self._state.use_files(self._state.files._replace(heightmap=None))

    def _update(self, _: object) -> None:
        file = self._state.files.heightmap
        self._remove.visible = bool(file)
        if file and (heightmap := self._state.heightmaps.get(file)):
            rows, columns = heightmap.heights.shape
            notes = heightmap.notes_for(self._state.recipe, file.name)
            self._note.text = " ".join([f"Using {file.name}, {columns}×{rows}.", *notes])
        else:
            self._note.text = INSTRUCTIONS


def use_heightmap(state: State, name: str, data: bytes) -> None:
    """Put a file under the map in one step, with a preset that takes it, and with no paint."""
    recipe = state.recipe
    if (heightmap := read_heightmap(data, name)) is None:
        raise PictureError(
            f"{name} is not a PNG, .npy or raw file, which is all that the page reads. "
            "This command reads GeoTIFF, JPEG and more: "
            f'skerry island --base {in_command(name)} --link "{recipe.to_link()}"'
        )
    file = File.of(name, data)
    file.keep(data)
    state.heightmaps.add(file, heightmap)
    preset = recipe.preset
    if preset not in BASE_PRESETS:
        preset = NEAREST_LANDSCAPE.get(preset, "isle")
    state.use_files(state.files._replace(heightmap=file), preset=preset, paint="", camera="")
    # The fold has the notes too, but a file can be dropped while it is shut.
    if news := [*heightmap.notes_for(state.recipe, name), *[NO_PAINT] * bool(recipe.paint)]:
        state.tell("\n".join(news))
    state.run(check_heightmap, state, name="check heightmap")
