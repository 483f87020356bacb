"""The atlas's fold: its hexes and choices, and the files that a game master takes to the table."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from skerry.app.downloads import download, heading_for
from skerry.app.island.in_view import ATLAS_SIZE, square_in_view, window_in_view
from skerry.app.island.tiling import HOME
from skerry.app.kit import Button, Choice, Group, Slider, Text
from skerry.app.kit.layout import Part, Row
from skerry.app.state import State
from skerry.settings.atlas_choices import MOST_PAGES, MOST_PIXELS, AtlasChoices

SWITCHES = {
    "is_ink": ("Style", {False: "Colour", True: "Black ink"}),
    "is_for_players": ("Copy", {False: "Game master", True: "Players"}),
    "is_fitted": ("Sheet", {False: "Square", True: "Fit the land"}),
}
PAPERS = {"": "One sheet", "a4": "A4", "letter": "Letter"}
PAGES = (1, 2, 4, 6, 9, 12, MOST_PAGES)
PIXELS = (512, 1024, 2048, 4096, MOST_PIXELS)
FILES = {"atlas-pdf": "PDF", "atlas-png": "PNG", "hexes": "Hex table", "gazetteer": "Gazetteer"}
PLAYERS = "The players' copy has no landmarks."


class AtlasTable:
    def __init__(self, state: State) -> None:
        self._state = state
        self._choices = {name: self._choice(name, *each) for name, each in SWITCHES.items()}
        self._choices["paper"] = self._choice("paper", "PDF paper", PAPERS)
        self._choices["pages"] = self._choice("pages", "Pages at most", {}, "menu")
        self._width = Slider("PNG width", self._set_width, stops=list(PIXELS), makes_step=True)
        self._choices["is_for_players"].help = PLAYERS
        self._buttons = {
            format: Button(label, partial(self._save, format), icon="download")
            for format, label in FILES.items()
        }
        self._notes = Text(kind="code", reveal=True)
        buttons = list(self._buttons.values())
        self.parts: list[Part] = [
            *self._choices.values(),
            self._width,
            Group(Row(*buttons[:2], even=True), Row(*buttons[2:], even=True)),
            self._notes,
        ]
        state.param.watch(self._follow, "recipe")
        self._follow()

    def _choice(
        self, name: str, label: str, options: Mapping[Any, str], kind: str = "segments"
    ) -> Choice:
        def choose(value: Any) -> None:
            chosen = AtlasChoices.read(self._state.recipe.atlas)._replace(**{name: value})
            self._state.change(atlas=str(chosen))

        return Choice(label, options, choose, kind=kind, makes_step=True)

    def _set_width(self, width: float | str, live: bool) -> bool:
        """Only a width that is let go counts, since each redraws the atlas."""
        number = width.lower().removesuffix("px") if isinstance(width, str) else round(width)
        others = AtlasChoices.read(self._state.recipe.atlas)._replace(pixels=0)
        return live or self._state.change(atlas=f"{others}, {number} px")

    def _follow(self, *_: object) -> None:
        """A link may hold a number that the menu lacks."""
        recipe, choices = self._state.recipe, self._choices
        chosen = AtlasChoices.read(recipe.atlas)
        choices["pages"].offer({count: str(count) for count in sorted({*PAGES, chosen.pages})})
        self._width.show(width := chosen.pixels or recipe.size, f"{width} px")
        choices["pages"].visible = bool(chosen.paper)
        for name, choice in choices.items():
            choice.show(getattr(chosen, name))

    def _save(self, format: str) -> None:
        state = self._state
        is_moved = square_in_view(state.recipe) != HOME
        cut = partial(window_in_view, state, size=ATLAS_SIZE) if is_moved else None
        download(state, self._buttons[format], format, self._show_notes, cut)

    def _show_notes(self, name: str, notes: list[str]) -> None:
        self._notes.text = "\n".join([heading_for(name), *notes])
