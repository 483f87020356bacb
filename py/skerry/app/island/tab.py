"""An island beside the controls that shape it."""

from panel.viewable import Viewable, Viewer

from skerry.app.first_visit import NEWEST_EDITION
from skerry.app.hardware import hardware_bar, hardware_fold
from skerry.app.island import labels, strokes
from skerry.app.island.drops import take_drops
from skerry.app.island.gallery import seed_gallery
from skerry.app.island.heightmap import OwnHeightmap
from skerry.app.island.places import VIEWS_WITH_SETTLEMENT
from skerry.app.island.preview import Preview, Remark
from skerry.app.island.stages import Stages
from skerry.app.island.tile_choice import TileChoice
from skerry.app.island.toolbox import Toolbox
from skerry.app.kit import Button, Fold, Group, Row, Text, Workspace, control
from skerry.app.kit.layout import Part
from skerry.app.seeds import random_seed
from skerry.app.state import State
from skerry.generators import (
    BASE_PRESETS,
    FAMILIES,
    PRESETS,
    family_of,
    has_bedrock,
    preset_of,
    settings_read,
)
from skerry.generators.family import COMMON_SETTINGS, TARTAN_SETTINGS
from skerry.recipe import SETTINGS, Recipe
from skerry.recipe.ignored import is_ignored
from skerry.settings import DEFAULTS, weaves

# These have their controls elsewhere. Any other setting that a preset reads is in the main list.
ELSEWHERE = {
    "preset",
    "gates",
    "extent",
    "view",
    "stage",
    "names",
    "hexes",
    "eras",
    "realm_shot",
    "hex_size",
    "atlas",
    "tile",
    "paint",
    "pins",
    "edition",
    "grain",
    "strike",
    "wind",
    "landform",
    *COMMON_SETTINGS,
    *TARTAN_SETTINGS,
}
ELSEWHERE -= {"sea_level", "angle"}
LABELS = {"angle": "Tartan angle"}


class IslandTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._preset_note, self._land_note = Text(), Text()
        read = {name for family in PRESETS.values() for name in family.every_setting}
        self._controls = {
            name: control(state, name, label=LABELS.get(name, setting.label))
            for name, setting in SETTINGS.items()
            if name in read - ELSEWHERE
        }
        presets = {name: family.presets[name].label for name, family in PRESETS.items()}
        groups = [
            labels.PRESET_GROUPS.get(folder, folder.capitalize())
            for folder, family in FAMILIES.items()
            for _ in family.presets
        ]
        self._stages = Fold("How it is made", lambda: Stages(state, self._stages))
        self._gallery = Fold("Seed gallery", lambda: seed_gallery(state, self._gallery))
        self._editor = Fold("Write your own", self._build_editor)
        self._heightmap = Fold("Your own heightmap", lambda: OwnHeightmap(state))
        self._weaves = Fold("Weave", self._build_bedrock)
        self._landform = Fold("Landform and wind", self._build_landform)
        self._shelf = Group(self._weaves, kind="shelf")
        self._offer = Remark("line")
        self._width = control(state, "width", help="The country keeps its true scale at any width.")
        dice = Button("New seed", self._new_seed, icon="dice", kind="icon", makes_step=True)
        self._exports = Fold("Export", self._build_exports)
        self._preview = preview = Preview(state)
        climate, land = self._controls["climate"], self._controls["land"]
        toolbox = Toolbox(state, preview)
        controls: list[Part] = [
            take_drops(state, toolbox.brushes.trace, self._heightmap),
            *preview.atlas_controls,
            control(state, "preset", presets, groups=groups),
            self._preset_note,
            self._offer,
            Row(control(state, "seed"), dice),
            self._shelf,
            climate,
            toolbox,
            self._width,
            land,
            self._land_note,
            *(widget for widget in self._controls.values() if widget not in (climate, land)),
            self._landform,
            self._editor,
            self._heightmap,
            self._gallery,
            self._stages,
            Fold("Shots and noise", self._build_sampling),
            self._exports,
            hardware_fold(state, "island"),
        ]
        below = [hardware_bar(state, "island"), *preview.below]
        self._layout = Workspace(preview.pictures, controls, below)
        self._layout.wide = True
        self._last = Recipe()
        state.on_recipe("island", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        if self._state.live:  # no control comes or goes under a slider that is held
            return
        last, self._last = self._last, recipe
        family = family_of(recipe)
        self._preset_note.text = family.presets[recipe.preset].note
        for name, widget in self._controls.items():
            widget.visible = not is_ignored(recipe, name) and _shows(recipe.view, name)
        self._land_note.text = idle = _why_land_is_idle(self._state)
        self._controls["land"].param.update(disabled=bool(idle))
        self._editor.visible = "gates" in family.every_setting
        self._width.visible = bool(preset_of(recipe).true_widths_m)
        self._shelf.visible = self._weaves.visible = self._landform.visible = has_bedrock(recipe)
        self._weaves.title = f"Weave: {weaves.label(recipe.weave)}"
        is_old = "edition" in family.settings and recipe.edition < NEWEST_EDITION
        self._offer.say(labels.OLD_EDITION * is_old, "Try it", self._use_newest_edition)
        self._gallery.visible = family.uses_seed(recipe)
        self._heightmap.visible = recipe.preset in BASE_PRESETS
        # Open the matching fold when the custom preset or an earlier stage is chosen.
        if recipe.preset == "custom" != last.preset:
            self._editor.opened = True
        if recipe.landform == "custom" != last.landform:
            self._landform.opened = True
        if last.stage != recipe.stage != DEFAULTS["stage"]:
            self._stages.opened = True

    def _use_newest_edition(self) -> None:
        self._state.change(edition=NEWEST_EDITION)

    def _new_seed(self) -> None:
        self._state.change(seed=random_seed())

    def _build_sampling(self) -> list[Viewable]:
        sliders = [control(self._state, name) for name in ("shots", "noise")]
        return [*sliders, Text(labels.SAMPLING)]

    # These import on first use, to keep the page's start short.

    def _build_bedrock(self) -> Viewer:
        from skerry.app.island.bedrock import BedrockControls

        return BedrockControls(self._state, self._preview.map.plot, self._weaves)

    def _build_landform(self) -> Viewer:
        from skerry.app.island.landform import LandformControls

        return LandformControls(self._state)

    def _build_editor(self) -> Viewer:
        from skerry.app.qubit.custom_terrain import CustomEditor

        return CustomEditor(self._state)

    def _build_exports(self) -> Viewer:
        from skerry.app.exports import ExportPanel

        return ExportPanel(
            self._state, TileChoice(self._state, self._preview.map.plot, self._exports)
        )


def _why_land_is_idle(state: State) -> str:
    """`land` sizes the seed's island, so it does nothing once something has taken its place."""
    recipe = state.recipe
    if "paint" not in settings_read(recipe) and state.base_in_use is None:
        return ""
    start = "heightmap" if state.base_in_use is not None else strokes.start_of(recipe.paint)
    return "" if is_ignored(recipe, "land") else labels.LAND_IS_IDLE.get(start, "")


def _shows(view: str, setting: str) -> bool:
    return setting != "settlement" or view in VIEWS_WITH_SETTLEMENT
