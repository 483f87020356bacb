"""The island in 3D: the heights and colours that the glb export has, drawn by three.js."""

import param
from panel.custom import JSComponent

from skerry.app.boot.component import script
from skerry.app.kit.pictures import packed
from skerry.render.pictures import at_stage, surface
from skerry.world import World, window_of

MESH_SIDE, TEXTURE_SIDE = 512, 1025


class Terrain(JSComponent):
    _esm = script("terrain.js")

    land = param.List(doc="The mesh's side, its heights as float32, and the packed colours.")
    sea_level = param.Number(0)
    steepness = param.Number(0, doc="The relief, in widths of the map.")
    light = param.Number(0)

    def __init__(self) -> None:
        super().__init__()
        self._heights: object = None
        self._stage = ""

    def draw(self, world: World) -> None:
        recipe = world.recipe
        self.param.update(
            sea_level=world.sea_level, steepness=recipe.relief / recipe.width, light=recipe.light
        )
        if world.heights is self._heights and recipe.stage == self._stage:
            return
        self._heights, self._stage = world.heights, recipe.stage
        window = at_stage(window_of(world).thinned(TEXTURE_SIDE))
        mesh = window.resampled(min(window.side, MESH_SIDE))
        self.land = [mesh.side, mesh.heights.astype("<f4").tobytes(), packed(surface(window))]
