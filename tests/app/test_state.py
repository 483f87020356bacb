import asyncio
import functools
import json
import random
from types import SimpleNamespace

import numpy as np
import pytest

import skerry
from skerry.app import navigation, world_cache
from skerry.app.boot import bridge
from skerry.app.changes import check_angles, check_gates
from skerry.app.jobs import pause
from skerry.app.state import State
from skerry.app.tartan.player import Player
from skerry.errors import ExportError, PictureError, RecipeError
from skerry.generation import generate

LINK = "preset=classic&seed=arran&size=32"


class Page:
    """Stands in for the browser, and notes what is made and what is sent."""

    def __init__(self, monkeypatch):
        self.statuses, self.links, self.made = [], [], []
        monkeypatch.setattr(bridge, "_post", self.hear)
        monkeypatch.setattr("skerry.app.state.WAIT_AFTER_RELEASE", 0)
        for name in ("draft", "generate"):
            monkeypatch.setattr(world_cache, name, self.noting(name, getattr(world_cache, name)))

    def noting(self, name, make):
        return lambda recipe, *rest: self.made.append((name, recipe)) or make(recipe, *rest)

    def hear(self, text, buffers):
        message = json.loads(text)
        if message["name"] == "setStatus":
            self.statuses.append(tuple(message["args"]))
        else:
            step, link, _, _, is_new = message["args"]
            self.links.append((step, link, is_new))

    async def settle(self):
        while self.statuses[-1][0] == "busy":
            await asyncio.sleep(0)
        return self.statuses[-1]

    async def open(self, link=LINK):
        state = State(link)
        await self.settle()
        self.made.clear()
        self.links.clear()
        return state


@pytest.fixture
def page(monkeypatch):
    return Page(monkeypatch)


def in_a_loop(test):
    return functools.wraps(test)(lambda page: asyncio.run(test(page)))


def test_in_a_loop_keeps_marks():
    @in_a_loop
    @pytest.mark.slow
    async def marked(page):
        pass

    assert [mark.name for mark in marked.pytestmark] == ["slow"]


def fingerprint(recipe, base=None):
    return generate(recipe, base).fingerprint


@in_a_loop
async def test_a_link_gives_a_draft_and_then_its_world_and_no_other(page):
    state = State(LINK)
    recipe = skerry.Recipe.from_link(LINK)
    assert await page.settle() == ("ready", fingerprint(recipe))
    assert page.made == [("draft", recipe), ("generate", recipe)]
    assert state.finished and page.links == [(0, f"#{LINK}", False)]


@in_a_loop
async def test_only_the_newest_of_many_requests_is_made(page):
    state = await page.open()
    for seed in range(20):
        state.change(seed=seed)
    await page.settle()
    assert [recipe.seed for _, recipe in page.made] == ["19", "19"]


@in_a_loop
async def test_a_held_slider_gives_drafts_and_its_release_writes_the_link(page):
    state = await page.open()
    state.change(live=True, sea_level=0.4)
    while not page.made:
        await asyncio.sleep(0)
    assert (state.world.sea_level, state.finished, page.links) == (0.4, False, [])
    state.change(sea_level=0.4)
    await page.settle()
    assert [name for name, _ in page.made] == ["draft", "generate"]
    assert page.links == [(1, state.recipe.to_link(), True)]


@in_a_loop
@pytest.mark.slow
async def test_a_moving_slider_sketches_a_natural_island_and_a_resting_one_drafts_it(page):
    state, sides = await page.open("size=128"), []
    state.on_world("island", lambda world: sides.append(len(world.heights)))
    await page.settle()
    sides.clear()
    state.change(live=True, land=0.5)
    while not sides:
        await asyncio.sleep(0)
    sketch, finished = state.world.heights, skerry.generate(state.recipe).heights[::2, ::2]
    assert (sides, page.made, state.finished) == ([65], [], False)
    assert np.corrcoef(sketch[:-1, :-1].flat, finished.flat)[0, 1] > 0.9
    assert await page.settle() == ("ready", fingerprint(state.recipe))
    assert sides == [65, 128, 128]


@pytest.mark.slow
@in_a_loop
async def test_the_rivers_slider_shows_more_water_as_it_rises(page):
    state, wet = await page.open("size=128"), []
    for rivers in (0, 0.4, 1):
        state.change(live=True, rivers=rivers)
        while state.world.recipe.rivers != rivers:
            await asyncio.sleep(0)
        wet.append(np.count_nonzero(state.world.water))
    assert wet == sorted(set(wet))
    state.change()
    assert await page.settle() == ("ready", fingerprint(state.recipe))


