"""What the Island tab saves, with no browser: the page's part is played by setting its inputs."""

import asyncio
import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import skerry
from skerry.app import browser
from skerry.app.exports import OUTDATED, ExportPanel
from skerry.app.island import IslandTab
from skerry.app.island.in_view import window_in_view
from skerry.app.island.preview import Preview
from skerry.app.kit.inputs import red_box_in
from skerry.app.state import State
from skerry.export import export
from skerry.files.stamps import stamp_in
from skerry.library import matching
from skerry.render import picture
from skerry.world import window_of

pytestmark = pytest.mark.slow

FAR = 10**20


@pytest.fixture
def saved(monkeypatch):
    files = {}

    async def download(name, data):
        files[name] = bytes(data)

    monkeypatch.setattr(browser, "download", download)
    return files


async def settled(state):
    while state._jobs:
        await asyncio.sleep(0.001)
    return state


def made(link):
    return window_of(skerry.generate(skerry.Recipe.from_link(link)))


def in_view(link, size):
    async def run():
        state = await settled(State(link))
        return await window_in_view(state, state.world, None, size)

    return asyncio.run(run())


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def test_a_view_across_four_tiles_is_that_part_of_the_whole_map():
    view = in_view("preset=isle&size=33&camera=0.53125/0.484375/0.125", 65)
    part = made("preset=isle&size=513").part(216, 240, 65)
    assert view.samples == part.samples
    assert np.array_equal(view.bordered, part.bordered)
    assert np.array_equal(picture(view), picture(part))


def test_a_view_across_the_border_of_two_far_maps_has_half_of_each():
    view = in_view(f"preset=ocean&size=33&tile=0/{FAR}/0&camera=1/0.5/1", 33)
    west, east = (made(f"preset=ocean&size=33&tile=0/{FAR + step}/0") for step in (0, 1))
    assert np.array_equal(view.heights, np.hstack([west.heights[:, 16:], east.heights[:, 1:17]]))


@pytest.mark.parametrize("preset", ["isle", "peak"])
def test_a_view_that_hangs_over_the_maps_edge_is_moved_onto_it(preset):
    view = in_view(f"preset={preset}&size=64&camera=0/1/0.5", 17)
    assert (view.left, view.top + view.side) == (0, view.map_side)


def test_a_panned_ocean_saves_what_is_in_view_and_the_file_opens_that_view_again(saved):
    async def run():
        state = await settled(State("preset=ocean&size=33"))
        preview = Preview(state)
        await settled(state)
        preview.map.plot._handle_msg(["rest", 3.5, -0.5, 1])
        preview._save()
        state.change(view="atlas")
        preview._save()  # before the atlas is drawn
        assert preview._download.waiting == 2
        await settled(state)
        assert not (preview._download.waiting or state.notice.code or state.notice.is_error)

    asyncio.run(run())
    there = made("preset=ocean&size=33&tile=0/3/-1")
    assert np.array_equal(pixels_of(saved["ocean-skerry-view.png"]), picture(there))
    places = [
        sorted(part.partition(b'"')[0] for part in svg.split(b'data-place="')[1:])
        for svg in (saved["ocean-skerry-view.svg"], export(there, "atlas", "a.svg").files["a.svg"])
    ]
    assert places[0] == places[1] != []
    for name, data in saved.items():
        recipe = skerry.Recipe.from_link((stamp := stamp_in(data, name)).link)
        assert recipe.camera == "3.5/-0.5/1"
        assert matching.shows(data, stamp, skerry.generate(recipe))


def test_the_import_notes_are_the_last_files_and_outlast_a_move_of_the_map(saved):
    async def run():
        state = await settled(State("preset=peak&size=33"))
        panel = ExportPanel(state)
        for format in "unreal", "unity":
            panel._choose(format)
            panel._download()
            await settled(state)
        notes = panel._notes.text
        assert "In Unity" in notes and "In Unreal" not in notes
        state.look(camera="0.4/0.4/0.5")
        assert (panel._notes.text, panel._outdated.text) == (notes, "")
        panel._download()
        await settled(state)
        assert "the whole map, not the part in view" in panel._notes.text
        state.change(relief=100)
        assert "In Unity" in panel._notes.text and panel._outdated.text == OUTDATED

    asyncio.run(run())


@pytest.mark.parametrize(
    ("paint", "has_heightmap"),
    [("", False), ("sea 0.1 0.5,0.5", False), ("sea 1 0.5,0.5", False), ("", True)],
)
def test_the_land_slider_is_off_exactly_where_it_changes_nothing(paint, has_heightmap):
    recipe = skerry.Recipe(preset="isle", size=17, paint=paint)
    base = np.linspace(0, 1, 400).reshape(20, 20) if has_heightmap else None
    less, more = (skerry.generate(replace(recipe, land=land), base) for land in (0.1, 0.5))
    state = State(None)
    state.recipe = recipe
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(State, "base_in_use", property(lambda _: base))
        tab = IslandTab(state)
    assert tab._controls["land"].disabled == (less.fingerprint == more.fingerprint)
    assert bool(tab._land_note.text) == tab._controls["land"].disabled


def test_a_red_size_stops_a_download_and_its_command_follows_the_format(saved):
    async def run():
        state = await settled(State("preset=peak&size=33"))
        panel = ExportPanel(state)
        state.red_box = lambda: red_box_in(panel.__panel__())
        panel._size._handle_msg("4097")
        panel._choose("unity")
        for _ in range(2):
            panel._download()
        text, is_error, command = (await settled(state)).notice
        assert text.count("the Size box is red") == 1 and is_error and not saved
        assert "size=4097" in command and command.endswith("-o island.raw")
        state.dismiss()
        panel._download()
        assert "Size box is red" in (await settled(state)).notice.text and not saved
        panel._size._handle_msg("65")
        panel._download()
        await settled(state)
        assert list(saved) == ["peak-skerry-unity.zip"]

    asyncio.run(run())
