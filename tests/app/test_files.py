"""A heightmap, crossed with history, links, drops and reloads."""

import asyncio
import io
import random
import shlex
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from tests.app.fake_browser import FakeBrowser, png_of, settled

from skerry import Recipe, generate
from skerry.app.island.drops import DRAWING, EXPORT, HEIGHTMAP, meanings
from skerry.app.island.heightmap import NO_PAINT, use_heightmap
from skerry.app.island.preview import Preview
from skerry.app.island.toolbox import Toolbox
from skerry.app.navigation import open_link, paste, undo
from skerry.app.reopening import carries_link, reopen
from skerry.export import export
from skerry.files import png
from skerry.photo.heightmap import read_heightmap
from skerry.world import window_of

WOVEN = Recipe(preset="woven", size=16)
HILLS = {f"{seed}.npy": np.random.default_rng(seed).random((8, 8)) for seed in range(4)}


@pytest.fixture
def browser(monkeypatch):
    return FakeBrowser(monkeypatch)


def in_a_loop(test):
    def run(browser, tmp_path):
        asyncio.run(test(browser, tmp_path))

    return run


def npy_of(name):
    np.save(file := io.BytesIO(), HILLS[name])
    return file.getvalue()


def load(state, name):
    use_heightmap(state, name, npy_of(name))


async def shows(state, recipe, name=None):
    return (await settled(state)).fingerprint == generate(recipe, HILLS.get(name)).fingerprint


def exported(format, name=None):
    return export(window_of(generate(WOVEN, HILLS.get(name))), format, "a").files["a"]


@in_a_loop
async def test_any_step_shows_the_world_that_it_first_showed(browser, _):
    dice, state = random.Random(0), browser.visit(WOVEN.to_link())
    steps, here = [(WOVEN, None)], 0
    for number in range(120):
        recipe, name = steps[here]
        other = replace(recipe, seed=str(number))
        action = dice.choice(["load", "load", "remove", "seed", "paste", "link", "reload", *"<<<>"])
        if action in "<>":
            by = dice.choice([1, 2]) * (1 if action == ">" else -1)
            if 0 <= here + by < len(steps):
                here += by
                browser.go(by)
        elif action == "reload":
            state = browser.reload()
        else:
            if action == "load":
                load(state, name := dice.choice(list(HILLS)))
            elif action == "remove":
                state.use_files(state.files._replace(heightmap=(name := None)))
            elif action == "seed":
                state.change(seed=(recipe := other).seed)
            else:
                recipe, name = other, None
                (paste if action == "paste" else open_link)(state, recipe.to_link())
            if (recipe, name) != steps[here]:
                here += 1
                steps[here:] = [(recipe, name)]
        assert await shows(state, *steps[here]), (number, action)


@in_a_loop
async def test_a_pasted_link_says_that_it_puts_the_heightmap_aside(browser, _):
    load(state := browser.visit(WOVEN.to_link()), "0.npy")
    paste(state, WOVEN.to_link())
    assert await shows(state, WOVEN) and "yours is put aside" in state.notice.text
    undo(state)
    assert await shows(state, WOVEN, "0.npy")
    state.change(preset="peak")
    assert await shows(state, state.recipe)


@in_a_loop
async def test_a_heightmaps_notes_are_a_notice_as_its_fold_may_be_shut(browser, _):
    state = browser.visit("preset=isle&size=17&paint=sea 0.1 0.2,0.2")
    metres = png_of(np.uint16(900 * HILLS["0.npy"]))
    use_heightmap(state, "dem.png", metres)
    notes = read_heightmap(metres, "dem.png").notes
    assert notes and (await settled(state)).notice.text.splitlines() == [*notes, NO_PAINT]


@in_a_loop
async def test_an_elevation_file_brings_its_size_and_takes_it_away_again(browser, folder):
    isle = Recipe(preset="isle", edition=2, size=17)
    state, data = browser.visit(isle.to_link()), (2000 * HILLS["0.npy"]).astype(">i2").tobytes()
    (folder / "N59E010.hgt").write_bytes(data)
    world = generate(isle, folder / "N59E010.hgt")
    use_heightmap(state, "N59E010.hgt", data)
    assert (await settled(state)).fingerprint == world.fingerprint
    assert state.recipe == world.recipe != isle
    assert "Read N59E010.hgt as 56.64 by 111.4 km" in state.notice.text
    state.change(edition=1)
    assert state.recipe == replace(isle, edition=1)
    state.change(edition=2)
    assert (await settled(browser.reload())).fingerprint == world.fingerprint
    state.use_files(state.files._replace(heightmap=None))
    assert await shows(state, isle) and state.recipe == isle