@in_a_loop
async def test_views_and_tabs_regenerate_nothing(page):
    state = await page.open()
    state.change(mode="tartan")
    await page.settle()
    page.made.clear()
    for settings in ({"mode": "island"}, {"light": 90}, {"view": "grey"}, {"mode": "qubit"}):
        state.change(**settings)
        assert await page.settle() == ("ready", fingerprint(state.recipe))
        assert state.world.recipe == state.recipe
    assert not page.made


@in_a_loop
async def test_a_hidden_tab_is_told_nothing_until_it_shows(page):
    state, heard = await page.open(), []
    state.on_recipe("tartan", lambda recipe: heard.append(recipe.seed))
    state.on_world("tartan", lambda world: heard.append(world.heights.shape))
    state.change(seed="bute")
    await page.settle()
    assert not heard
    state.change(mode="tartan")
    await page.settle()
    assert heard == ["bute", (16, 16)]


@in_a_loop
async def test_bad_input_keeps_the_world_until_the_next_good_change(page):
    state = await page.open()
    before = state.recipe
    assert not state.change(size="9000")
    assert await page.settle() == ("error", fingerprint(before))
    assert "9000" in state.notice.text and state.recipe == before
    assert state.change(size="16")
    assert await page.settle() == ("ready", fingerprint(state.recipe))


@in_a_loop
async def test_errors_use_the_pages_labels_and_limits(page):
    state = await page.open()
    state.change(photo_angle="9")
    assert state.notice.text.startswith("Angle is 9")
    navigation.open_link(state, "#size=9000")
    assert state.notice.text.startswith("size is 9000; choose a whole number from 16 to 2049")


@in_a_loop
async def test_a_typed_link_is_told_of_a_setting_that_it_sets_in_vain(page):
    state = await page.open(f"{LINK}&gates=h")
    assert "gates is ignored" in state.notice.text
    assert page.statuses[-1] == ("ready", fingerprint(skerry.Recipe.from_link(LINK)))


@in_a_loop
async def test_a_download_has_the_world_that_was_asked_for_whatever_changes_meanwhile(page):
    state = await page.open()
    state.change(seed="first")
    asked = state.recipe
    waiting = asyncio.ensure_future(state.world_of(asked, None))
    state.change(seed="second")
    assert (await waiting).fingerprint == fingerprint(asked)
    assert await page.settle() == ("ready", fingerprint(state.recipe))


@in_a_loop
async def test_gates_that_cannot_run_keep_the_last_good_world(page):
    state = await page.open()
    before = state.world
    navigation.open_link(state, "preset=custom&gates=rx(1/(x-x))&size=32")
    assert await page.settle() == ("error", before.fingerprint)
    for mode in ("tartan", "island"):
        state.change(mode=mode)
        await page.settle()
    assert page.statuses[-1] == ("error", before.fingerprint)
    assert (await state.finished_world()).recipe == before.recipe


@in_a_loop
async def test_a_link_that_makes_no_world_is_never_ready_even_with_its_notice_gone(page):
    state = await page.open()
    navigation.open_link(state, "preset=custom&gates=rx(1/(x-x))&size=16")
    await page.settle()
    state.dismiss()
    assert (page.statuses[-1][0], state.notice.text) == ("error", "")
    state.change(gates="rx(x)")
    assert await page.settle() == ("ready", fingerprint(state.recipe))


@pytest.mark.slow
@in_a_loop
async def test_a_bare_address_gets_its_link_with_no_step_in_the_history(page):
    State("")
    await page.settle()
    first = skerry.Recipe(preset="isle", edition=2, weave="twill", seed="eigg")
    assert page.links == [(0, first.to_link(), False)]


@in_a_loop
async def test_a_new_preset_drops_only_a_tile_that_it_would_refuse(page):
    state = State("preset=ocean&tile=1/1/0&size=16")
    assert state.change(preset="isle") and state.recipe.tile == "1/1/0"
    assert state.change(preset="ocean", tile="1/-5/0")
    assert state.change(preset="reef") and state.recipe.tile == "0/0/0"
    assert state.change(tile="1/1/0") and not state.change(preset="peak", tile="1/1/0")
    assert state.change(preset="peak") and state.recipe.tile == "0/0/0"
    await page.settle()


@in_a_loop
async def test_there_is_nothing_to_export_from_a_link_that_makes_no_world(page):
    state = await page.open("preset=custom&gates=rx(1/(x-x))&size=16")
    with pytest.raises(ExportError, match="no world"):
        await state.finished_world()


@in_a_loop
async def test_a_link_past_the_limit_gives_its_command_and_is_never_made(page):
    state = State("preset=peak&size=4097")
    assert (await page.settle())[0] == "error"
    link = skerry.Recipe(preset="peak", size=4097).to_link()
    assert state.notice.code == f'skerry island --link "{link}" -o island.png'
    assert {recipe.size for _, recipe in page.made} == {512}


