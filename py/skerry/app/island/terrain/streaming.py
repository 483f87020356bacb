"""Makes the tiles round a walker one by one, and has the browser drop those left behind."""

from collections.abc import Callable

from skerry.app.island.terrain.facts import chart_width_m, facts_of
from skerry.app.island.terrain.frame import Frame
from skerry.app.island.terrain.packing import Packed
from skerry.app.island.terrain.patches import Extras, PatchMaker
from skerry.app.island.terrain.quadtree import TILE_SIZE, Quadtree, Viewpoint
from skerry.app.jobs import pause, work_through
from skerry.app.state import State
from skerry.scene import Scene
from skerry.settings.tiles import Tile
from skerry.world import window_of

FINE_BUILDINGS_M = 600  # the widest tile of an island whose buildings have their small parts
TUFT_TEXEL_M, MOST_TUFT_SIDE = 0.5, 1025


class Stream:
    """The tiles of one world that the browser holds. `scene` is that of the recipe's own tile."""

    def __init__(self, state: State, scene: Scene, send: Callable[[Packed], object]) -> None:
        self._state, self._recipe, self._send = state, scene.window.recipe, send
        self._tree, self._facts = Quadtree(Frame.of(scene.window)), facts_of(scene)
        self.held: set[Tile] = set()

    async def add_next(self, at: Viewpoint) -> bool:
        """Send the tile that is most needed there, and say whether any was missing."""
        if dropped := self.held - self._tree.kept(at):
            self.held -= dropped
            self._send({"drop": [str(tile) for tile in dropped]})
        tile = next((each for each in self._tree.wanted(at) if each not in self.held), None)
        if not tile:
            return False
        state, (frame,) = self._state, self._tree
        window = window_of(state.tile_of(self._recipe, tile, TILE_SIZE))
        await pause()
        box = frame.in_metres(frame.tiling.box(tile))
        maker = PatchMaker(Scene(window, TILE_SIZE, cache=state.cache), box, state.cache)
        patch = await work_through(maker.detailed(self._extras(tile, box.side)))
        patch |= {"key": str(tile), "parent": str(self._tree.parent(tile))}
        self.held.add(tile)
        self._send({"tile": patch, "facts": self._facts})
        return True

    def _extras(self, tile: Tile, width_m: float) -> Extras:
        tree = self._tree
        is_finest, is_root = tile.zoom == tree.finest, tile.zoom == tree.coarsest
        tuft_side = min(round(width_m / TUFT_TEXEL_M) + 1, MOST_TUFT_SIDE)
        return Extras(
            has_names=is_root,
            has_chart=is_root or width_m > chart_width_m(tree) / 2,
            is_coarse=width_m > FINE_BUILDINGS_M and not is_finest,
            tuft_side=tuft_side if is_finest else 0,
        )
