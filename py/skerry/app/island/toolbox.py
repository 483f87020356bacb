"""The map's tools, in groups. Only the chosen group shows its options."""

from typing import TYPE_CHECKING

from panel.viewable import Viewable, Viewer

from skerry.app.island.brushes import BRUSH_SETS, Brushes
from skerry.app.island.obstacles import clear_the_way, obstacle_to
from skerry.app.island.preview import Preview, Remark
from skerry.app.kit import Choice, Group
from skerry.app.state import State

if TYPE_CHECKING:
    from skerry.app.island.pin_tool import PinTool

GROUPS = {"": "Move", "paint": "Paint", "sculpt": "Sculpt", "places": "Places"}


class Toolbox(Viewer):
    def __init__(self, state: State, preview: Preview) -> None:
        super().__init__()
        self._state, self._preview, self._group = state, preview, ""
        self._groups = Choice("Tools", GROUPS, state.action(self.choose))
        self._offer = Remark("callout")
        self.brushes = Brushes(state, preview.map, preview.wet_paint)
        self.pins: PinTool | None = None
        self._layout = Group(self._groups, self._offer, self.brushes, preview.places.faults)
        self._view = state.recipe.view
        state.on_recipe("island", lambda recipe: self._follow(recipe.view))

    def __panel__(self) -> Viewable:
        return self._layout

    def choose(self, group: str) -> None:
        if group == "places" and not self.pins:
            from skerry.app.island.pin_tool import PinTool  # late, to keep the start short

            self.pins = PinTool(self._state, self._preview.map.plot, self._preview.places)
            *above, faults = self._layout.objects
            self._layout.objects = [*above, self.pins, faults]
        self._group = group
        self._update()

    def _follow(self, view: str) -> None:
        """The Realms view asks for a click on a border, which a tool would take as an edit."""
        if view == "realms" != self._view:
            self._group = ""
        self._view = view
        self._update()

    def _update(self) -> None:
        state, group = self._state, self._group
        if state.live:
            return
        reason, remedy = obstacle_to(state, group)
        self._groups.show(group)
        self._offer.say(reason, remedy, lambda: clear_the_way(state, group))
        ready = "" if reason else group
        if self.pins:
            self.pins.use(ready == "places")
        self.brushes.use(BRUSH_SETS.get(ready))
        self._preview.map.show_outline()
