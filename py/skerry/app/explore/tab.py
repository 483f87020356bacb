"""The board, beside the rules and the exports."""

from dataclasses import replace
from functools import partial

from panel.viewable import Viewable, Viewer

from skerry.app.explore import rules
from skerry.app.explore.board import Board
from skerry.app.explore.walking import Walker
from skerry.app.kit import Button, Fold, Row, Text, Workspace, control
from skerry.app.kit.layout import Part
from skerry.app.sampling import SamplingNote
from skerry.app.state import State
from skerry.recipe import Recipe
from skerry.render import picture
from skerry.world import World, window_of

ARROWS = {
    "W": ("west", "left"),
    "N": ("north", "up"),
    "S": ("south", "down"),
    "E": ("east", "right"),
}
FLAT_VIEWS = {"colour": "Colour", "contour": "Contour", "grey": "Grey"}
RULES = (
    "Each time you get further from the start than ever before, a new ring of land leaves the "
    "mist. Where you stand sets the angles of that ring's qubits, so wander: circling round "
    "before you strike out raises cliffs."
)


class ExploreTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._painted: tuple[Recipe, bool] | None = None
        walker = Walker(state)
        self._board = Board(walker.step, walker.step_towards)
        self._heading, self._status = Text(kind="heading"), Text(kind="status")
        self._restart = Button(
            "Start over", lambda: state.change(walk=""), icon="undo", makes_step=True
        )
        self._export = Fold("Export", self._build_exports)
        self._was_complete = False
        arrows = [
            Button(f"Step {way}", partial(walker.step, move), icon=icon, kind="icon")
            for move, (way, icon) in ARROWS.items()
        ]
        controls: list[Part] = [
            self._heading,
            self._status,
            SamplingNote(state, "explore", "this land is speckled or flattened."),
            Row(*arrows, even=True),
            Text(RULES, manual="explore"),
            self._restart,
            Fold("Sea and light", self._build_view_controls),
            self._export,
        ]
        self._layout = Workspace(self._board, controls)
        state.on_recipe("explore", self._update)
        state.on_world("explore", self._paint)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        is_complete = rules.rings(recipe.walk) == rules.LAST_RING
        if is_complete:
            hint, heading = "The land is whole", "You made a world"
            status = "No mist is left. The link holds your path, and the land is ready to export."
        else:
            hint = "" if recipe.walk else "Walk with the arrow keys, or tap and hold the map"
            heading = "Walk a world into being"
            status = "Nothing exists until you go there. Reach any corner to finish the land."
        self._board.show_path(recipe.walk, hint)
        self._heading.text, self._status.text = heading, status
        self._restart.disabled = not recipe.walk
        if is_complete != self._was_complete:
            self._export.opened = self._was_complete = is_complete

    def _paint(self, world: World) -> None:
        """Steps over old ground change nothing, and must not swap a sharp picture for a draft."""
        recipe, is_sharp = self._state.recipe, self._state.finished
        land = replace(recipe, walk=rules.direct_path(recipe.walk))
        if self._painted not in ((land, True), (land, is_sharp)):
            self._painted = land, is_sharp
            self._board.show_land(
                picture(window_of(world), self._state.cache), rules.rings(recipe.walk)
            )

    def _build_view_controls(self) -> list[Part]:
        return [
            control(self._state, "view", FLAT_VIEWS),
            *(control(self._state, name) for name in ("sea_level", "light")),
        ]

    def _build_exports(self) -> Viewer:
        from skerry.app.exports import ExportPanel

        return ExportPanel(self._state)
