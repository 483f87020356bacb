"""The sculpting brushes and the Places tool, with no browser."""

import asyncio
from math import dist

import pytest
from tests.app.island.test_map_view import Tab

import skerry
from skerry.app.island.place_layers import SYMBOLS, names_with_room
from skerry.app.navigation import undo
from skerry.places.editing import Handle
from skerry.settings import paint, pins

pytestmark = pytest.mark.slow

ISLE = "preset=isle&edition=2&size=17"
REACH = 0.01


def on_tab(link, steps):
    async def run():
        await steps(await Tab(link).settle())

    asyncio.run(run())


def shown(tab, name):
    return tab.plot.figure.select_one({"name": name}).data


def towns(tab):
    return [each for each in tab.preview.places.handles if each.kind in pins.RANKS]


def test_every_kind_of_pin_has_a_symbol():
    assert set(SYMBOLS) == set(pins.KINDS)


@pytest.mark.parametrize("brush", paint.SCULPTING_BRUSHES)
def test_a_sculpting_brush_is_as_fine_as_the_map_is_zoomed(brush):
    async def steps(tab):
        tab.take("sculpt", brush)
        usual = tab.plot.brush
        tab.plot.viewport = [0.5, 0.5, 0.1, 10, 10]
        assert tab.plot.brush == pytest.approx(usual / 10)
        tab.plot._handle_msg(["stroke", [[0.5012, 0.5034], [0.5112, 0.5034]]])
        [stroke] = paint.read(tab.state.recipe.paint).strokes
        assert stroke == (brush, tab.plot.brush, ((0.5012, 0.5034), (0.5112, 0.5034)))

    on_tab(ISLE, steps)


@pytest.mark.parametrize("picks", [False, True])
def test_a_click_before_the_page_has_heard_of_the_tool_uses_the_tool(picks):
    async def steps(tab):
        tab.take("sculpt", "lake")
        tab.plot._handle_msg(["click", 0.5, 0.5, REACH, picks])
        tab.toolbox.choose("places")
        tab.plot._handle_msg(["click", 0.01, 0.01, REACH, picks])
        recipe = (await tab.settle()).state.recipe
        assert (recipe.mode, recipe.pins) == ("island", "town 0.01,0.01")
        assert recipe.paint.startswith("lake")

    on_tab(ISLE, steps)


def test_the_finest_eraser_is_one_that_the_link_can_hold():
    async def steps(tab):
        tab.take("sculpt", "erase")
        tab.plot.viewport = [0.5, 0.5, 1 / 64, 10, 10]
        for under, radius in (("", 0.005), ("lake 0.01 0.5,0.5", 0.0004)):
            tab.state.change(paint=under)
            tab.plot._handle_msg(["stroke", [[0.5, 0.5]]])
            assert tab.state.recipe.paint.endswith(f"erase {radius} 0.5,0.5")

    on_tab(ISLE, steps)


@pytest.mark.parametrize("group", ["sculpt", "places"])
@pytest.mark.parametrize("link", ["preset=isle", "preset=peak", "preset=isle&view=atlas"])
def test_the_new_tools_ask_before_they_change_the_edition(group, link):
    async def steps(tab):
        tab.toolbox.choose(group)
        assert tab.state.recipe.edition == 1 and not (tab.plot.brush or tab.plot.is_pinning)
        tab.toolbox._offer._button._on_click()
        assert tab.state.recipe.edition == 2 and (tab.plot.brush or tab.plot.is_pinning)

    on_tab(f"{link}&size=17", steps)


def test_the_map_shows_the_librarys_towns_and_roads():
    async def steps(tab):
        features = skerry.generate(tab.state.recipe).features["features"]
        of_kind = {
            kind: [each["geometry"] for each in features if each["properties"]["kind"] == kind]
            for kind in ("town", "road")
        }
        points, roads = shown(tab, "places"), shown(tab, "road")
        on_map = [
            (4000 * x - 2000, 4000 * y + 2000)
            for x, y in zip(points["x"], points["y"], strict=True)
        ]
        assert len(on_map) == len(of_kind["town"]) > 1
        for town in of_kind["town"]:
            assert min(dist(town["coordinates"][:2], each) for each in on_map) < 3
        assert len(roads["xs"]) == len(of_kind["road"])
        start = 4000 * roads["xs"][0][0] - 2000, 4000 * roads["ys"][0][0] + 2000
        assert dist(start, of_kind["road"][0]["coordinates"][0][:2]) < 0.1
        tab.state.change(view="grey")
        assert not shown(await tab.settle(), "places")["x"]

    on_tab(ISLE, steps)


