"""The island as a map, in 3D or as an atlas, with its read-out and its label."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from panel.viewable import Viewable, Viewer

from skerry.app import browser
from skerry.app.boot.deferred_modules import DownloadError
from skerry.app.changes import is_walking
from skerry.app.downloads import download
from skerry.app.island import labels
from skerry.app.island.atlas_view import AtlasView
from skerry.app.island.in_view import ATLAS_SIZE, square_in_view, window_in_view
from skerry.app.island.map_view import MapView
from skerry.app.island.places import Places
from skerry.app.island.tile_choice import tile_in_view, use_tile_in_view
from skerry.app.island.tiling import HOME
from skerry.app.island.view_choice import view_choice
from skerry.app.island.wet_paint import WetPaint
from skerry.app.jobs import give_way
from skerry.app.kit import Button, Group, Text
from skerry.app.kit.layout import Part
from skerry.app.state import State
from skerry.circuit_kinds.realms import why_no_realms
from skerry.generators import family_of, has_tiles
from skerry.running.sources import describe_source
from skerry.settings import DEFAULTS
from skerry.world import World

if TYPE_CHECKING:
    from skerry.app.island.realms.view import RealmsView
    from skerry.app.island.terrain.view import Terrain

DOWNLOADS = {"picture": "Download PNG", "glb": "Download GLB", "atlas": "Download SVG"}
# Imported one by one, as the controls would wait too long for all at once.
STEPS_TO_3D = ("skerry.app.island.terrain.frame", "skerry.scene", "skerry.app.island.terrain.view")


class Remark(Viewer):
    """A line about the picture, with a button. Without text it is hidden."""

    def __init__(self, kind: str) -> None:
        super().__init__()
        self._work: Callable[[], object] = str
        self._text = Text(kind="note" if kind == "line" else "status")
        self._button = Button("", lambda: self._work(), makes_step=True)
        self._layout = Group(self._text, self._button, kind=kind, visible=False)

    def __panel__(self) -> Viewable:
        return self._layout

    def say(self, text: str, label: str, work: Callable[[], object]) -> None:
        self._text.text, self._button.label, self._work = text, label, work
        self._layout.visible = bool(text)


class Preview:
    """`pictures` and `below` are its parts of the tab's workspace, with `atlas_controls`."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.map = MapView(state)
        self.wet_paint = WetPaint(state, self.map.plot.wet_paint)
        self._map = self.map.plot
        self.places = Places(state, self._map)
        self._atlas = AtlasView(state, lambda: self._paint(self._world))
        self._terrain: Terrain | None = None
        self._missing_for_3d = ""  # see site/ui/webgl.js
        self._label = Text(kind="caption")
        # A banner would cover names that can be clicked, so the atlas has its remark beside it.
        self._banner, self._callout = Remark("banner"), Remark("callout")
        self._realms: RealmsView | None = None
        self._realm_controls = Group(visible=False)
        self.atlas_controls: list[Part] = [
            self._callout,
            self._atlas.controls,
            self._realm_controls,
        ]
        self._download = Button(DOWNLOADS["picture"], self._save, icon="download", kind="primary")
        self.pictures = Group(self._banner, self._map, self._atlas.sheet)
        self.below: list[Viewable] = [
            Group(view_choice(state), self._download, kind="spread"),
            self._label,
        ]
        state.on_world("island", self._paint)

    def _paint(self, world: World) -> None:
        state, recipe = self._state, world.recipe
        self._world = world
        side = len(world.heights)
        result = f"{side}×{side} · {state.fingerprint}" if state.finished else "draft"
        source = describe_source(recipe, has_base=state.base_in_use is not None)
        if state.base_in_use is not None and state.files.heightmap:
            source = f"Your heightmap {state.files.heightmap.name}, not in the link · {source}"
        self._label.text = f"{source} · {result}"
        if recipe.view != "3d":
            self._missing_for_3d = ""  # so that choosing 3D again tries again
        elif not (self._terrain or self._missing_for_3d):
            state.run(self._load_terrain, name="terrain")
        if self._terrain and recipe.view == "3d":
            self._terrain.draw(world)
        elif not self.wet_paint.stands_in_for(world):
            self.map.draw(world)
        self._atlas.follow(world)
        self.places.follow(world)
        self._follow_realms(world)
        if self._terrain:
            self._terrain.visible = recipe.view == "3d"
        is_covered = self._atlas.sheet.visible or (self._terrain and self._terrain.visible)
        self._map.visible = not is_covered
        self._download.label = DOWNLOADS[self._format]
        self._show_banner()

    def _follow_realms(self, world: World) -> None:
        recipe = world.recipe
        is_chosen = recipe.view == "realms" and not why_no_realms(recipe)
        if is_chosen and not self._realms:
            self._state.run(self._load_realms, name="realms view")
        self._realm_controls.visible = is_chosen
        if self._realms:
            self._realms.follow(world if is_chosen and recipe.stage not in world.stages else None)

    @property
    def _format(self) -> str:
        """The export of the chosen view, even while the map stands in until that is drawn."""
        view = self._state.recipe.view
        if view == "3d" and not self._missing_for_3d:
            return "glb"
        return "atlas" if view == "atlas" else "picture"

    def _show_banner(self) -> None:
        is_atlas = self._world.recipe.view == "atlas"
        used, other = (self._callout, self._banner) if is_atlas else (self._banner, self._callout)
        used.say(*self._banner_now())
        other.say("", "", str)

    def _banner_now(self) -> tuple[str, str, Callable[[], object]]:
        """Why the picture is not simply the whole finished land, and a button's label and work."""
        state, recipe = self._state, self._world.recipe

        def reset(*names: str) -> Callable[[], object]:
            return partial(state.change, **{name: DEFAULTS[name] for name in names})

        if recipe.stage in self._world.stages:
            stages = list(family_of(recipe).stages)
            text = f"This is stage {stages.index(recipe.stage) + 1} of {len(stages)}"
            return text, "Show finished land", reset("stage")
        if self._missing_for_3d:
            return labels.NO_3D[self._missing_for_3d], "Show the map", reset("view")
        if recipe.view == "atlas" and square_in_view(recipe) != HOME:
            return labels.ATLAS_OF_VIEW, "Whole map", reset("tile", "camera")
        if is_walking(recipe):
            return "", "", str
        is_moved = recipe.camera and has_tiles(recipe)
        if recipe.view == "3d" and is_moved and str(tile_in_view(recipe)) != recipe.tile:
            return labels.TILE_IN_3D, "Show the tile in view", partial(use_tile_in_view, state)
        text = f"Exports and 3D use tile {recipe.tile}" if recipe.tile != DEFAULTS["tile"] else ""
        return text, "Whole map", reset("tile", "camera")

    async def _load_terrain(self) -> None:
        self._missing_for_3d = await browser.use("webgl.js", "missingFor3D")
        if not self._missing_for_3d:
            try:
                for step in STEPS_TO_3D:
                    importlib.import_module(step)
                    await give_way()
                from skerry.app.island.terrain.view import Terrain
            except DownloadError:
                self._missing_for_3d = "download"
            else:
                self._terrain = Terrain(self._state, self._world)
        self._paint(self._world)
        if self._terrain:
            self.pictures.objects = [*self.pictures.objects, self._terrain]

    async def _load_realms(self) -> None:
        await give_way()
        from skerry.app.island.realms.view import RealmsView

        await give_way()
        self._realms = RealmsView(self._state, self._map)
        await give_way()
        self._realm_controls.objects = [self._realms.panel.layout]
        self._follow_realms(self._world)

    def _save(self) -> None:
        state, format = self._state, self._format
        is_moved = format != "glb" and square_in_view(state.recipe) != HOME
        size = ATLAS_SIZE if format == "atlas" else state.recipe.size
        cut = partial(window_in_view, state, size=size) if is_moved else None
        download(state, self._download, format, cut=cut)
