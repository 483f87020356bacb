"""The places of the world on the map: found when the page is idle, and kept up with the pins."""

from collections.abc import Callable

from skerry.app.island.map_plot import MapPlot
from skerry.app.island.place_layers import PlaceLayers
from skerry.app.island.ways import streets_in_view, ways_of
from skerry.app.jobs import pause, work_through
from skerry.app.kit import Button, Group, Text
from skerry.app.state import State
from skerry.generators import has_setting, shaping
from skerry.places.editing import Handle, handles
from skerry.places.pin_checks import pin_notes
from skerry.recipe import Recipe
from skerry.settings import DEFAULTS, pins
from skerry.settings.addresses import STEPS
from skerry.settings.pins import RANKS, Pin
from skerry.world import World, window_of

VIEWS_WITH_PLACES = ("colour", "contour")
VIEWS_WITH_SETTLEMENT = ("atlas", "3d", "realms")  # in the others, the Places tool has its slider
WAIT_FOR_PLACES = 0.1  # seconds in which a newer world spares the work
MOST_FAULTS = 3  # that are spelt out beside the map


class Places:
    """`handles` always match the recipe's pins, so an edit need not wait for the last one's roads.

    `faults` goes in the sidebar, and says which pins do not hold.
    """

    def __init__(self, state: State, plot: MapPlot) -> None:
        self._state, self._plot, self._layers = state, plot, PlaceLayers(plot)
        self.handles: list[Handle] = []
        self.on_change: Callable[[], object] = str
        self._is_editing = False
        self._found: tuple[World, list[Handle]] | None = None
        self._base: object = None  # the heightmap that those were found on
        self._failing: list[Pin] = []
        self._note = Text(kind="status")
        unpin = Button("Unpin", self._unpin, makes_step=True)
        self.faults = Group(self._note, unpin, kind="callout", visible=False)
        state.on_recipe("island", lambda _: self._show())
        plot.param.watch(self._follow_view, "viewport")

    def edit(self, is_editing: bool) -> None:
        """While places are edited, all of them show, in every view of the map."""
        if is_editing != self._is_editing:
            self._is_editing = is_editing
            self._show()
            if self._state.world:
                self.follow(self._state.world)

    def follow(self, world: World) -> None:
        """Call this with every world that the tab shows. A draft has other towns, so it waits."""
        state, recipe = self._state, world.recipe
        state.cancel("places")
        is_wanted = has_setting(recipe, "pins") and (recipe.pins or self._is_showing)
        if is_wanted and state.finished and not state.live:
            state.run(self._find, world, name="places")

    @property
    def _is_showing(self) -> bool:
        recipe = self._state.recipe
        is_plain = recipe.view in VIEWS_WITH_PLACES and recipe.stage == DEFAULTS["stage"]
        return has_setting(recipe, "pins") and (is_plain or self._is_editing)

    async def _find(self, world: World) -> None:
        await pause(0 if self._is_current else WAIT_FOR_PLACES)
        window = window_of(world)
        found = await work_through(handles(window))
        ways = await work_through(ways_of(window))
        notes = await work_through(pin_notes(window))
        await pause()
        if not _has_same_places(world.recipe, self._state.recipe):
            return
        self._found, self._base = (world, found), self._state.base_in_use
        self._layers.show_ways(ways)
        self._show_faults(notes)
        self._show()
        self._follow_view()

    @property
    def _is_current(self) -> bool:
        """Whether what was found is of this land, though perhaps under other pins."""
        state, found = self._state, self._found
        is_same = found and shaping(found[0].recipe) == shaping(state.recipe)
        return bool(is_same) and self._base is state.base_in_use

    def _show(self) -> None:
        recipe = self._state.recipe
        self.handles = []
        if has_setting(recipe, "pins"):
            world, found = self._found if self._found and self._is_current else (None, [])
            self.handles = updated(found, world.recipe.pins if world else "", recipe.pins)
        if not (has_setting(recipe, "pins") and recipe.pins):
            self._show_faults({})
        self._layers.set_visible(self._is_showing and self._is_current)
        self._show_handles()
        self.on_change()

    def _show_handles(self) -> None:
        shown = self.handles if self._is_showing else []
        self._layers.show_handles(shown, self._state.recipe, self._is_editing)

    def _follow_view(self, *_: object) -> None:
        self._show_handles()
        self._layers.fit_widths()
        if self._found and self._is_showing and self._is_current:
            self._state.run(self._build_towns, self._found[0], name="streets")

    async def _build_towns(self, world: World) -> None:
        await pause(WAIT_FOR_PLACES)
        is_idle = self._plot.viewport and not (self._state.live or self._plot.trail)
        if is_idle and _has_same_places(world.recipe, self._state.recipe):
            towns = await work_through(streets_in_view(window_of(world), self._plot.viewport))
            self._layers.show_towns(towns)

    def _show_faults(self, notes: dict[int, str]) -> None:
        listed = pins.read(self._state.recipe.pins)
        self._failing = [listed[number] for number in notes]
        lines, more = list(notes.values())[:MOST_FAULTS], len(notes) - MOST_FAULTS
        self._note.text = "\n".join(lines + [f"And {more} more."] * (more > 0))
        self.faults.visible = bool(notes)

    def _unpin(self) -> None:
        kept = [pin for pin in pins.read(self._state.recipe.pins) if pin not in self._failing]
        self._state.change(pins=pins.written(kept))


def updated(found: list[Handle], pins_then: str, pins_now: str) -> list[Handle]:
    """The handles that other pins will give, as far as that can be told with no survey."""
    if pins_then == pins_now:
        return found
    then, now = pins.read(pins_then), pins.read(pins_now)
    known = {then[each.pin]: each for each in found if each.pin is not None}
    removed = {(pin.target, pin.east, pin.south) for pin in now if pin.kind == "remove"}
    has_spawn = any(pin.kind == "spawn" for pin in now)

    def is_gone(handle: Handle) -> bool:
        kind = "town" if handle.kind in RANKS else handle.kind
        address = kind, round(handle.x * STEPS), round(handle.y * STEPS)
        return address in removed or (kind == "spawn" and has_spawn)

    def handle_of(pin: Pin) -> Handle:
        return known.get(pin) or Handle(pin.kind, pin.east / STEPS, pin.south / STEPS, pin.name)

    return [each for each in found if each.pin is None and not is_gone(each)] + [
        handle_of(pin)._replace(pin=number)
        for number, pin in enumerate(now)
        if pin.kind != "remove"
    ]


def _has_same_places(one: Recipe, other: Recipe) -> bool:
    return shaping(one) == shaping(other) and (one.pins, one.names) == (other.pins, other.names)
