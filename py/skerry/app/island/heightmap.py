"""The user's own heightmap, in place of the island under a tartan."""

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, FileButton, Group, Row, Text
from skerry.app.state import State

INVITATION = "Lay the tartan over a PNG or .npy heightmap. The file stays on this device."


class OwnHeightmap(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._note = Text(INVITATION, kind="status")
        self._remove = Button("Remove", self._forget, kind="quiet", visible=False)
        choose = FileButton("Choose a heightmap", state.action(self._read), accept=".png,.npy")
        self._layout = Group(
            self._note,
            Row(choose, self._remove),
            Text("The heightmap is not in the link: others who open it see the classic island."),
        )

    def __panel__(self) -> Viewable:
        return self._layout

    def _read(self, name: str, data: bytes) -> None:
        from skerry.photo.heightmap import read_heightmap

        base = read_heightmap(data, name)
        self._state.use_base(base)
        self._note.text = f"Using {name}, {base.shape[1]}×{base.shape[0]}."
        self._remove.visible = True

    def _forget(self) -> None:
        self._state.use_base(None)
        self._note.text, self._remove.visible = INVITATION, False
