"""A tartan beside its motif and the controls that shape it."""

from panel.viewable import Viewable, Viewer

from skerry.app.first_visit import FIRST_VISIT
from skerry.app.hardware import hardware_bar, hardware_fold
from skerry.app.kit import Button, Fold, Group, Row, Text, Workspace, control
from skerry.app.state import State
from skerry.app.tartan import labels
from skerry.app.tartan.editor import MotifEditor
from skerry.app.tartan.galleries import QuantumRunes, Variations
from skerry.app.tartan.own_colours import OwnColours
from skerry.app.tartan.player import Player
from skerry.app.tartan.preview import TartanPreview
from skerry.generators import PRESETS
from skerry.recipe import Recipe
from skerry.recipe.ignored import is_ignored
from skerry.settings import weaves
from skerry.settings.cloths import CLOTHS


class TartanTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._preview = preview = TartanPreview(state)
        self._island_note = Text(manual="tartan")
        comparison = Fold("Beside a classical blur", lambda: Text(labels.COMPARISON))
        comparison.param.watch(lambda event: self._compare(event.new), "opened")
        self._weaves = Fold(labels.WEAVE_FOLD, self._build_weaves)
        self._colours = Fold("Your own colours", lambda: OwnColours(state))
        self._in_use: set[Fold] = set()
        editor = MotifEditor(state, "tartan", preview.point_at)
        state.drop_handlers["tartan"] = editor.open_dropped_file
        controls = [
            control(state, "angle"),
            Player(state, "tartan"),
            self._island_note,
            Row(Button("See the island", self._see_island, icon="right", makes_step=True)),
            self._weaves,
            comparison,
            editor,
            Variations(state),
            self._colours,
            Fold("Fourteen quantum runes", lambda: QuantumRunes(state)),
            Fold("Axis, shots and noise", self._build_sampling),
            Fold("Seamless texture", self._build_texture),
            hardware_fold(state, "tartan"),
        ]
        below = [hardware_bar(state, "tartan"), *preview.below]
        self._layout = Workspace(preview.pictures, controls, below)
        state.on_recipe("tartan", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        if not self._state.live or not self._island_note.text:
            self._island_note.text = (
                labels.SHAPES_ISLAND if PRESETS[recipe.preset].uses_tartan else labels.NOT_ON_ISLAND
            )
        is_plain = recipe.weave == weaves.PLAIN
        self._weaves.title = (
            labels.WEAVE_FOLD if is_plain else f"Weave: {weaves.label(recipe.weave)}"
        )
        is_given = (recipe.edition, recipe.weave) == (FIRST_VISIT.edition, FIRST_VISIT.weave)
        self._open_once_used(self._weaves, not (is_plain or is_given))
        self._open_once_used(self._colours, recipe.cloth not in CLOTHS)

    def _open_once_used(self, fold: Fold, is_used: bool) -> None:
        """A link that uses a fold's settings opens it, but the user may close it again."""
        if is_used and fold not in self._in_use:
            self._in_use.add(fold)
            fold.opened = True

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
        axis = control(state, "axis")
        state.on_recipe("tartan", lambda now: setattr(axis, "visible", not is_ignored(now, "axis")))
        return Group(
            axis,
            control(state, "shots"),
            control(state, "noise"),
            Text(labels.SAMPLING),
            control(state, "seed"),
            Text(labels.SEED),
        )

    def _build_weaves(self) -> Viewer:
        from skerry.app.tartan.weave_panel import WeavePanel  # on first use: plots import slowly

        return WeavePanel(self._state, self._weaves)

    def _build_texture(self) -> Viewer:
        from skerry.app.tartan.texture import Texture  # on first use, to keep the start short

        return Texture(self._state)
