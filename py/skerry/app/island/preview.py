"""The island as a map or in 3D, with its read-out and its label."""

from typing import TYPE_CHECKING

from panel.viewable import Viewable

from skerry.app import browser
from skerry.app.cell_circuit import circuit_of_cell
from skerry.app.downloads import download
from skerry.app.island import labels
from skerry.app.kit import Button, Group, Picture, Text, control
from skerry.app.state import State
from skerry.generators import family_of
from skerry.render import picture
from skerry.settings import DEFAULTS
from skerry.sources import describe_source
from skerry.world import World, window_of

if TYPE_CHECKING:
    from skerry.app.island.terrain import Terrain

VIEWS = {"colour": "Colour", "contour": "Contour", "grey": "Grey", "3d": "3D"}
SIDE_WHILE_DRAGGING = 128


class Preview:
    """`pictures` and `below` are its parts of the tab's workspace."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._map = Picture(
            "Map of the island",
            describe=self._describe,
            on_pick=self._open_cell,
            pick_hint="its circuit",
        )
        self._terrain: Terrain | None = None
        self._missing_for_3d = ""  # see site/ui/webgl.js
        self._label, self._banner_text = Text(kind="caption"), Text(kind="status")
        self._banner_button = Button("", self._reset_view, makes_step=True)
        self._banner = Group(self._banner_text, self._banner_button, kind="banner", visible=False)
        self._download = Button("Download PNG", self._save, icon="download", kind="primary")
        self._heights: object = None  # what the map shows, and how
        self._look: object = None
        self.pictures = Group(self._banner, self._map)
        views = control(state, "view", VIEWS, hide_label=True)
        self.below: list[Viewable] = [Group(views, self._download, kind="spread"), self._label]
        state.on_world("island", self._paint)

    def _paint(self, world: World) -> None:
        state, recipe = self._state, world.recipe
        self._world = world
        side = len(world.heights)
        result = f"{side}×{side} · {state.fingerprint}" if state.finished else "draft"
        source = describe_source(recipe, has_base=state.base_in_use is not None)
        self._label.text = f"{source} · {result}"
        if recipe.view != "3d":
            self._missing_for_3d = ""  # so that choosing 3D again tries again
        elif not (self._terrain or self._missing_for_3d):
            state.run(self._load_terrain, name="terrain")
        if self._terrain and recipe.view == "3d":
            self._terrain.draw(world)
        else:
            self._draw_map(world)
        if self._terrain:
            self._terrain.visible = recipe.view == "3d"
            self._map.visible = not self._terrain.visible
        self._download.label = "Download PNG" if self._map.visible else "Download GLB"
        self._show_banner()

    def _show_banner(self) -> None:
        """Show a banner if the picture is an earlier stage, or a map in place of 3D."""
        stage = self._world.recipe.stage
        if stage in self._world.stages:
            stages = list(family_of(self._world.recipe).stages)
            text = f"This is stage {stages.index(stage) + 1} of {len(stages)}"
            button_label = "Show finished land"
        else:
            text, button_label = labels.NO_3D.get(self._missing_for_3d, ""), "Show the map"
        self._banner_text.text, self._banner_button.label = text, button_label
        self._banner.visible = bool(text)

    def _reset_view(self) -> None:
        name = "stage" if self._world.recipe.stage in self._world.stages else "view"
        self._state.change(**{name: DEFAULTS[name]})

    def _draw_map(self, world: World) -> None:
        recipe = world.recipe
        is_same_land = world.heights is self._heights
        look = recipe.view, recipe.stage, recipe.light
        if is_same_land and look == self._look:
            return
        is_rough = is_same_land and self._state.live  # the light is being dragged round
        self._heights, self._look = world.heights, None if is_rough else look
        self._map.pixelated = recipe.view == "grey" and self._state.finished and not is_rough
        window = window_of(world)
        pixels = picture(
            window.thinned(SIDE_WHILE_DRAGGING) if is_rough else window, self._state.cache
        )
        self._map.show(pixels, world.heights.shape)

    async def _load_terrain(self) -> None:
        from skerry.app.island.terrain import Terrain

        self._missing_for_3d = await browser.use("webgl.js", "missingFor3D")
        self._terrain = None if self._missing_for_3d else Terrain()
        self._paint(self._world)
        if self._terrain:
            self.pictures.objects = [self._banner, self._map, self._terrain]

    def _describe(self, row: int, column: int) -> str:
        world = self._world
        heights = world.stages.get(world.recipe.stage, world.heights)
        scale = (len(heights) - 1) / (len(world.heights) - 1)
        height = heights[round(row * scale), round(column * scale)]
        metres = (height - world.sea_level) * world.recipe.relief
        level = f"{abs(metres):,.0f} m {'above' if metres >= 0 else 'below'} the sea"
        return f"Height {height:.3f} · {level}"

    def _open_cell(self, row: int, column: int) -> None:
        if self._state.base_in_use is None:
            self._state.run(self._show_circuit, row, column, name="cell")
        else:
            self._state.tell("This land is your own heightmap, so no qubit lies behind its cells.")

    async def _show_circuit(self, row: int, column: int) -> None:
        state = self._state
        state.opened_cell = circuit_of_cell(await state.finished_world(), row, column)
        state.change(mode="qubit", qubit=state.opened_cell.gates)

    def _save(self) -> None:
        download(self._state, "picture" if self._map.visible else "glb")