@in_a_loop
async def test_a_heightmap_that_the_browser_has_let_go_is_asked_for(browser, _):
    load(state := browser.visit(WOVEN.to_link()), "0.npy")
    await settled(state)
    browser.kept.clear()
    state = browser.reload()
    assert await shows(state, WOVEN)
    assert state.notice.is_error and "no longer has 0.npy; open it again" in state.notice.text


@in_a_loop
async def test_a_reopened_export_knows_its_heightmap_from_a_wrong_one(browser, _):
    load(state := browser.visit(WOVEN.to_link()), "1.npy")
    reopen(state, "a.png", exported("picture", "0.npy"))
    assert state.notice.is_error and "It was not made from 1.npy." in state.notice.text
    load(state, "2.npy")
    assert (await settled(state)).notice.text.startswith("a.png was not made from 2.npy.")
    load(state, "0.npy")
    assert (await settled(state)).notice.text == "This is the world in a.png."


@in_a_loop
async def test_the_command_for_a_large_world_writes_the_chosen_format(browser, folder):
    load(state := browser.visit(WOVEN.to_link()), "0.npy")
    (folder / "0.npy").write_bytes(npy_of("0.npy"))
    state.export_formats["island"] = "unity"
    state.change(size=4097)
    assert state.notice.code.endswith('-o island.raw --base "0.npy"')
    words = [sys.executable, "-m", *shlex.split(state.notice.code), "--size", "33"]
    subprocess.run(words, cwd=folder, check=True)
    world = generate(replace(WOVEN, size=33), HILLS["0.npy"])
    expected = export(window_of(world), "unity", "island.raw").files["island.raw"]
    assert (folder / "island.raw").read_bytes() == expected
    await settled(state)


def test_a_drop_is_taken_as_plainly_meant_or_else_asked_about():
    Image.new("L", (8, 8)).save(jpeg := io.BytesIO(), "JPEG")
    either = [HEIGHTMAP, DRAWING]
    for data, if_closed, if_open in [
        (png_of(np.zeros((8, 8), np.uint16)), either, [HEIGHTMAP]),
        (png_of(np.zeros((8, 8), np.uint8)), [DRAWING], [HEIGHTMAP]),
        (png_of(np.zeros((8, 8, 3), np.uint8)), [DRAWING], either),
        (jpeg.getvalue(), [DRAWING], either),
        (npy_of("0.npy"), [EXPORT], [HEIGHTMAP]),
        (exported("heightmap"), [EXPORT], [HEIGHTMAP]),
        (exported("picture"), [EXPORT], [EXPORT]),
    ]:
        assert (meanings("a", data, False), meanings("a", data, True)) == (if_closed, if_open)


def test_a_blurred_photo_is_a_picture_and_no_export():
    assert not carries_link(
        png.encode(np.zeros((8, 8), np.uint8), Recipe(mode="picture").to_link())
    )
    assert carries_link(Recipe(mode="picture").to_link().encode())


@pytest.mark.slow
@in_a_loop
async def test_a_doodle_comes_into_view_and_what_it_replaces_comes_back(browser, _):
    state = browser.visit("preset=isle&size=17&tile=1/0/0&view=atlas")
    preview = Preview(state)
    toolbox = Toolbox(state, preview)
    brushes, offer = toolbox.brushes, toolbox._offer
    toolbox.choose("paint")
    assert offer._layout.visible and not (brushes._options.visible or preview.map.plot.brush)
    offer._button._on_click()
    assert state.recipe.view == "colour" and preview.map.plot.brush

    load(state, "0.npy")
    state.look(camera="0.1/0.1/0.1")
    distance = np.hypot(*np.mgrid[-32:32, -32:32])
    brushes.trace("doodle.png", png_of(np.uint8(255 * (distance > 20))))
    doodle = (await settled(state)).recipe
    assert (doodle.camera, doodle.tile, state.base_in_use) == ("", "0/0/0", None)
    assert state.notice.text.startswith("Your heightmap is no longer in use")
    brushes.trace("islet.png", png_of(np.uint8(255 * (distance > 10))))
    assert not (await settled(state)).notice.text  # on a phone it would cover the reading
    assert brushes._reading._note.text.startswith("islet.png is now paint")
    undo(state)
    assert brushes._reading._note.text.startswith("doodle.png is now paint")
    brushes._start_from("sea")
    assert state.notice.text.startswith("Open sea has taken your picture's place")
    undo(state)
    assert state.recipe == doodle
    undo(state)
    assert np.array_equal((await settled(state)).base_in_use, HILLS["0.npy"])
