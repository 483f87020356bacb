"""The island as a map, in 3D or as an atlas, with its read-out and its label."""

from typing import TYPE_CHECKING

from panel.viewable import Viewable

from skerry.app import browser
from skerry.app.downloads import download
from skerry.app.island import labels
from skerry.app.island.atlas_view import AtlasView
from skerry.app.island.map_view import MapView
from skerry.app.island.wet_paint import WetPaint
from skerry.app.kit import Button, Group, Text, control
from skerry.app.state import State
from skerry.generators import family_of
from skerry.settings import DEFAULTS
from skerry.sources import describe_source
from skerry.world import World

if TYPE_CHECKING:
    from skerry.app.island.terrain import Terrain

VIEWS = {"colour": "Colour", "contour": "Contour", "grey": "Grey", "3d": "3D", "atlas": "Atlas"}
DOWNLOADS = {"picture": "Download PNG", "glb": "Download GLB", "atlas": "Download SVG"}


class Preview:
    """`pictures` and `below` are its parts of the tab's workspace, with `atlas_controls`."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.map = MapView(state)
        self.wet_paint = WetPaint(state, self.map.plot.wet_paint)
        self._map = self.map.plot
        self._atlas = AtlasView(state, lambda: self._paint(self._world))
        self.atlas_controls = self._atlas.controls
        self._terrain: Terrain | None = None
        self._missing_for_3d = ""  # see site/ui/webgl.js
        self._label, self._banner_text = Text(kind="caption"), Text(kind="status")
        self._banner_button = Button("", self._reset_view, makes_step=True)
        self._banner = Group(self._banner_text, self._banner_button, kind="banner", visible=False)
        self._download = Button(DOWNLOADS["picture"], self._save, icon="download", kind="primary")
        self.pictures = Group(self._banner, self._map, self._atlas.sheet)
        views = control(state, "view", VIEWS, hide_label=True, kind="segments")
        self.below: list[Viewable] = [
            Group(views, self._download, kind="spread"),
            self._label,
        ]
        state.on_world("island", self._paint)

    def _paint(self, world: World) -> None:
        state, recipe = self._state, world.recipe
        self._world = world
        side = len(world.heights)
        result = f"{side}×{side} · {state.fingerprint}" if state.finished else "draft"
        source = describe_source(recipe, has_base=state.base_in_use is not None)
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
        if self._terrain:
            self._terrain.visible = recipe.view == "3d"
        self._map.visible = self._format == "picture"
        self._download.label = DOWNLOADS[self._format]
        self._show_banner()

    @property
    def _format(self) -> str:
        """The export that is most like what is showing."""
        if self._terrain and self._terrain.visible:
            return "glb"
        return "atlas" if self._atlas.sheet.visible else "picture"

    def _show_banner(self) -> None:
        """Show a banner if the picture is an earlier stage, one tile, or a map in place of 3D."""
        stage = self._world.recipe.stage
        if stage in self._world.stages:
            stages = list(family_of(self._world.recipe).stages)
            text = f"This is stage {stages.index(stage) + 1} of {len(stages)}"
            button_label = "Show finished land"
        elif (tile := self._world.recipe.tile) != DEFAULTS["tile"] and not self._missing_for_3d:
            text, button_label = f"Downloads and 3D use tile {tile}", "Whole map"
        else:
            text, button_label = labels.NO_3D.get(self._missing_for_3d, ""), "Show the map"
        self._banner_text.text, self._banner_button.label = text, button_label
        self._banner.visible = bool(text)

    def _reset_view(self) -> None:
        is_staged = self._world.recipe.stage in self._world.stages
        name = "stage" if is_staged else "view" if self._missing_for_3d else "tile"
        self._state.change(**{name: DEFAULTS[name]})

    async def _load_terrain(self) -> None:
        from skerry.app.island.terrain import Terrain

        self._missing_for_3d = await browser.use("webgl.js", "missingFor3D")
        self._terrain = None if self._missing_for_3d else Terrain(self._state)
        self._paint(self._world)
        if self._terrain:
            self.pictures.objects = [*self.pictures.objects, self._terrain]

    def _save(self) -> None:
        download(self._state, self._format)
