"""The map and the brushes with no browser: the page's part is played by setting their inputs."""

import asyncio

import numpy as np
import pytest

import skerry
from skerry.app.island import sharpening
from skerry.app.island.preview import Preview
from skerry.app.island.tiling import MOST_TILES
from skerry.app.island.toolbox import Toolbox
from skerry.app.navigation import undo
from skerry.app.state import State

pytestmark = pytest.mark.slow


class Tab:
    def __init__(self, link):
        self.state = State(link)
        self.preview = Preview(self.state)
        self.plot = self.preview.map.plot
        self.toolbox = Toolbox(self.state, self.preview)

    def take(self, group, brush):
        self.toolbox.choose(group)
        self.toolbox.brushes._choose_brush(brush)

    async def settle(self):
        while self.state._jobs:
            await asyncio.sleep(0.001)
        assert not self.state.notice.is_error, self.state.notice
        return self

    def pictures(self, layer):
        return layer.renderer.data_source.data["image"]


def test_a_move_drops_the_tiles_that_it_no_longer_wants(monkeypatch):
    async def run():
        tab, made = await Tab("preset=isle&size=33").settle(), []
        tile_of = tab.state.tile_of

        def move_at_the_first_tile(recipe, tile, size):
            made.append(tile)
            asyncio.get_running_loop().call_soon(setattr, tab.plot, "viewport", there)
            return tile_of(recipe, tile, size)

        there = [0.81, 0.81, 0.01, 100, 100]
        monkeypatch.setattr(tab.state, "tile_of", move_at_the_first_tile)
        tab.plot.viewport = [0.3, 0.3, 0.125, 900, 900]
        await tab.settle()
        assert list(map(str, made[:2])) == ["5/9/9", "5/25/25"]
        assert len(made) == 5  # the first of the old view, and the four of the new

    asyncio.run(run())


def test_the_read_out_is_that_of_the_tile_on_show_and_few_tiles_are_kept(monkeypatch):
    monkeypatch.setattr(sharpening, "TILE_SIZE", 17)

    async def run():
        tab = await Tab("preset=isle&size=33").settle()
        for step in range(4):
            tab.plot.viewport = [0.2 + step / 8, 0.5, 0.125, 700, 700]
            await tab.settle()
        assert len(tab.pictures(tab.plot.tiles[4])) == 9 * 2  # columns and rows that were in view
        tab.plot.viewport = [0.4, 0.7, 0.25, 1400, 1400]
        await tab.settle()
        assert len(tab.pictures(tab.plot.tiles[4])) == MOST_TILES
        tab.plot.pointer = [(6 + 5 / 16) / 16, (11 + 3 / 16) / 16]
        heights = skerry.generate(skerry.Recipe(preset="isle", tile="4/6/11", size=17)).heights
        assert tab.plot.readout.startswith(f"Height {heights[3, 5]:.3f}")

    asyncio.run(run())


@pytest.mark.parametrize("extra", ["", "&stage=qubit", "&view=contour"])
def test_land_rises_under_a_moving_brush_and_the_stroke_is_one_step(extra):
    async def run():
        tab = await Tab(f"preset=isle&paint=sea 1 0.5,0.5&size=33{extra}").settle()
        before, trail = tab.state.recipe, [[0.3, 0.3], [0.35, 0.3], [0.4, 0.3]]
        tab.take("paint", "mountain")
        tab.plot.trail = trail
        await tab.settle()
        [wet] = tab.pictures(tab.plot.wet_paint)
        pixels = wet[..., None].view(np.uint8).astype(int)
        (red, _, blue, opacity), far = pixels[38, 45], pixels[100, 100]
        assert opacity == 255 and far[3] == 0 and red - blue > far[0] - far[2] + 20
        assert tab.state.recipe == before

        tab.plot._handle_msg(["stroke", trail])
        tab.plot.trail = []
        await tab.settle()
        assert tab.state.recipe.paint == "sea 1 0.5,0.5; mountain 0.05 0.3,0.3 0.4,0.3"
        assert not tab.pictures(tab.plot.wet_paint)
        undo(tab.state)
        assert (await tab.settle()).state.recipe == before

    asyncio.run(run())


def test_a_stroke_on_a_tile_lands_at_its_place_on_the_map():
    async def run():
        tab = await Tab("preset=isle&tile=1/1/0&size=17").settle()
        tab.take("paint", "sea")
        tab.plot._handle_msg(["stroke", [[0.5, 0.5]]])
        assert (await tab.settle()).state.recipe.paint == "sea 0.05 0.75,0.25"

    asyncio.run(run())
