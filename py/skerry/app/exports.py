"""Taking a world out of the page."""

from panel.viewable import Viewable, Viewer

from skerry.app import browser
from skerry.app.jobs import pause
from skerry.app.kit import Button, Choice, Group, Text, control
from skerry.app.state import State
from skerry.export import FORMATS, export, safe_name

IN_METRES = ("normals", "unity", "unreal", "godot", "glb")


async def download(state: State, format: str = "picture") -> list[str]:
    """Save the world on the screen, as one zip if it has companions, and return the notes."""
    world = await state.finished_world()
    await pause()
    kind = world.recipe.mode if world.recipe.mode in ("tartan", "explore") else world.recipe.preset
    stem = f"{kind}-{safe_name(world.recipe.seed)}"
    # These end in .png as the picture does, and must not take its name.
    role = f"-{format}" if format in ("heightmap", "normals") else ""
    name = f"{stem}{role}{FORMATS[format].ending}"
    result = export(world, format, name)
    if len(result.files) == 1:
        browser.download(name, result.files[name])
    else:
        browser.download(f"{stem}-{format}.zip", result.zipped())
    return result.notes


class ExportPanel(Viewer):
    """Every format, its size in metres, and what to type into the engine's import dialog."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        labels = {name: format.label for name, format in FORMATS.items()}
        self._formats = Choice("Format", labels, self._choose, kind="menu")
        self._metres = Group(
            control(state, "width", label="Width (m)"), control(state, "relief", label="Relief (m)")
        )
        self._notes = Text(kind="code")
        self._layout = Group(
            self._formats,
            self._metres,
            Button("Download", state.action(self._download, "export"), icon="download"),
            self._notes,
            Text("Every PNG holds its link: drop one on this page to open its world again."),
        )
        self._choose("heightmap")
        # The notes hold numbers for one export, which any change may make wrong.
        state.param.watch(lambda _: setattr(self._notes, "text", ""), "recipe")

    def __panel__(self) -> Viewable:
        return self._layout

    def _choose(self, format: str) -> None:
        self._format = format
        self._formats.show(format)
        self._metres.visible = format in IN_METRES
        self._notes.text = ""

    async def _download(self) -> None:
        self._notes.text = "\n".join(await download(self._state, self._format))
