import asyncio
import re

import pytest
from tests.app.test_state import Page

import skerry
from skerry.app.island.atlas_view import AtlasView
from skerry.export import atlas
from skerry.pieces import finish
from skerry.world import window_of

pytestmark = pytest.mark.slow

LINK = "preset=isle&seed=arran&size=33&view=atlas"


@pytest.mark.parametrize("change", [{"seed": "mull"}, {"hexes": 12}, {"view": "colour"}])
def test_drawing_gives_way_to_a_newer_request(monkeypatch, change):
    page, finished, in_pieces = Page(monkeypatch), [], atlas.in_pieces
    monkeypatch.setattr("skerry.app.jobs.SECONDS_BETWEEN_PAUSES", -1)

    async def use():
        state = await page.open(LINK)
        first = state.recipe

        def interrupted(window, **options):
            if window.recipe == first:
                state.change(**change)
            svg = yield from in_pieces(window, **options)
            finished.append(window.recipe)
            return svg

        monkeypatch.setattr(atlas, "in_pieces", interrupted)
        view = AtlasView(state, lambda: view.follow(state.world))
        state.on_world("island", view.follow)
        await page.settle()
        return state.recipe, view.sheet

    recipe, sheet = asyncio.run(use())
    if recipe.view == "atlas":
        svg = finish(in_pieces(window_of(skerry.generate(recipe)), with_large_names=True))
        assert (finished, sheet.visible, sheet.svg) == ([recipe], True, svg)
    else:
        assert (finished, sheet.visible) == ([], False)


def test_a_place_is_renamed_and_restored_far_from_the_oceans_first_tile(monkeypatch):
    page = Page(monkeypatch)

    async def use():
        state = await page.open("preset=ocean&seed=arran&size=17&view=atlas&camera=5.5/0.5/0.5")
        view = AtlasView(state, lambda: view.follow(state.world))
        state.on_world("island", view.follow)
        await page.settle()
        old, address = re.search(
            r'data-place="(\w+)" data-kind="coast" data-address="(.*?)"', view.sheet.svg
        ).groups()
        assert address.startswith("coast 5.")
        state.change(names=f"{old}=Old")
        await page.settle()
        for typed, names in ("Mine", f"{address}=Mine"), ("", ""):
            view.sheet._handle_msg([address, typed])
            await page.settle()
            assert state.recipe.names == names
            assert f">{typed or old}</text>" in view.sheet.svg

    asyncio.run(use())
