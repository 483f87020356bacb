"""The island as a map or in 3D, with its read-out and its label."""

from typing import TYPE_CHECKING

from panel.viewable import Viewable

from skerry.app import browser
from skerry.app.island import words
from skerry.app.kit import Button, Group, Picture, Text, control
from skerry.app.state import State
from skerry.app.worlds import thinned
from skerry.render import picture
from skerry.world import World

if TYPE_CHECKING:
    from skerry.app.island.terrain import Terrain

VIEWS = {"colour": "Colour", "contour": "Contour", "grey": "Grey", "3d": "3D"}
SIDE_WHILE_HELD = 128


class Preview:
    """`hero` and `below` are its parts of the tab's workspace."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._map = Picture("Map of the island", describe=self._describe, on_pick=self._open_cell)
        self._terrain: Terrain | None = None
        self._label = Text(kind="caption")
        self._download = Button(
            "Download PNG", state.action(self._save, "export"), icon="download", kind="primary"
        )
        self._heights: object = None  # what the map shows, and how
        self._look: object = None
        self.hero = Group(self._map)
        views = control(state, "view", VIEWS, quiet=True)
        self.below: list[Viewable] = [Group(views, self._download, kind="spread"), self._label]
        state.on_world("island", self._paint)

    def _paint(self, world: World) -> None:
        state, recipe = self._state, world.recipe
        self._world = world
        side = len(world.heights)
        result = f"{side}×{side} · {state.fingerprint}" if state.finished else "draft"
        self._label.text = f"{words.SOURCES[world.source]} · {result}"
        self._download.label = "Download GLB" if recipe.view == "3d" else "Download PNG"
        if recipe.view != "3d":
            self._draw_map(world)
        elif self._terrain:
            self._terrain.draw(world)
        else:
            state.run(self._load_terrain, name="terrain")
        if self._terrain:
            self._terrain.visible = recipe.view == "3d"
            self._map.visible = not self._terrain.visible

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
        pixels = picture(thinned(world, SIDE_WHILE_HELD) if is_rough else world)
        self._map.show(pixels, world.heights.shape)

    async def _load_terrain(self) -> None:
        from skerry.app.island.terrain import Terrain

        await browser.use("terrain.js", "requireWebGL")
        self._terrain = Terrain()
        self._paint(self._world)
        self.hero.objects = [self._map, self._terrain]

    def _describe(self, row: int, column: int) -> str:
        world = self._world
        heights = world.stages.get(world.recipe.stage, world.heights)
        scale = (len(heights) - 1) / (len(world.heights) - 1)
        height = heights[round(row * scale), round(column * scale)]
        metres = (height - world.sea_level) * world.recipe.relief
        level = f"{abs(metres):,.0f} m {'above' if metres >= 0 else 'below'} the sea"
        return f"Height {height:.3f} · {level} · click for its circuit"

    def _open_cell(self, row: int, column: int) -> None:
        from skerry.app.qubit.cell import open_cell

        if self._state.base_in_use is None:
            self._state.run(open_cell, self._state, row, column)
        else:
            self._state.tell("This land is your own heightmap, so no qubit lies behind its cells.")

    async def _save(self) -> None:
        from skerry.app.exports import download

        notes = await download(self._state, "glb" if self._state.recipe.view == "3d" else "picture")
        if notes:
            self._state.tell("\n".join(notes))
