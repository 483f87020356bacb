"""A tartan beside its motif and the controls that shape it."""

from panel.viewable import Viewable, Viewer

from skerry.app.hardware import hardware_fold
from skerry.app.kit import Button, Fold, Group, Row, Text, Workspace, control
from skerry.app.state import State
from skerry.app.tartan import labels
from skerry.app.tartan.editor import MotifEditor
from skerry.app.tartan.galleries import QuantumRunes, Variations
from skerry.app.tartan.player import Player
from skerry.app.tartan.preview import Preview
from skerry.generators import PRESETS
from skerry.recipe import Recipe


class TartanTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._preview = preview = Preview(state)
        self._island_note = Text(manual="tartan")
        comparison = Fold("Beside a classical blur", lambda: Text(labels.COMPARISON))
        comparison.param.watch(lambda event: self._compare(event.new), "opened")
        controls = [
            control(state, "angle"),
            Player(state),
            comparison,
            MotifEditor(state, preview.point_at),
            Variations(state),
            self._island_note,
            Row(Button("See the island", self._see_island, icon="right", makes_step=True)),
            Fold("Fourteen quantum runes", lambda: QuantumRunes(state)),
            Fold("Axis, shots and noise", self._build_sampling),
            Fold("Seamless texture", self._build_texture),
            hardware_fold(state, "tartan"),
        ]
        self._layout = Workspace(preview.pictures, controls, preview.below)
        state.on_recipe("tartan", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        if not self._state.live or not self._island_note.text:
            self._island_note.text = (
                labels.SHAPES_ISLAND if PRESETS[recipe.preset].uses_tartan else labels.NOT_ON_ISLAND
            )

    def _compare(self, is_shown: bool) -> None:
        self._layout.wide = is_shown
        self._preview.compare(is_shown)

    def _see_island(self) -> None:
        recipe = self._state.recipe
        self._state.change(
            mode="island", preset=recipe.preset if PRESETS[recipe.preset].uses_tartan else "woven"
        )

    def _build_sampling(self) -> Viewable:
        state = self._state
        return Group(
            control(state, "axis"),
            control(state, "shots"),
            control(state, "noise"),
            Text(labels.SAMPLING),
            control(state, "seed"),
            Text(labels.SEED),
        )

    def _build_texture(self) -> Viewer:
        from skerry.app.tartan.texture import Texture  # on first use, to keep the start short

        return Texture(self._state)
