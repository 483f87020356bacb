"""The island as a map to pan and zoom, with its read-out and the circuits behind its cells."""

from dataclasses import replace
from functools import partial

import numpy as np

from skerry.app.cell_circuit import OpenSeaError, circuit_of_cell
from skerry.app.island.map_plot import MapPlot, opaque
from skerry.app.island.sharpening import TileLayers
from skerry.app.island.tiling import HOME, LARGEST_PICTURE, Box, Tiling, Viewport
from skerry.app.jobs import give_way, work_through
from skerry.app.kit import theme
from skerry.app.kit.pictures import Pixels
from skerry.app.state import State
from skerry.app.world_cache import LARGE, SMALL
from skerry.generators import has_tiles
from skerry.recipe import Recipe
from skerry.render import picture
from skerry.render.pictures import picture_in_pieces
from skerry.render.views import Relightable
from skerry.settings.camera import Camera
from skerry.settings.standpoint import Standpoint
from skerry.settings.tiles import WHOLE_MAP
from skerry.window import Window
from skerry.world import World, window_of

SIDE_WHILE_DRAGGING = 128


class MapView:
    """`plot` is its component. `draw` takes each draft and each finished world."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.plot = plot = MapPlot()
        self.world: World | None = None  # the one that is showing
        self._look: object = None
        self._has_shown_finished = False  # the first is drawn at one go, which is quicker
        self._camera = ""  # the last that the page and the recipe agreed on
        self._tiles = TileLayers(state, plot, self._update_readout)
        plot.handlers.update(rest=self._rest, pick=self._pick, walk=state.action(self._walk))
        plot.param.watch(self._sharpen, ["viewport", "trail"])
        plot.param.watch(self._update_readout, "pointer")

    def draw(self, world: World) -> None:
        recipe, state = world.recipe, self._state
        is_same_land = self.world is not None and world.heights is self.world.heights
        look = recipe.view, recipe.stage, recipe.light, recipe.width, recipe.relief
        follows_draft = self.world is not None and len(self.world.heights) <= LARGE
        self.world = world
        self._frame(recipe)
        if not is_same_land or look != self._look:
            is_rough = is_same_land and state.live  # the light is being dragged round
            self._look = None if is_rough else look
            self.plot.pixelated = recipe.view == "grey" and state.finished and not is_rough
            state.cancel("map")
            self._tiles.clear()
            if is_rough:
                self._show(self._rough_picture(world))
            elif len(world.heights) > (SMALL if self._has_shown_finished else LARGE):
                if not follows_draft:
                    self._show(self._rough_picture(world))
                state.run(self._draw_slowly, world, name="map")
            else:
                self._show(picture(window_of(world), state.cache))
        self._has_shown_finished |= state.finished
        self._sharpen()
        self._update_readout()

    def _rough_picture(self, world: World) -> Pixels:
        recipe, cache = world.recipe, self._state.cache

        def small() -> Window:
            return window_of(world).thinned(SIDE_WHILE_DRAGGING)

        if recipe.view != "colour" or recipe.stage in world.stages:
            return picture(small(), cache)
        inputs = (self._state.fingerprint, world.heights.shape, replace(recipe, light=0))
        return cache.get("unlit", inputs, lambda: Relightable(small(), cache)).lit_from(
            recipe.light
        )

    async def _draw_slowly(self, world: World) -> None:
        await give_way()
        window = window_of(world)
        await give_way()
        window = window.thinned(LARGEST_PICTURE) if self.plot.is_landscape else window
        await give_way()
        pixels = await work_through(picture_in_pieces(window, self._state.cache))
        pixels = await work_through(opaque(pixels))
        await give_way()
        self._show(pixels)

    def _show(self, pixels: Pixels) -> None:
        plot = self.plot
        plot.land.show(pixels, HOME.around_samples(len(pixels)) if plot.is_landscape else HOME)
        plot.surround(_sea_colour(pixels) if plot.is_landscape else theme.SURFACE)

    def _frame(self, recipe: Recipe) -> None:
        """Tell the plot how far it may go, and follow a link or a step to its view."""
        tiling, size = Tiling.of(recipe), self._state.recipe.size
        whole, is_landscape = tiling.whole_map, has_tiles(recipe)
        self.plot.param.update(
            is_landscape=is_landscape,
            spans=list(tiling.spans(self._state.recipe)),
            bounds=[] if tiling.is_endless else list(whole),
            metres=recipe.width / whole.side,
            cell=1 / (size - is_landscape),
        )
        self.show_outline()
        if self._camera != self._state.recipe.camera:
            self._camera = self._state.recipe.camera
            self.plot.go_to(*Camera.read(self._camera))

    def show_outline(self) -> None:
        """Of the tile that exports use, or else of the map that a tool can reach."""
        has_tool = self.plot.brush or self.plot.is_pinning
        self.plot.outline(HOME if self._state.recipe.tile != WHOLE_MAP or has_tool else None)

    def _rest(self, x: float, y: float, span: float) -> None:
        self._camera = str(Camera(x, y, span))
        self._state.run(partial(self._state.look, camera=self._camera))

    def _walk(self, x: float, y: float) -> None:
        self._state.change(view="3d", standpoint=str(Standpoint(round(x, 6), round(y, 6))))

    def _sharpen(self, *_: object) -> None:
        if self.world and self.plot.viewport and self.plot.is_landscape:
            x, y, span, width, height = self.plot.viewport
            self._tiles.sharpen(self.world, Viewport(Camera(x, y, span), width, height))

    def _update_readout(self, *_: object) -> None:
        self.plot.readout = self._describe(*self.plot.pointer) if self.plot.pointer else ""

    def _describe(self, x: float, y: float) -> str:
        if not (world := self.world):
            return ""
        if found := self._tiles.at(x, y):
            _, box, heights = found
            height = heights[_sample_at(box, len(heights), x, y)]
        elif HOME.holds(x, y):
            heights = world.stages.get(world.recipe.stage, world.heights)
            scale = (len(heights) - 1) / (len(world.heights) - 1)
            row, column = self._cell_at(world, x, y)
            height = heights[round(row * scale), round(column * scale)]
        else:
            return ""
        metres = (height - world.sea_level) * world.recipe.relief
        level = f"{abs(metres):,.0f} m {'above' if metres >= 0 else 'below'} the sea"
        return f"Height {height:.3f} · {level}"

    def _cell_at(self, world: World, x: float, y: float) -> tuple[int, int]:
        side = len(world.heights)
        if self.plot.is_landscape:
            return _sample_at(HOME, side, x, y)
        return min(int(y * side), side - 1), min(int(x * side), side - 1)

    def _pick(self, x: float, y: float) -> None:
        if self._state.base_in_use is None:
            self._state.run(self._show_circuit, x, y, name="cell")
        else:
            self._state.tell("This land is your own heightmap, so no qubit lies behind its cells.")

    async def _show_circuit(self, x: float, y: float) -> None:
        state = self._state
        world = await state.finished_world()
        if found := self._tiles.at(x, y):
            world = state.tile_of(world.recipe, found.tile, len(found.heights))
            cell = _sample_at(found.box, len(world.heights), x, y)
        elif HOME.holds(x, y):
            cell = self._cell_at(world, x, y)
        else:
            return
        try:
            state.opened_cell = circuit_of_cell(world, *cell)
        except OpenSeaError as error:
            state.tell(str(error))
        else:
            state.change(mode="qubit", qubit=state.opened_cell.gates)


def _sample_at(box: Box, count: int, x: float, y: float) -> tuple[int, int]:
    gaps = (count - 1) / box.side
    return round((y - box.top) * gaps), round((x - box.left) * gaps)


def _sea_colour(pixels: Pixels) -> str:
    """That of the picture's border, so that the sea seems to go on beyond it."""
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])[:, :3]
    return f"#{np.median(border, axis=0).astype(np.uint8).tobytes().hex()}"
