"""The land under other values of one setting, such as other seeds, to pick from."""

import random
from collections.abc import Mapping
from dataclasses import replace

from panel.viewable import Viewable, Viewer

from skerry.app.jobs import pause
from skerry.app.kit import Button, Fold, Gallery, Group, Thumbnail
from skerry.app.seeds import random_seed
from skerry.app.state import State
from skerry.generation import draft
from skerry.generators import shaping
from skerry.recipe import Recipe
from skerry.render import picture
from skerry.settings import DEFAULTS
from skerry.settings.tiles import WHOLE_MAP
from skerry.world import window_of

SEEDS, SIDE = 9, 128


class LandGallery(Viewer):
    """Its pictures arrive one by one, and only while `fold` is open and no slider is held."""

    def __init__(self, state: State, fold: Fold, setting: str, label: str, columns: int) -> None:
        super().__init__()
        self._state, self._fold, self._setting = state, fold, setting
        self._gallery = Gallery(
            label, lambda value: state.change(**{setting: value}), columns=columns
        )
        self._thumbnails: list[Thumbnail] = []
        self._settings: Recipe | None = None
        self._base: object = None
        state.on_world("island", self._refresh)
        fold.param.watch(self._refresh, "opened")

    def __panel__(self) -> Viewable:
        return self._gallery

    def offer(self, labels: Mapping[str, str]) -> None:
        """Replace the values to pick from."""
        self._thumbnails = [Thumbnail(value, label) for value, label in labels.items()]
        self._show_thumbnails()
        self._refresh()

    def _refresh(self, *_: object) -> None:
        self._gallery.show(getattr(self._state.recipe, self._setting))
        if self._should_draw():
            self._state.run(self._fill, name=self)

    def _should_draw(self) -> bool:
        state = self._state
        is_showing = self._fold.opened and self._fold.visible and state.recipe.mode == "island"
        return is_showing and state.finished and not state.live

    async def _fill(self) -> None:
        shared = {self._setting: DEFAULTS[self._setting], "size": SIDE, "tile": WHOLE_MAP}
        settings = Recipe(**shaping(replace(self._state.recipe, **shared)))
        base = self._state.base_in_use
        if settings != self._settings or base is not self._base:
            self._settings, self._base = settings, base
            self._thumbnails = [each._replace(pixels=None) for each in self._thumbnails]
        self._show_thumbnails()
        for index, thumbnail in enumerate(self._thumbnails):
            await pause()
            if thumbnail.pixels is None and self._should_draw():
                world = draft(replace(settings, **{self._setting: thumbnail.value}), base)
                self._thumbnails[index] = thumbnail._replace(pixels=picture(window_of(world)))
                self._show_thumbnails()

    def _show_thumbnails(self) -> None:
        self._gallery.offer(self._thumbnails)
        self._gallery.show(getattr(self._state.recipe, self._setting))


def seed_gallery(state: State, fold: Fold) -> Group:
    def offer_more() -> None:
        seeds = list(dict.fromkeys(random_seed(dice) for _ in range(2 * SEEDS)))
        gallery.offer({seed: seed for seed in seeds[:SEEDS]})

    dice = random.Random(state.recipe.seed)
    gallery = LandGallery(state, fold, "seed", "Seeds", columns=3)
    offer_more()
    return Group(gallery, Button("More seeds", offer_more, icon="dice"))
