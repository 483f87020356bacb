"""Choosing a second picture, and playing the mix. A spell of playing is one step of history."""

import time
from dataclasses import replace
from math import acos, cos, pi

from panel.viewable import Viewable, Viewer

from skerry.app import browser
from skerry.app.commands import world_command
from skerry.app.jobs import pause, work_through
from skerry.app.kit import Button, FileButton, Group, Row, Text, control
from skerry.app.picture.opening import Opener
from skerry.app.picture.preview import PhotoPreview
from skerry.app.picture.saving import Saving
from skerry.app.picture.scene import PREVIEW_SIDES, PhotoSet
from skerry.app.state import State
from skerry.files import png
from skerry.render import picture
from skerry.world import window_of

SECONDS_EACH_WAY = 3
MAX_FRAME_SECONDS = 0.25  # a slow or hidden page plays slowly instead of jumping
HOW = "A second picture goes on one more qubit. Turning that qubit makes the two interfere."


class MixControls(Viewer):
    def __init__(
        self, state: State, scene: PhotoSet, preview: PhotoPreview, opener: Opener, saving: Saving
    ) -> None:
        super().__init__()
        self._state, self._scene, self._preview, self._opener = state, scene, preview, opener
        self._mix: float | None = None  # the last one played, or None when not playing
        self._play_button = Button("Play", self._toggle, icon="play")
        self._island = Button("Use your island", state.action(self._use_island, "second picture"))
        self._remove = Button("Remove", opener.remove_second, makes_step=True)
        self._in_use = Group(
            control(state, "photo_mix"),
            Row(self._play_button, Button("Download animation", saving.animation)),
        )
        choose = state.action(opener.second, "second picture")
        self._layout = Group(
            Text(HOW),
            Row(FileButton("Open a picture", choose, accept="image/*"), self._island, self._remove),
            self._in_use,
        )
        scene.param.watch(lambda _: self._update(), "pictures")
        state.param.watch(lambda _: self._stop_if_changed(), "recipe")
        state.param.watch(lambda _: self._stop(), "travelled")
        self._update()

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self) -> None:
        has_second = self._scene.pictures.second is not None
        self._in_use.visible = self._remove.visible = has_second
        self._island.visible = not has_second
        if not has_second and self._mix is not None:
            self._stop()

    async def _use_island(self) -> None:
        world = await self._state.finished_world()
        command = world_command(replace(world.recipe, mode="island"), self._state.files.heightmap)
        data = await work_through(png.encode_in_pieces(picture(window_of(world))))
        await self._opener.second("island.png", data, command)  # the name that the command gives it
        self._play_button.focus()  # the button that had the focus is gone

    def _toggle(self) -> None:
        if self._mix is not None:
            self._stop()
            self._state.stop_playing()
        elif self._scene.pictures.second:
            self._mix = self._state.recipe.photo_mix
            self._play_button.param.update(label="Pause", icon="pause")
            self._preview.first_side = PREVIEW_SIDES[1]
            self._state.run(self._play, acos(1 - 2 * self._mix), name="play mix")

    def _stop(self) -> None:
        self._mix, self._preview.first_side = None, PREVIEW_SIDES[0]
        self._play_button.param.update(label="Play", icon="play")

    def _stop_if_changed(self) -> None:
        """Stop if the user changed the mix or the tab."""
        recipe = self._state.recipe
        if self._mix is not None and (recipe.photo_mix, recipe.mode) != (self._mix, "picture"):
            self._stop()

    async def _play(self, phase: float) -> None:
        """To the second picture and back, slowing at each end."""
        while self._mix is not None:
            began = time.monotonic()
            self._mix = round((1 - cos(phase)) / 2, 2)
            self._state.play(photo_mix=self._mix)
            await self._preview.drawn()
            await pause()
            await browser.use("motif-grid.js", "nextFrame")  # or frames could queue up undrawn
            phase += pi * min(time.monotonic() - began, MAX_FRAME_SECONDS) / SECONDS_EACH_WAY
