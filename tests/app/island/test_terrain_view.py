"""What the 3D view sends to the browser, and in which order."""

import asyncio

import numpy as np
import pytest
from tests.app.fake_browser import FakeBrowser, settled

from skerry.app.island.terrain.view import Terrain

pytestmark = pytest.mark.slow


def test_a_large_block_is_stretched_until_the_newest_world_takes_its_place(monkeypatch):
    monkeypatch.setattr("skerry.app.jobs.SECONDS_BETWEEN_PAUSES", -1)
    monkeypatch.setattr(Terrain, "_is_wanted", False)  # no detail, only the first block
    blocks = []

    def note(terrain, message):
        if block := message.get("block"):
            blocks.append((block, terrain.stretch))

    monkeypatch.setattr(Terrain, "_send_msg", note)

    async def run():
        state = await settled(FakeBrowser(monkeypatch).visit("preset=peak&size=300&view=3d"))
        terrain, relief = Terrain(state, state.world), state.recipe.relief
        state.on_world("island", terrain.draw)
        terrain._handle_msg(["ready"])
        await settled(state)
        state.change(relief=2 * relief, live=True)
        await state.finish("world")
        assert (len(blocks), terrain.stretch) == (1, 2)

        state.change(relief=2 * relief)
        await state.finish("world")
        assert len(blocks) == 1  # the next is still being made
        state.change(relief=3 * relief)
        await settled(state)
        return terrain.stretch

    assert asyncio.run(run()) == 1
    (first, _), (last, stretch_meanwhile) = blocks
    assert stretch_meanwhile == 2
    heights = [np.frombuffer(block["heights"], np.float32) for block in (first, last)]
    assert heights[1] == pytest.approx(3 * heights[0], abs=1e-3)
