"""The Realms view: it follows the world, and answers a click on a border."""

import numpy as np

from skerry.app.island.map_plot import MapPlot
from skerry.app.island.realms.layers import RealmLayers
from skerry.app.island.realms.odds import describe_border
from skerry.app.island.realms.panel import HINT, ONE_REALM, RealmsPanel
from skerry.app.island.tiling import Box, Tiling
from skerry.app.jobs import pause, work_through
from skerry.app.state import State
from skerry.places.realms.politics import Politics, politics_of
from skerry.render.realms import overlay
from skerry.world import World, window_of

PIXELS, PIXELS_WHILE_HELD = 1024, 512  # across the picture of the realms' colours
MARGIN = 1.3  # that picture covers so many times the view, so that a short pan finds no edge
WAIT_FOR_VIEW = 0.2  # seconds in which a further move of the map spares the work
REACH_PX = 24  # from a click to its border


class RealmsView:
    """`panel.layout` goes in the sidebar. A draft has other towns, so it has no realms."""

    def __init__(self, state: State, plot: MapPlot) -> None:
        self._state, self._plot, self._layers = state, plot, RealmLayers(plot)
        self.panel = RealmsPanel(state, self._show_marks)
        self._world: World | None = None
        self._politics: Politics | None = None  # those that are showing
        self._painted: object = None
        self._chosen: tuple[int, int] | None = None  # the qubits on either side of a border
        self._pick_cell = plot.handlers["pick"]
        plot.handlers["pick"] = self._pick
        plot.param.watch(self._follow_map, "viewport")

    def follow(self, world: World | None) -> None:
        """Call this with every world that the tab shows, or with None in any other view."""
        state, last, self._world = self._state, self._world, world
        self._plot.picks = "a border's chance" if world else self._plot.param.picks.default
        if not (world and last and world.heights is last.heights):
            state.cancel("realms")
            self._politics = None
            self._layers.set_visible(False)
            self.panel.wait()
        if world and state.finished:
            state.run(self._draw, world, name="realms")

    async def _draw(self, world: World, wait: float = 0) -> None:
        await pause(wait)
        politics = await work_through(politics_of(window_of(world)))
        if politics:
            await self._paint(politics, world)
        last, self._politics = self._politics, politics
        if politics:
            self._layers.show(politics, Tiling.of(world.recipe).whole_map)
            self._show_marks()
        self._layers.set_visible(politics is not None)
        self.panel.show(politics)
        if not (politics and last and last.survey is politics.survey):
            self._chosen = None
        await pause()
        self._describe()

    async def _paint(self, politics: Politics, world: World) -> None:
        state, whole = self._state, Tiling.of(world.recipe).whole_map
        box, pixels = self._box_to_paint(whole), PIXELS_WHILE_HELD if state.live else PIXELS
        if self._painted == (wanted := (politics, box, pixels, state.fingerprint)):
            return
        cells = (len(politics.survey.parishes.patchwork.owners) - 1) / whole.side
        steps = (np.arange(pixels) + 0.5) * (box.side / pixels)
        rows, columns = (
            (box.top - whole.top + steps) * cells,
            (box.left - whole.left + steps) * cells,
        )
        rgba = await work_through(overlay(politics, world.recipe, rows, columns, state.cache))
        self._layers.colours.show(rgba, box)
        self._painted = wanted

    def _box_to_paint(self, whole: Box) -> Box:
        x, y, span, width, height = self._viewport
        side = min(MARGIN * span * max(width, height) / min(width, height), whole.side)
        left, top = (
            min(max(middle - side / 2, start), start + whole.side - side)
            for middle, start in ((x, whole.left), (y, whole.top))
        )
        return Box(left, top, side)

    @property
    def _viewport(self) -> list[float]:
        return self._plot.viewport or [0.5, 0.5, 1, PIXELS, PIXELS]

    @property
    def _pixels_in_unit(self) -> float:
        return min(self._viewport[3:]) / self._viewport[2]

    def _follow_map(self, *_: object) -> None:
        if self._world and self._politics:
            self._state.run(self._draw, self._world, WAIT_FOR_VIEW, name="realms")

    def _show_marks(self) -> None:
        if politics := self._politics:
            has_chain = self.panel.has_chain
            self._layers.show_towns(politics, has_chain)
            self._layers.show_names(politics, has_chain, self._pixels_in_unit)

    def _pick(self, x: float, y: float) -> None:
        if not self._world:
            self._pick_cell(x, y)
        elif politics := self._politics:
            nearest_px, self._chosen = REACH_PX, None
            for line, left, right in politics.survey.borders:
                gaps = np.hypot(*(self._layers.on_map(line, politics) - (x, -y)).T)
                if (gap_px := gaps.min() * self._pixels_in_unit) < nearest_px:
                    nearest_px, self._chosen = gap_px, (left, right)
            self._state.run(self._describe)

    def _describe(self) -> None:
        politics, chosen, state = self._politics, self._chosen, self._state
        if state.live:
            return
        borders = politics.survey.borders if politics else []
        self._layers.mark([each for each in borders if each[1:] == chosen])
        if politics and chosen:
            self.panel.border.text = describe_border(politics, *chosen, state.recipe.noise)
        else:
            is_united = politics and borders and len(politics.realms) == 1
            self.panel.border.text = ONE_REALM if is_united else HINT
