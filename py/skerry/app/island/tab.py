"""An island beside the controls that shape it."""

from panel.viewable import Viewable, Viewer

from skerry.app.hardware import hardware_fold
from skerry.app.island import words
from skerry.app.island.gallery import SeedGallery, uses_seed
from skerry.app.island.heightmap import OwnHeightmap
from skerry.app.island.preview import Preview
from skerry.app.island.stages import Stages
from skerry.app.kit import Button, Fold, Group, Row, Text, Workspace, control
from skerry.app.seeds import random_seed
from skerry.app.state import State
from skerry.circuits import uses_tartan
from skerry.recipe import DEFAULTS, Recipe
from skerry.terrain import natural
from skerry.terrain.overlays import OVERLAYS


class IslandTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._about = Text()
        self._shape = Group(
            *(control(state, name) for name in ("land", "ruggedness", "erosion", "rivers"))
        )
        self._angle = control(state, "angle", label="Tartan angle")
        self._light = control(state, "light")
        self._stages = Fold("How it is made", lambda: Stages(state, self._stages))
        self._gallery = Fold("Seed gallery", lambda: SeedGallery(state, self._gallery))
        self._editor = Fold("Write your own", self._build_editor)
        self._heightmap = Fold("Your own heightmap", lambda: OwnHeightmap(state))
        dice = Button("New seed", self._roll, icon="dice", kind="icon", makes_step=True)
        controls = [
            control(state, "preset", words.PRESET_NAMES),
            self._about,
            Row(control(state, "seed"), dice),
            self._shape,
            control(state, "sea_level"),
            self._angle,
            self._light,
            self._editor,
            self._heightmap,
            self._gallery,
            self._stages,
            Fold("Shots and noise", self._build_sampling),
            Fold("Export", self._build_exports),
            hardware_fold(state, "island"),
        ]
        preview = Preview(state)
        self._layout = Workspace(preview.hero, controls, preview.below)
        self._last = Recipe()
        state.on_recipe("island", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        last, self._last = self._last, recipe
        is_natural, is_overlay = recipe.preset in natural.PRESETS, recipe.preset in OVERLAYS
        self._about.text = words.PRESET_NOTES[recipe.preset]
        self._shape.visible = is_natural
        self._angle.visible = uses_tartan(recipe)
        self._light.visible = recipe.view != "grey"
        self._editor.visible = not (is_natural or is_overlay)
        self._gallery.visible = uses_seed(recipe)
        self._heightmap.visible = is_overlay
        # A fold opens by itself when what it holds explains the picture.
        if recipe.preset == "custom" != last.preset:
            self._editor.opened = True
        if last.stage != recipe.stage != DEFAULTS["stage"]:
            self._stages.opened = True

    def _roll(self) -> None:
        self._state.change(seed=random_seed())

    def _build_sampling(self) -> list[Viewable]:
        sliders = [control(self._state, name) for name in ("shots", "noise")]
        return [*sliders, Text(words.SAMPLING)]

    # These two import on first use, to keep the page's start short.

    def _build_editor(self) -> Viewer:
        from skerry.app.qubit.custom import CustomEditor

        return CustomEditor(self._state)

    def _build_exports(self) -> Viewer:
        from skerry.app.exports import ExportPanel

        return ExportPanel(self._state)
