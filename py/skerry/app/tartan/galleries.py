"""Small tartans to choose from: shuffles, cloths and the quantum runes."""

from dataclasses import replace
from typing import Any

from panel.viewable import Viewable, Viewer

from skerry.app.jobs import pause
from skerry.app.kit import Button, Gallery, Group, Text, Thumbnail
from skerry.app.state import State
from skerry.app.tartan import labels
from skerry.generation import generate
from skerry.generators import with_choice
from skerry.generators.tartan import pattern
from skerry.portable.arithmetic import Floats
from skerry.recipe import SETTINGS, Recipe
from skerry.render.cloth import swatch
from skerry.settings import DEFAULTS
from skerry.settings.cloths import CLOTHS
from skerry.settings.drawings import RUNES
from skerry.settings.weaves import PLAIN, joins_qubits
from skerry.world import World

SHUFFLES = 5  # at a time, beside the tartan as it was measured
SECONDS_BEFORE_THUMBNAILS = 0.05


def thumbnail(value: Any, label: str, heights: Floats, cloth: str, weave: str = PLAIN) -> Thumbnail:
    return Thumbnail(value, label, swatch(heights, cloth, joins_qubits(weave)))


class Variations(Viewer):
    """The tartan's shuffles and cloths. They are not redrawn during a drag or a stroke."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        look = {"columns": 6}
        self._shuffles = Gallery("Shuffles", lambda number: state.change(shuffle=number), **look)
        self._cloths = Gallery("Cloths", lambda cloth: state.change(cloth=cloth), **look)
        more = Button("More", self._next_page, kind="quiet", help="Five more shuffles")
        about = Text("One run, with its qubits read in other orders.")
        self._layout = Group(
            Group(self._shuffles, Group(about, more, kind="spread"), title="Shuffles"),
            Group(self._cloths, title="Cloth"),
        )
        state.on_world("tartan", self._refresh)

    def __panel__(self) -> Viewable:
        return self._layout

    def _refresh(self, _: World) -> None:
        if not self._state.live:
            self._state.run(self._fill, name="variations")

    def _numbers(self) -> range:
        first = max(self._state.recipe.shuffle - 1, 0) // SHUFFLES * SHUFFLES + 1
        return range(first, min(first + SHUFFLES, int(SETTINGS["shuffle"].bounds[1]) + 1))

    def _next_page(self) -> None:
        self._state.change(shuffle=self._numbers().stop % (SETTINGS["shuffle"].bounds[1] + 1))

    async def _fill(self) -> None:
        await pause(SECONDS_BEFORE_THUMBNAILS)
        if self._state.live:
            return
        recipe = self._state.recipe
        tartan = generate(with_choice(replace(recipe, shuffle=0), "tartan")).heights
        shuffles = {n: pattern.shuffled(tartan, n, recipe.seed) for n in (0, *self._numbers())}
        self._shuffles.offer(
            [
                thumbnail(n, str(n or "None"), each, recipe.cloth, recipe.weave)
                for n, each in shuffles.items()
            ]
        )
        self._shuffles.show(recipe.shuffle)
        chosen = shuffles[recipe.shuffle]
        self._cloths.offer(
            [thumbnail(cloth, cloth.title(), chosen, cloth, recipe.weave) for cloth in CLOTHS]
        )
        self._cloths.show(recipe.cloth)


class QuantumRunes(Viewer):
    """A gallery of runes. Picking one applies all the settings that it was made with."""

    def __init__(self, state: State) -> None:
        super().__init__()
        names = ("weave", "axis", "decode", "shots", "noise", "shuffle")
        plain = {name: DEFAULTS[name] for name in names}
        self._runes = {
            (rune, angle): generate(with_choice(Recipe(motif=rune, angle=angle), "tartan")).heights
            for angle in pattern.RUNE_ANGLES
            for rune in RUNES
        }
        self._gallery = Gallery(
            "Quantum runes",
            lambda rune: state.change(motif=rune[0], angle=rune[1], **plain),
            columns=len(RUNES),
            captions=False,
        )
        self._cloth = ""
        state.on_recipe("tartan", self._update)

    def __panel__(self) -> Viewable:
        return Group(self._gallery, Text(labels.RUNE_NOTE))

    def _update(self, recipe: Recipe) -> None:
        if self._cloth != recipe.cloth:
            self._cloth = recipe.cloth
            self._gallery.offer(
                [
                    thumbnail(rune, _name(*rune), heights, recipe.cloth)
                    for rune, heights in self._runes.items()
                ]
            )
        self._gallery.show((recipe.motif, recipe.angle) if recipe.weave == PLAIN else None)


def _name(rune: str, angle: float) -> str:
    return f"{labels.MOTIF_NAMES[rune]} at {SETTINGS['angle'].written(angle).replace('pi', 'π')}"
