"""The Atlas view: the `atlas` export itself, with names that a click renames."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import param
from panel.custom import JSComponent

from skerry.app.atlas_work import atlas_work
from skerry.app.boot.component import script
from skerry.app.boot.deferred_modules import DownloadError
from skerry.app.island.atlas_table import AtlasTable
from skerry.app.island.in_view import ATLAS_SIZE, window_in_view
from skerry.app.island.unused_names import UnusedNames
from skerry.app.jobs import pause
from skerry.app.kit import Fold, Group, Text, control
from skerry.app.state import State
from skerry.errors import ExportError
from skerry.export import atlas
from skerry.settings import renames
from skerry.settings.addresses import address_in
from skerry.window import Window
from skerry.world import World

TABLE_FOLD = "For the table"
HINT = "Click a name to change it, or elsewhere to look closer."
NOT_DOWNLOADED = "The atlas needs a download that did not arrive. This is the colour map."
WAIT_WHILE_HELD = 0.15  # seconds in which a newer world spares the work


class AtlasSheet(JSComponent):
    _esm = script("atlas.js")

    svg = param.String()
    longest = param.Integer(renames.MAX_LENGTH)

    def __init__(self, on_rename: Callable[[str, str], object]) -> None:
        super().__init__(visible=False)
        self._on_rename = on_rename

    def _handle_msg(self, data: Any) -> None:
        self._on_rename(*data)


class Drawn(NamedTuple):
    world: World
    window: Window  # the part of it that the map had in view

    def has_land_of(self, world: World) -> bool:
        mine = self.world
        return mine.heights is world.heights and mine.recipe.camera == world.recipe.camera


class AtlasView:
    """`sheet` stands in for the map while it is `visible`. `controls` go in the sidebar.

    A draft has other towns than the finished land, so the map shows until that is drawn.
    """

    def __init__(self, state: State, on_drawn: Callable[[], object]) -> None:
        self._state, self._on_drawn = state, on_drawn
        self.sheet, self._note = AtlasSheet(state.action(self._rename)), Text(HINT)
        self._unused = UnusedNames(state)
        self._hexes = control(state, "hexes")
        self._hex_size = control(state, "hex_size", placeholder="Such as 6 mi or 200 m")
        self._misfit = Text(kind="problem")
        table = Fold(TABLE_FOLD, lambda: AtlasTable(state).parts)
        self._own_controls = Group(
            self._note, self._hexes, self._hex_size, self._misfit, table, visible=False
        )
        self.controls = Group(self._unused.group, self._own_controls, visible=False)
        for group in (self._unused.group, self._own_controls):
            group.param.watch(self._show_controls, "visible")
        self._drawn: Drawn | None = None
        self._tried: World | None = None

    def follow(self, world: World) -> None:
        """Call this with every world that the tab shows, in any view."""
        self._own_controls.visible = is_chosen = world.recipe.view == "atlas"
        self._hexes.visible = not world.recipe.hex_size
        if not is_chosen:
            self._note.param.update(text=HINT, kind="note")
        if world is not self._tried:
            self._state.cancel("atlas")
        drawn = self._drawn
        self.sheet.visible = is_chosen and drawn is not None and drawn.has_land_of(world)
        is_current = self.sheet.visible and drawn and drawn.world.recipe == world.recipe
        self._unused.follow(world, drawn.window if drawn and is_current else None)
        if is_chosen and not is_current and self._state.finished and world is not self._tried:
            self._state.run(self._draw, world, name="atlas")

    async def _draw(self, world: World) -> None:
        await pause(WAIT_WHILE_HELD if self._state.live else 0)
        if world is not self._state.world:
            return
        self._tried = world
        try:
            window = await window_in_view(self._state, world, self._state.base_in_use, ATLAS_SIZE)
            svg = await self._svg_of(window)
        except DownloadError:
            self._note.param.update(text=NOT_DOWNLOADED, kind="problem")
        else:
            self._note.param.update(text=HINT, kind="note")
            self.sheet.svg, self._drawn = svg, Drawn(world, window)
        self._on_drawn()

    async def _svg_of(self, window: Window) -> str:
        """Hexes that do not fit are left out. The setting stays, as it may suit a closer view."""
        draw = partial(atlas.in_pieces, with_large_names=True)
        try:
            svg, misfit = await atlas_work(draw, window), ""
        except ExportError as error:
            window = replace(window, recipe=replace(window.recipe, hex_size="", hexes=0))
            svg = await atlas_work(draw, window)
            misfit = f"{error}.".replace("hex_size", self._hex_size.label, 1)
        self._misfit.text = misfit
        return svg

    def _show_controls(self, *_: object) -> None:
        self.controls.visible = self._unused.group.visible or self._own_controls.visible

    def _rename(self, key: str, new: str) -> None:
        """The new name takes the place of every earlier one, whichever form that had."""
        from skerry.places.rename_checks import renames_at  # late, to keep the start short

        names, address = self._state.recipe.names, address_in(key)
        if address and (drawn := self._drawn):
            window = replace(drawn.window, recipe=replace(drawn.window.recipe, names=names))
            others = renames.without(names, renames_at(address, window))
            self._state.change(names=renames.with_name(others, key, new))
