"""The island in 3D, drawn by three.js. The link's `standpoint` says whether someone walks in it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import param
from panel.custom import JSComponent

from skerry.app.boot.component import script
from skerry.app.changes import LAND, is_walking
from skerry.app.island.terrain.bearings import spawn_of
from skerry.app.island.terrain.facts import facts_of, is_streamed
from skerry.app.island.terrain.frame import Frame, Pose
from skerry.app.island.terrain.kits import kit_of, plain_kit
from skerry.app.island.terrain.packing import Packed
from skerry.app.island.terrain.patches import Extras, PatchMaker
from skerry.app.island.terrain.quadtree import Viewpoint
from skerry.app.island.terrain.streaming import Stream
from skerry.app.island.tiling import HOME
from skerry.app.jobs import give_way, pause, work_through
from skerry.app.state import WAIT_WHILE_HELD, State
from skerry.app.world_cache import SMALL
from skerry.generators import shaping
from skerry.pieces import finish
from skerry.scene import Scene
from skerry.settings.standpoint import AT_SPAWN, Standpoint
from skerry.world import World, window_of

MESH_SIDE = 513
LEAST_STEEPNESS, MOST_EXAGGERATION = 0.06, 8  # of a country that is seen from above
WAIT_FOR_DETAIL = 0.25  # seconds in which a newer world spares the work
NOT_IN_SCENE = ("light", "view", "camera", "standpoint")  # the browser moves the sun


class Terrain(JSComponent):
    """Ground and water follow every draft. The finer parts wait until the sliders rest.

    Kits and patches go to the browser as messages: see `receive` in site/ui/terrain/land.js.
    It sends back:

    - "ready" once it can take them
    - "walk" (a pose, or none for the spawn) and "leave", each of which is a step of the history
    - "rest" (serial, pose) when the walker has moved, which is no step
    """

    _esm = script("terrain.js")

    order = param.Dict({"serial": 0}, doc="The `place` to stand, or none to look from above.")
    stretch = param.Number(1, doc="The factor on the block's heights.")
    exaggeration = param.Integer(1, doc="The part of that which is not in the recipe.")
    light = param.Number(0)
    # The page sets this. It is a property, not a message, so that only the newest is handled.
    viewpoint = param.List(doc="The serial of the order that it follows, and a `Viewpoint`.")

    def __init__(self, state: State, world: World) -> None:
        super().__init__()
        self._state, self._is_ready, self._is_filling = state, False, False
        self._climate = ""  # whose kit the browser has
        self._agreed: object = None  # the standpoint and its land, as the browser has them
        self._serial, self._newest = 0, world
        self._take(world)
        state.on_recipe("island", lambda _: self._follow_standpoint())
        self.param.watch(self._follow_viewpoint, "viewpoint")

    def draw(self, world: World) -> None:
        recipe, shown, self._newest = world.recipe, self._world, world
        is_same = shown.heights is world.heights and shown.recipe.stage == recipe.stage
        # While width or relief is dragged, the browser only stretches what it has.
        if not (is_same and (self._state.live or _looks(shown) == _looks(world))):
            self._take(world)
        elif self._has_sketch:
            self._fit_block()
        self._follow_standpoint()
        self._refill()

    def _fit_block(self) -> None:
        recipe, made = self._newest.recipe, self._world.recipe
        exaggeration = _exaggeration(self._newest)
        stretch = exaggeration * (recipe.relief / made.relief) / (recipe.width / made.width)
        self.param.update(light=recipe.light, stretch=stretch, exaggeration=exaggeration)

    def _take(self, world: World) -> None:
        window, state = window_of(world), self._state
        self._world, self._has_sketch, self._has_detail = world, False, False
        self._scene = Scene(window.at_stage(window.recipe.stage), MESH_SIDE, cache=state.cache)
        self._frame, self._stream = Frame.of(window), Stream(state, self._scene, self._send_msg)
        self._block = PatchMaker(self._scene, self._frame.in_metres(HOME), state.cache)
        if not self._is_ready:
            return
        if state.live or window.side <= SMALL:  # in pieces, each would be overtaken by the next
            state.cancel("terrain sketch")
            self._send_sketch(finish(self._block.sketch()))
        else:
            state.run(self._sketch_slowly, name="terrain sketch")

    async def _sketch_slowly(self) -> None:
        await give_way()
        self._send_sketch(await work_through(self._block.sketch()))
        self._refill()

    def _send_sketch(self, patch: Packed) -> None:
        self._send_block(patch, isNewWorld=True)
        self._has_sketch = True
        self._fit_block()

    def _send_block(self, patch: Packed, **more: object) -> None:
        self._send_msg({"block": patch, "facts": facts_of(self._scene), **more})

    def _handle_msg(self, data: Any) -> None:
        name, *arguments = data
        handlers: dict[str, Callable[..., None]] = {
            "ready": self._start,
            "walk": self._walk,
            "leave": self._leave,
            "rest": self._rest,
        }
        self._state.run(handlers[name], *arguments)

    def _start(self) -> None:
        self._is_ready, self._climate = True, ""
        self._send_msg({"kit": plain_kit()})
        self._take(self._world)
        self._refill()

    def _walk(self, pose: Pose | None = None) -> None:
        place = self._frame.standpoint_at(pose) if pose else AT_SPAWN
        if not is_walking(self._state.recipe):  # the button may be pressed twice before it changes
            self._state.change(standpoint=str(place))

    def _leave(self) -> None:
        self._state.change(standpoint="")

    def _rest(self, serial: int, pose: Pose) -> None:
        """It is too late if a link or a step has since sent the walker elsewhere."""
        if serial == self._serial:
            standpoint = str(self._frame.standpoint_at(pose))
            self._agreed = self._whereabouts(standpoint)
            self._state.look(standpoint=standpoint)

    def _whereabouts(self, standpoint: str) -> object:
        recipe = self._state.recipe
        return standpoint and (standpoint, self._frame, *(getattr(recipe, name) for name in LAND))

    def _follow_standpoint(self) -> None:
        recipe = self._state.recipe
        standpoint = recipe.standpoint if is_walking(recipe) else ""
        if self._agreed == (whereabouts := self._whereabouts(standpoint)):
            return
        self._agreed, self._serial = whereabouts, self._serial + 1
        if standpoint != AT_SPAWN:  # which is known only once the world has its places
            self._send_to(self._frame.pose_at(Standpoint.read(standpoint)) if standpoint else None)
        self._refill()

    def _follow_viewpoint(self, _: object) -> None:
        if not self._is_filling:
            self._refill()

    def _send_to(self, pose: Pose | None) -> None:
        self.order = {"serial": self._serial, "place": pose}

    def _refill(self) -> None:
        self._state.run(self._fill, name="terrain detail")

    @property
    def _is_wanted(self) -> bool:
        """Detail gives way to a newer world, and to another view or tab."""
        state, recipe = self._state, self._state.recipe
        is_current = state.finished and shaping(recipe) == shaping(self._world.recipe)
        return self._has_sketch and is_current and (recipe.mode, recipe.view) == ("island", "3d")

    async def _fill(self) -> None:
        await pause(0 if self._stream.held or is_walking(self._state.recipe) else WAIT_FOR_DETAIL)
        while self._state.live:
            await pause(WAIT_WHILE_HELD)
        if not self._is_wanted:
            return
        scene, recipe = self._scene, self._state.recipe
        if self.order["serial"] != self._serial:
            self._send_to(await work_through(spawn_of(scene.window)))
        if is_streamed(scene) and self._climate != recipe.climate:
            self._send_msg({"kit": await work_through(kit_of(recipe.climate))})
            self._climate = recipe.climate
        if is_streamed(scene) and is_walking(recipe):
            await self._add_tiles()
        elif not (self._has_detail or recipe.stage in scene.window.ground.stages):
            make = (
                partial(self._block.detailed, Extras()) if scene.is_detailed else self._block.plain
            )
            self._send_block(await work_through(make()))
            self._has_detail = True

    async def _add_tiles(self) -> None:
        """A move does not cancel this, or no tile would be finished under a fast flight."""
        self._is_filling = True
        try:
            while self._is_wanted and self.viewpoint[:1] == [self._serial]:
                at = Viewpoint(*self.viewpoint[1:])
                if not await self._stream.add_next(at):
                    return
                await give_way()
        finally:
            self._is_filling = False


def _exaggeration(world: World) -> int:
    """At true scale a country looks flat from above."""
    window = window_of(world)
    wanted = round(LEAST_STEEPNESS * window.width / window.recipe.relief)
    return min(max(wanted, 1), MOST_EXAGGERATION) if window.ground.scale.is_true else 1


def _looks(world: World) -> dict[str, object]:
    """The settings that the scene is made from."""
    return vars(world.recipe) | dict.fromkeys(NOT_IN_SCENE)
