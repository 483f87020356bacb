"""The Places tool: a click adds a pin, a drag moves a place, and a card renames or removes it."""

from math import dist

from panel.viewable import Viewable, Viewer

from skerry.app.island import labels
from skerry.app.island.map_plot import MapPlot
from skerry.app.island.place_layers import SYMBOLS
from skerry.app.island.places import VIEWS_WITH_SETTLEMENT, Places
from skerry.app.island.tiling import Tiling
from skerry.app.kit import Button, Choice, Entry, Group, Row, Text, control
from skerry.app.state import State
from skerry.app.undo import undo_buttons
from skerry.errors import RecipeError
from skerry.places import editing
from skerry.places.editing import Handle
from skerry.settings.paint import Point

KINDS = {kind: symbol.label for kind, symbol in SYMBOLS.items()}
SETTLING = 0.012  # map widths by which a place may come to stand apart from its pin


class PinTool(Viewer):
    """Points from the plot are in its own units, and those of handles in map widths."""

    def __init__(self, state: State, plot: MapPlot, places: Places) -> None:
        super().__init__()
        self._state, self._plot, self._places = state, plot, places
        self._kind = "town"
        self._chosen: Handle | None = None  # the one whose card is open, or that is carried
        self._is_carried = False
        self._touched: Point = (0, 0)
        self._kinds = Choice("Add", KINDS, self._choose_kind, kind="menu", hide_label=True)
        self._kinds.show(self._kind)
        self._hint = Text(labels.PLACES, manual="places")
        self._clear = Button("Clear pins", lambda: state.change(pins=""), makes_step=True)
        self._settlement = control(state, "settlement")
        self._layout = Group(
            Row(self._kinds, *undo_buttons(state, "island")),
            self._hint,
            self._settlement,
            Row(self._clear),
        )

        self._name = Entry("Name", state.action(self._rename), makes_step=True)
        self._fault = Text(kind="problem")
        buttons = [
            Button("Move", self._carry, help="Then click where it should stand."),
            Button("Remove", state.action(self._remove), makes_step=True),
            # A finger that aims beside a place finds the place, and may have meant a new one.
            Button("Add here", state.action(self._add), makes_step=True),
        ]
        close = Button("Close", lambda: self._choose(None), icon="close", kind="icon")
        plot.card.objects = [Row(self._name, close), self._fault, Group(*buttons, kind="line")]
        plot.handlers.update(touch=state.action(self._touch), drop=state.action(self._drop))
        places.on_change = self._follow_handles

    def __panel__(self) -> Viewable:
        return self._layout

    def use(self, is_in_use: bool) -> None:
        """Call this at every change of recipe too."""
        self._layout.visible = self._plot.is_pinning = is_in_use
        self._settlement.visible = self._state.recipe.view not in VIEWS_WITH_SETTLEMENT
        self._clear.disabled = not self._state.recipe.pins
        self._places.edit(is_in_use)
        if not is_in_use:
            self._choose(None)

    def _choose_kind(self, kind: str) -> None:
        self._kind = kind
        self._kinds.show(kind)
        self._choose(None)

    def _touch(self, x: float, y: float, reach: float) -> None:
        self._touched, chosen = self._on_map((x, y)), self._chosen
        if chosen and self._is_carried:
            self._move(chosen, self._touched)
        elif (near := self._handle_near((x, y), reach)) or chosen:
            self._choose(near)
        else:
            self._add()

    def _add(self) -> None:
        self._choose(None)
        self._edit(editing.added(self._state.recipe, self._kind, *_checked(self._touched)))

    def _drop(self, start: Point, end: Point, reach: float) -> None:
        if handle := self._handle_near(start, reach):
            self._move(handle, self._on_map(end))

    def _move(self, handle: Handle, point: Point) -> None:
        self._choose(None)
        self._edit(editing.moved(self._state.recipe, handle, *_checked(point)))

    def _carry(self) -> None:
        self._choose(self._chosen, is_carried=True)

    def _rename(self, name: str) -> bool:
        recipe, chosen = self._state.recipe, self._chosen
        return not chosen or self._edit(editing.renamed(recipe, chosen, name))

    def _remove(self) -> None:
        if chosen := self._chosen:
            self._choose(None)
            self._edit(editing.removed(self._state.recipe, chosen))

    def _edit(self, changes: editing.Changes) -> bool:
        return self._state.change(pins=changes["pins"], names=changes["names"])

    def _choose(self, handle: Handle | None, is_carried: bool = False) -> None:
        self._chosen, self._is_carried = handle, is_carried and handle is not None
        self._plot.card_at, self._hint.text = [], labels.PLACES
        if handle and is_carried:
            self._hint.text = f"Click where {handle.name or 'it'} should stand."
        elif handle:
            left, top, side = Tiling.of(self._state.recipe).whole_map
            self._name.param.update(label=KINDS[handle.kind], visible=handle.kind != "road")
            self._name.show(handle.name)
            self._fault.text = handle.note
            self._plot.card_at = [left + handle.x * side, top + handle.y * side]

    def _follow_handles(self) -> None:
        """The card stays with its place while that is renamed, and closes once it has gone."""
        if chosen := self._chosen:
            alike = [each for each in self._places.handles if each.kind == chosen.kind]
            found = _nearest(alike, (chosen.x, chosen.y), SETTLING)
            self._choose(found, self._is_carried)

    def _handle_near(self, point: Point, reach: float) -> Handle | None:
        side = Tiling.of(self._state.recipe).whole_map.side
        return _nearest(self._places.handles, self._on_map(point), reach / side)

    def _on_map(self, point: Point) -> Point:
        left, top, side = Tiling.of(self._state.recipe).whole_map
        return (point[0] - left) / side, (point[1] - top) / side


def _nearest(handles: list[Handle], point: Point, reach: float) -> Handle | None:
    away = {each: dist((each.x, each.y), point) for each in handles}
    return min((each for each in away if away[each] <= reach), key=away.__getitem__, default=None)


def _checked(point: Point) -> Point:
    if not all(0 <= at <= 1 for at in point):
        raise RecipeError("that is off the map; a pin goes inside the dashed outline")
    return point
