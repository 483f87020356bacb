"""The island in 3D: the scene of the glb export, drawn by three.js."""

from math import sqrt
from typing import Any

import numpy as np
import param
from panel.custom import JSComponent

from skerry.app.boot.component import script
from skerry.app.jobs import pause, work_through
from skerry.app.kit.pictures import packed
from skerry.app.state import WAIT_WHILE_HELD, State
from skerry.places.gazetteer import places_in_pieces
from skerry.places.plots import plots_in
from skerry.places.townscape import townscape
from skerry.places.units import life_size
from skerry.render.pictures import surface
from skerry.scene import Scene, skin
from skerry.scene.mesh import Mesh
from skerry.scene.models import model
from skerry.scene.water import fresh_water
from skerry.window import Window
from skerry.world import World, window_of

MESH_SIDE = 513
LEAST_STEEPNESS, MOST_EXAGGERATION = 0.06, 8  # of a country that is seen from above
WALKED_CELL_M = 16  # on coarser ground the walker is taller and quicker
WAIT_FOR_DETAIL = 0.25  # seconds in which a newer world spares the work


class Terrain(JSComponent):
    """Ground and water follow every draft. The finer parts wait until the sliders rest."""

    _esm = script("terrain.js")

    land = param.Dict({}, doc="The ground and the water, at the width and relief that it names.")
    detail = param.Dict(
        {}, doc="Finer textures, instances, buildings and markers for that land, or nothing."
    )
    steepness = param.Number(0, doc="The relief, in widths of the land.")
    light = param.Number(0)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._world: World | None = None  # that `land` shows

    def draw(self, world: World) -> None:
        recipe, window, shown = world.recipe, window_of(world), self._world
        changes: dict[str, object] = {
            "steepness": recipe.relief / window.width,
            "light": recipe.light,
        }
        is_same = shown and shown.heights is world.heights and shown.recipe.stage == recipe.stage
        # While width or relief is dragged, the browser only stretches what it has.
        if not (is_same and shown and (self._state.live or _looks(shown) == _looks(world))):
            self._world = world
            self._scene = Scene(
                window.at_stage(window.recipe.stage), MESH_SIDE, cache=self._state.cache
            )
            changes |= {"land": self._land(self._scene), "detail": {}}
        self.param.update(**changes)
        if not self.detail:
            self._state.run(self._add_detail, name="terrain detail")

    def _land(self, scene: Scene) -> dict[str, Any]:
        window, ground = scene.window, scene.ground
        sea, texels = window.sea_level * window.recipe.relief, window.thinned(MESH_SIDE)
        tops = np.maximum(ground.points[..., 1], fresh_water(window, scene.side)[0]).clip(sea)
        return {
            "width": window.width,
            "relief": window.recipe.relief,
            "sea": sea,
            "lifeSize": life_size(window.ground.scale, window.recipe),
            **_giant_sizes(window, scene.side),
            "side": scene.side,
            "floor": tops.astype(np.float32).tobytes(),
            "ground": _packed_mesh(ground.mesh),
            "uv": skin.coordinates(ground, texels).tobytes(),
            "colours": packed(surface(texels, self._state.cache)),
            "waters": [_packed_mesh(mesh) for mesh in scene.waters],
        }

    async def _add_detail(self) -> None:
        state, scene = self._state, self._scene
        is_staged = scene.window.recipe.stage in scene.window.ground.stages
        if is_staged or not state.finished:
            return
        await pause(WAIT_FOR_DETAIL)
        while state.live:
            await pause(WAIT_WHILE_HELD)
        if not (self.visible and state.recipe.mode == "island"):
            return
        window = scene.window
        for plot, box in plots_in(window):  # each keeps its places and its towns
            await work_through(places_in_pieces(plot, window.recipe, window.sea_level))
            await work_through(townscape(plot, window.recipe, window.sea_level, box))
        await pause()
        instances = scene.instances
        await pause()
        colours = await work_through(scene.colours())
        normal_map = await work_through(scene.normal_map())
        built = (await work_through(scene.built())).meshes
        await pause()
        self.detail = {
            "built": [_packed_mesh(mesh) for mesh in built],
            "uv": skin.coordinates(scene.ground, scene.texels).tobytes(),
            "colours": packed(colours),
            "normalMap": packed(normal_map),
            "instances": [
                {"parts": [_packed_mesh(part) for part in model(name)], "rows": rows.tobytes()}
                for name, rows in instances.items()
            ],
            "markers": [
                {"position": position, "kind": place["kind"], "name": place.get("name", "")}
                for position, place in scene.markers
            ],
        }


def _giant_sizes(window: Window, side: int) -> dict[str, float]:
    """At true scale a country looks flat from above, and takes hours to cross on foot."""
    if not window.ground.scale.is_true:
        return {"exaggeration": 1, "stride": 1}
    exaggeration = round(LEAST_STEEPNESS * window.width / window.recipe.relief)
    stride = sqrt(window.width / (side - 1) / WALKED_CELL_M)
    return {"exaggeration": min(max(exaggeration, 1), MOST_EXAGGERATION), "stride": max(stride, 1)}


def _looks(world: World) -> dict[str, object]:
    """The settings that the scene is made from. The browser moves the sun."""
    return vars(world.recipe) | {"light": None, "view": None}


def _packed_mesh(mesh: Mesh) -> dict[str, Any]:
    return {
        "positions": mesh.positions.tobytes(),
        "normals": mesh.normals.tobytes(),
        "triangles": mesh.triangles.tobytes(),
        "material": mesh.material._asdict(),
    }
