"""Makes the tiles round a walker one by one, and has the browser drop those left behind."""

from collections.abc import Callable

from skerry.app.island.terrain.facts import chart_width_m, facts_of
from skerry.app.island.terrain.frame import Frame
from skerry.app.island.terrain.packing import Packed
from skerry.app.island.terrain.patches import Extras, PatchMaker
from skerry.app.island.terrain.quadtree import Quadtree, Viewpoint
from skerry.app.jobs import free_old_worlds, give_way, work_through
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
        self.held: dict[Tile, int] = {}  # with their sizes

    async def add_next(self, at: Viewpoint) -> bool:
        """Send the tile that is most needed there, and say whether any was missing."""
        if dropped := self.held.keys() - self._tree.kept(at):
            self.held = {tile: size for tile, size in self.held.items() if tile not in dropped}
            self._send({"drop": [str(tile) for tile in dropped]})
            free_old_worlds()
        missing = (each for each in self._tree.wanted(at) if self.held.get(each) != at.size)
        if not (tile := next(missing, None)):
            return False
        state, (frame,) = self._state, self._tree
        window = window_of(state.tile_of(self._recipe, tile, at.size))
        await give_way()
        box = frame.in_metres(frame.tiling.box(tile))
        maker = PatchMaker(Scene(window, at.size, cache=state.cache), box, state.cache)
        patch = await work_through(maker.detailed(self._extras(tile, box.side, at.size)))
        patch |= {"key": str(tile), "parent": str(self._tree.parent(tile))}
        self.held[tile] = at.size
        self._send({"tile": patch, "facts": self._facts})
        return True

    def _extras(self, tile: Tile, width_m: float, size: int) -> Extras:
        tree = self._tree
        is_finest, is_root = tile.zoom >= tree.finest(size), tile.zoom == tree.coarsest
        tuft_side = min(round(width_m / TUFT_TEXEL_M) + 1, MOST_TUFT_SIDE)
        return Extras(
            has_names=is_root,
            has_chart=is_root or width_m > chart_width_m(tree) / 2,
            is_coarse=width_m > FINE_BUILDINGS_M and not is_finest,
            tuft_side=tuft_side if is_finest else 0,
        )