def test_houses_show_round_a_town_only_in_a_close_view():
    async def steps(tab):
        town = towns(tab)[0]
        tab.plot.viewport = [town.x, town.y, 0.1, 10, 10]
        houses = shown(await tab.settle(), "building")
        corners = [(xs[0], -ys[0]) for xs, ys in zip(houses["xs"], houses["ys"], strict=True)]
        assert sum(dist(each, (town.x, town.y)) < 0.05 for each in corners) >= 5
        tab.plot.viewport = [0.5, 0.5, 1, 10, 10]
        assert not shown(await tab.settle(), "building")["xs"]

    on_tab(ISLE, steps)


def test_edits_need_not_wait_for_each_other_and_each_is_one_step():
    async def steps(tab):
        tab.toolbox.choose("places")
        first, second, *_ = towns(await tab.settle())
        tool, send, recipes = tab.toolbox.pins, tab.plot._handle_msg, [tab.state.recipe]
        edits = [
            lambda: send(["touch", 0.01, 0.01, REACH]),
            lambda: (send(["touch", second.x, second.y, REACH]), tool._remove()),
            lambda: send(["drop", [first.x, first.y], [second.x, second.y], REACH]),
            lambda: (send(["touch", 0.01, 0.01, REACH]), tool._remove()),
            lambda: (send(["touch", second.x, second.y, REACH]), tool._rename("Uig; <i>")),
        ]
        for edit in edits:
            edit()
            recipes.append(tab.state.recipe)
        assert first.name in recipes[3].pins
        [pinned] = [each for each in towns(await tab.settle()) if each.pin is not None]
        assert (pinned.kind, pinned.name) == (first.kind, "Uig; <i>")
        assert dist((pinned.x, pinned.y), (second.x, second.y)) <= 0.01
        assert not {first.name, second.name} & {each.name for each in towns(tab)}
        assert tab.plot.card_at and not tab.preview.places.faults.visible
        for recipe in reversed(recipes[:-1]):
            undo(tab.state)
            assert tab.state.recipe == recipe
        assert towns(await tab.settle())[:2] == [first, second] and not tab.plot.card_at

    on_tab(ISLE, steps)


def test_a_tap_beside_a_place_opens_its_card_and_can_still_add_one():
    async def steps(tab):
        tab.toolbox.choose("places")
        tab.plot._handle_msg(["touch", 0.02, 0.01, 0.05])
        assert tab.plot.card_at == [0.01, 0.01] and tab.state.recipe.pins == "marker 0.01,0.01"
        tab.toolbox.pins._add()
        assert tab.state.recipe.pins == "marker 0.01,0.01; town 0.02,0.01"

    on_tab(f"{ISLE}&pins=marker 0.01,0.01", steps)


def test_a_pin_in_the_sea_says_why_on_every_seed_and_in_any_view():
    async def steps(tab):
        places = tab.preview.places
        assert "in the sea" in places._note.text and places.faults.visible
        tab.state.change(seed="other")
        assert [each.name for each in places.handles] == ["Atlantis"]  # before the land is made
        tab.state.change(view="grey")
        assert (await tab.settle()).preview.places.faults.visible
        places._unpin()
        assert not (tab.state.recipe.pins or places.faults.visible)

    on_tab(f"{ISLE}&pins=town 0.01,0.01 Atlantis", steps)


def test_a_name_gives_way_to_a_greater_one_until_there_is_room():
    handles = [Handle("village", 0.5, 0.5, "Little"), Handle("capital", 0.52, 0.5, "Great")]
    points = [(each.x, each.y) for each in handles]
    assert names_with_room(handles, points, [0.5, 0.5, 1, 600, 600]) == ["", "Great"]
    assert names_with_room(handles, points, [0.5, 0.5, 0.1, 600, 600]) == ["Little", "Great"]