@in_a_loop
async def test_an_extent_that_cannot_be_made_stays_out_of_the_link(page):
    state = await page.open("preset=custom&gates=rx(1/(x-20))&extent=15&size=50")
    assert not state.change(extent=25) and "division by 0" in state.notice.text
    assert (state.recipe.extent, page.links) == (15, [])
    assert state.change(live=True, extent=25) and not state.change(extent=25)
    assert await page.settle() == ("error", fingerprint(state.recipe))
    assert (state.recipe.extent, page.links) == (15, [])


def test_the_page_waits_for_only_two_rows_of_a_large_worlds_gates():
    built = []
    check_angles(
        SimpleNamespace(side=2049, build=lambda side, rows: built.extend(range(side)[rows]))
    )
    assert built == [0, 1024]
    large = skerry.Recipe(preset="custom", gates="rx(1/x)", size=2048)
    with pytest.raises(RecipeError, match="division by 0"):
        check_gates(large, {"size": 2048})


@in_a_loop
async def test_pasting_the_present_link_makes_no_step(page):
    state = await page.open()
    navigation.paste(state, f"https://example.org/#{LINK}")
    assert state.notice.text == "Opened the pasted link."
    await page.settle()
    assert not any(is_new for *_, is_new in page.links)


@in_a_loop
async def test_a_notice_goes_with_the_next_step_and_an_error_once_it_is_mended(page):
    state = await page.open()
    state.tell("Saved a.raw", "Resolution 33")
    state.look(camera="0.5/0.5/0.5")
    assert state.notice.code
    state.change(seed="next")
    assert not state.notice.text
    type_size = state.action(lambda text: skerry.Recipe(size=text))
    assert not type_size("big") and state.notice.is_error
    assert type_size("20") and (await page.settle())[0] == "ready"


@in_a_loop
async def test_undo_takes_back_the_last_edit_and_leaves_the_view(page):
    state = await page.open()
    state.change(seed="edited")
    state.change(view="grey")
    state.look(camera="0.4/0.4/0.5")
    for by, seed in (-1, "arran"), (1, "edited"), (1, "edited"):
        navigation.undo(state, by)
        recipe = state.recipe
        assert (recipe.seed, recipe.view, recipe.camera) == (seed, "grey", "0.4/0.4/0.5")
        assert page.links[-1][1] == recipe.to_link()
    await page.settle()


@pytest.mark.parametrize("way", ["Undo", "Back"])
def test_going_back_in_mid_collapse_stops_it_and_keeps_the_last_stroke(page, monkeypatch, way):
    async def run():
        state = await page.open("mode=tartan&motif=4:&angle=0&size=16")
        player = Player(state, "tartan")
        state.change(motif="4:4zzzz")
        painted = state.recipe
        player._collapse()
        await asyncio.sleep(0)
        navigation.undo(state) if way == "Undo" else navigation.travel(state, -1, painted.to_link())
        await page.settle()
        assert (state.recipe, state.live, player.button.label) == (painted, False, "Play")

    monkeypatch.setattr("skerry.app.browser.use", lambda *_: asyncio.sleep(0))
    asyncio.run(run())


@in_a_loop
async def test_a_spell_of_playing_is_one_step(page):
    state = await page.open()
    for spell in (0.1, 0.2, 0.3), (0.4, 0.5):
        for angle in spell:
            state.play(angle=angle)
        state.stop_playing()
    angles = [state.history.to_edit(-1).recipe.angle for _ in range(2)]
    assert angles == [0.3, skerry.Recipe().angle]
    await page.settle()


@in_a_loop
async def test_a_tabs_own_work_keeps_the_page_busy_and_the_newest_wins(page):
    state, done = await page.open(), []

    async def work(name):
        await pause()
        done.append(name)
        raise PictureError(f"{name} is damaged")

    for name in ("a.png", "b.png"):
        state.run(work, name, name="photo")
    assert page.statuses[-1][0] == "busy"
    assert (await page.settle())[0] == "error"
    assert (done, state.notice.text) == (["b.png"], "b.png is damaged")


@pytest.mark.slow
@in_a_loop
async def test_ready_always_means_the_newest_recipe_whatever_the_timing(page):
    state, dice = await page.open(), random.Random(1)
    choices = {
        "mode": ["island", "tartan", "explore", "qubit"],
        "preset": ["peak", "classic", "woven"],
        "seed": ["a", "b"],
        "light": [0, 90],
        "size": [16, 24],
    }
    checked = 0
    for _ in range(100):
        name = dice.choice(list(choices))
        state.change(**{name: dice.choice(choices[name])})
        for _ in range(dice.randrange(14)):
            await asyncio.sleep(0)
        if page.statuses[-1][0] == "ready":
            assert page.statuses[-1][1] == fingerprint(state.recipe)
            checked += 1
    assert 10 < checked < 90
