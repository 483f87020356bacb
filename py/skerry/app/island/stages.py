"""How an island is made, step by step, and which steps are circuits."""

from dataclasses import replace

from panel.viewable import Viewable, Viewer

from skerry.app.island import labels
from skerry.app.kit import Fold, Gallery, Group, Text, Thumbnail
from skerry.app.state import State
from skerry.generators import family_of
from skerry.render import picture
from skerry.world import World, window_of

SIDE = 176


class Stages(Viewer):
    def __init__(self, state: State, fold: Fold) -> None:
        super().__init__()
        self._state, self._fold = state, fold
        self._gallery = Gallery("Stages", lambda stage: state.change(stage=stage), columns=3)
        self._note = Text(kind="body")
        self._layout = Group(self._gallery, self._note, Text(labels.CLICK_A_CELL, manual="page"))
        self._heights: object = None
        state.on_world("island", self._paint)
        fold.param.watch(self._repaint, "opened")

    def __panel__(self) -> Viewable:
        return self._layout

    def _repaint(self, *_: object) -> None:
        if self._state.world:
            self._paint(self._state.world)

    def _paint(self, world: World) -> None:
        if not self._fold.opened:
            return
        recipe, family = world.recipe, family_of(world.recipe)
        self._gallery.visible = bool(family.stages)
        if not family.stages:
            self._note.text = family.method
            return
        if self._state.finished and world.heights is not self._heights:
            self._heights = world.heights
            self._gallery.offer([_thumbnail(world, stage) for stage in family.stages])
        self._gallery.show(recipe.stage)
        self._note.text = family.wording(recipe.edition).stages[recipe.stage].note


def _thumbnail(world: World, stage: str) -> Thumbnail:
    recipe = replace(world.recipe, stage=stage, view="colour")
    pixels = picture(replace(window_of(world).thinned(SIDE), recipe=recipe))
    return Thumbnail(stage, family_of(recipe).wording(recipe.edition).stages[stage].label, pixels)
