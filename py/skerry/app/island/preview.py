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
SIDE_WHILE_HELD = 128


class Preview:
    """`hero` and `below` are its parts of the tab's workspace."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._map = Picture(
            "Map of the island",
            describe=self._describe,
            on_pick=self._open_cell,
            pick_gives="its circuit",
        )
        self._terrain: Terrain | None = None
        self._missing = ""  # what the 3D view lacks: see site/ui/webgl.js
        self._label, self._caveat = Text(kind="caption"), Text(kind="status")
        self._way_back = Button("", self._go_back, makes_step=True)
        self._banner = Group(self._caveat, self._way_back, kind="banner", visible=False)
        self._download = Button("Download PNG", self._save, icon="download", kind="primary")
        self._heights: object = None  # what the map shows, and how
        self._look: object = None
        self.hero = Group(self._banner, self._map)
        views = control(state, "view", VIEWS, quiet=True)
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
            self._missing = ""  # so that choosing 3D again tries again
        elif not (self._terrain or self._missing):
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
        """Say so when the picture is not the finished land, in the view that was asked for."""
        stage = self._world.recipe.stage
        if stage in self._world.stages:
            stages = list(family_of(self._world.recipe).stages)
            caveat = f"This is stage {stages.index(stage) + 1} of {len(stages)}"
            way_back = "Show finished land"
        else:
            caveat, way_back = labels.NO_3D.get(self._missing, ""), "Show the map"
        self._caveat.text, self._way_back.label = caveat, way_back
        self._banner.visible = bool(caveat)

    def _go_back(self) -> None:
        name = "stage" if self._world.recipe.stage in self._world.stages else "view"
        self._state.change(**{name: DEFAULTS[name]})

    def _draw_map(self, world: World) -> None:
        recipe = world.recipe
        is_same_land, look = (
            world.heights is self._heights,
            (recipe.view, recipe.stage, recipe.light),
        )
        if is_same_land and look == self._look:
            return
        is_rough = is_same_land and self._state.live  # the light is being dragged round
        self._heights, self._look = world.heights, None if is_rough else look
        self._map.pixelated = recipe.view == "grey" and self._state.finished and not is_rough
        window = window_of(world)
        pixels = picture(window.thinned(SIDE_WHILE_HELD) if is_rough else window, self._state.cache)
        self._map.show(pixels, world.heights.shape)

    async def _load_terrain(self) -> None:
        from skerry.app.island.terrain import Terrain

        self._missing = await browser.use("webgl.js", "missingFor3D")
        self._terrain = None if self._missing else Terrain()
        self._paint(self._world)
        if self._terrain:
            self.hero.objects = [self._banner, self._map, self._terrain]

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
