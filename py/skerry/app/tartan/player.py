"""The Play button. Each frame is a live change of the angle, and all are one step of history."""

import time
from collections.abc import Iterable
from math import pi

from panel.viewable import Viewable, Viewer

from skerry.app import browser
from skerry.app.jobs import pause
from skerry.app.kit import Button, Group, Row, Text
from skerry.app.kit.controls import snap_value
from skerry.app.state import State
from skerry.app.tartan import labels, sweep
from skerry.recipe import SETTINGS, Recipe

PAUSE_SECONDS = 0.8
MAX_FRAME_SECONDS = 0.15  # a slow or hidden page plays slowly instead of jumping
CHECKERBOARD = {"motif": "checkerboard", "weave": "tartan", "axis": "y", "shots": 0, "noise": 0}


class Player(Viewer):
    """It plays while the tab `mode` is showing. Its `button` can be used alone."""

    def __init__(self, state: State, mode: str) -> None:
        super().__init__()
        self._state, self._mode = state, mode
        self._angle: float | None = None  # the last one played, or None when not playing
        self.button = Button("Play", self._toggle, icon="play")
        self._note = Text(kind="status")
        collapse = Button("Collapse a checkerboard", self._collapse)
        self._layout = Group(Row(self.button, collapse), self._note)
        state.on_recipe(mode, self._show_note)
        state.param.watch(self._stop_if_changed, "recipe")
        state.param.watch(lambda _: self._stop(), "travelled")

    def __panel__(self) -> Viewable:
        return self._layout

    def _show_note(self, recipe: Recipe) -> None:
        self._note.text = _checkerboard_note(recipe)

    def _toggle(self) -> None:
        if self._angle is None:
            self._start()
        else:
            self._stop()
            self._state.stop_playing()

    def _collapse(self) -> None:
        self._state.play(angle=0, **CHECKERBOARD)
        self._start()
        self.button.focus()  # so that Space pauses

    def _start(self) -> None:
        recipe = self._state.recipe
        self._angle = recipe.angle
        self.button.param.update(label="Pause", icon="pause")
        stops = (
            [pi / 2]
            if _checkerboard_note(recipe) == labels.COLLAPSING
            else sweep.stops(recipe.angle)
        )
        self._state.run(self._play, stops, name="play")

    def _stop(self) -> None:
        self._angle = None
        self.button.param.update(label="Play", icon="play")

    def _stop_if_changed(self, *_: object) -> None:
        """Stop if the user changed the angle or the tab."""
        recipe = self._state.recipe
        if self._angle is not None and (recipe.angle, recipe.mode) != (self._angle, self._mode):
            self._stop()

    async def _play(self, stops: Iterable[float]) -> None:
        for end in stops:
            if not await self._glide_to(end):
                return
        self._stop()
        self._state.stop_playing()

    async def _glide_to(self, end: float) -> bool:
        """Pause at a right angle, then move to `end`. Returns False if playing was stopped."""
        start = self._state.recipe.angle
        played = -PAUSE_SECONDS if start % (pi / 2) == 0 else 0.0
        while self._angle not in (None, end):
            began = time.monotonic()
            angle = snap_value(SETTINGS["angle"], sweep.glide(start, end, max(played, 0)))
            if angle != self._angle:
                self._angle = float(angle)
                self._state.play(angle=angle)
            await pause()
            await browser.use("motif-grid.js", "nextFrame")  # or frames could queue up undrawn
            played += min(time.monotonic() - began, MAX_FRAME_SECONDS)
        return self._angle is not None


def _checkerboard_note(recipe: Recipe) -> str:
    """The note for a checkerboard at an angle from 0 to π/2, or else ""."""
    if any(getattr(recipe, name) != value for name, value in CHECKERBOARD.items()):
        return ""
    if recipe.angle == pi / 2:
        return labels.COLLAPSED
    return labels.COLLAPSING if 0 <= recipe.angle < pi / 2 else ""
