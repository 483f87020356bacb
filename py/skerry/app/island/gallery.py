"""Other seeds under the same settings, to pick from."""

import random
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
from skerry.settings.tiles import WHOLE_MAP
from skerry.world import window_of

COUNT, SIDE = 9, 128


class SeedGallery(Viewer):
    """Its pictures arrive one by one, and only while `fold` is open and no slider is held."""

    def __init__(self, state: State, fold: Fold) -> None:
        super().__init__()
        self._state, self._fold = state, fold
        self._random = random.Random(state.recipe.seed)
        self._gallery = Gallery("Seeds", lambda seed: state.change(seed=seed), columns=3)
        self._layout = Group(self._gallery, Button("More seeds", self._new_seeds, icon="dice"))
        self._settings: Recipe | None = None
        self._base: object = None
        self._new_seeds()
        state.on_world("island", self._refresh)
        fold.param.watch(self._refresh, "opened")

    def __panel__(self) -> Viewable:
        return self._layout

    def _new_seeds(self) -> None:
        seeds = dict.fromkeys(random_seed(self._random) for _ in range(2 * COUNT))
        self._thumbnails = [Thumbnail(seed, seed) for seed in list(seeds)[:COUNT]]
        self._refresh()

    def _refresh(self, *_: object) -> None:
        if self._should_draw():
            self._state.run(self._fill, name="seed gallery")

    def _should_draw(self) -> bool:
        state = self._state
        is_showing = self._fold.opened and self._fold.visible and state.recipe.mode == "island"
        return is_showing and state.finished and not state.live

    async def _fill(self) -> None:
        settings = Recipe(
            **shaping(replace(self._state.recipe, seed="", size=SIDE, tile=WHOLE_MAP))
        )
        base = self._state.base_in_use
        if settings != self._settings or base is not self._base:
            self._settings, self._base = settings, base
            self._thumbnails = [each._replace(pixels=None) for each in self._thumbnails]
        self._show_thumbnails()
        for index, thumbnail in enumerate(self._thumbnails):
            await pause()
            if thumbnail.pixels is None and self._should_draw():
                pixels = picture(window_of(draft(replace(settings, seed=thumbnail.value), base)))
                self._thumbnails[index] = thumbnail._replace(pixels=pixels)
                self._show_thumbnails()

    def _show_thumbnails(self) -> None:
        self._gallery.offer(self._thumbnails)
        self._gallery.show(self._state.recipe.seed)
