"""The Weave fold: the cloth that lies under the land, to choose, turn, play and paint."""

from collections.abc import Sequence
from math import cos, radians, sin
from typing import Any

from panel.viewable import Viewable, Viewer

from skerry.app.island import labels
from skerry.app.island.gallery import LandGallery
from skerry.app.island.map_plot import MapPlot
from skerry.app.island.tiling import Tiling
from skerry.app.kit import Button, Fold, Group, Row, Text, control
from skerry.app.kit.controls import seeded_control
from skerry.app.kit.layout import Part
from skerry.app.state import State
from skerry.app.tartan.editor import MotifEditor
from skerry.app.tartan.player import Player
from skerry.generators.landscape.bedrock import strike_degrees
from skerry.generators.tartan.pattern import motif_of
from skerry.recipe import Recipe
from skerry.recipe.ignored import is_ignored
from skerry.settings import motifs
from skerry.settings.paint import Point
from skerry.settings.weaves import PLAIN, WEAVES

# The cloth is then the motif itself, and lies square on the map.
BARE_MOTIF: dict[str, Any] = {"weave": PLAIN, "angle": 0, "strike": 0, "shuffle": 0}


class BedrockControls(Viewer):
    def __init__(self, state: State, plot: MapPlot, fold: Fold) -> None:
        super().__init__()
        self._state, self._plot = state, plot
        weaves = LandGallery(state, fold, "weave", "Weaves", columns=3)
        weaves.offer({name: weave.label for name, weave in WEAVES.items()})
        sides = {side: f"{side}×{side}" for side in motifs.SIDES}
        cells = control(state, "cells", sides, help="More cells make more, and narrower, ridges.")
        state.on_recipe(
            "island", lambda now: setattr(cells, "visible", not is_ignored(now, "cells"))
        )
        self._layout = Group(
            weaves,
            Text(labels.BEDROCK, manual="landscapes"),
            cells,
            control(state, "grain"),
            seeded_control(state, "strike"),
            Group(Player(state, "island").button, Text(labels.PLAY), kind="line"),
            Fold("Paint the motif", self._build_editor),
        )

    def __panel__(self) -> Viewable:
        return self._layout

    def _build_editor(self) -> list[Part]:
        def follow(recipe: Recipe) -> None:
            is_bare = all(getattr(recipe, name) == value for name, value in BARE_MOTIF.items())
            note.text = labels.MOTIF_IS_BARE if is_bare else labels.MOTIF_IS_WOVEN
            bare.disabled = is_bare

        state, note = self._state, Text()
        bare = Button("Use the bare motif", lambda: state.change(**BARE_MOTIF), makes_step=True)
        state.on_recipe("island", follow)
        return [note, Row(bare), MotifEditor(state, "island", self._mark_cell)]

    def _mark_cell(self, cell: Sequence[int]) -> None:
        recipe = self._state.recipe
        left, top, side = Tiling.of(recipe).whole_map
        corners = corners_on_map(recipe, *cell) if cell and not recipe.shuffle else []
        self._plot.mark([(left + x * side, top + y * side) for x, y in corners])


def corners_on_map(recipe: Recipe, row: int, column: int) -> list[Point]:
    """Where a cell of the cloth lies, in map widths, but for the gentle folds of the rock."""
    cells, turn = len(motif_of(recipe)), radians(strike_degrees(recipe))
    corners = []
    for down, across in ((0, 0), (0, 1), (1, 1), (1, 0)):
        x, y = (column + across) / cells - 0.5, (row + down) / cells - 0.5
        corners.append((0.5 + x * cos(turn) - y * sin(turn), 0.5 + x * sin(turn) + y * cos(turn)))
    return corners
