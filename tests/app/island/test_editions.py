"""The Island tab's part in editions, weaves and the mainland, with no browser."""

import asyncio
from dataclasses import replace

import numpy as np
import pytest
from tests.app.fake_browser import settled

import skerry
from skerry import Recipe
from skerry.app import world_cache
from skerry.app.boot import background
from skerry.app.changes import changed
from skerry.app.island.bedrock import BARE_MOTIF, corners_on_map
from skerry.app.island.view_choice import view_choice
from skerry.app.kit import control
from skerry.app.state import State
from skerry.generators.landscape.editions import Edition
from skerry.pieces import finish
from skerry.recipe.ignored import ignored_in_link
from skerry.render import picture, views
from skerry.settings import motifs
from skerry.settings.tiles import Tile
from skerry.world import window_of


@pytest.mark.parametrize(
    ("link", "preset", "edition"),
    [
        ("preset=isle", "fjords", 1),
        ("preset=isle&edition=2", "fjords", 2),
        ("preset=peak", "isle", 2),
        ("preset=peak", "atoll", 1),
        ("preset=mainland", "isle", 2),
    ],
)
def test_a_landscape_is_new_only_after_another_kind_of_world(link, preset, edition):
    assert changed(Recipe.from_link(f"#{link}"), {"preset": preset}).edition == edition


@pytest.mark.parametrize("through_a_link", [False, True])
@pytest.mark.parametrize(
    ("start", "preset", "scale"),
    [
        ({"preset": "mainland"}, "isle", (4000, 600)),
        ({"preset": "mainland", "width": 200_000, "relief": 3000}, "isle", (4000, 600)),
        ({"preset": "mainland", "width": "50km", "relief": 900}, "peak", (4000, 600)),
        ({"preset": "isle", "width": 8000, "relief": 100}, "mainland", (200_000, 3000)),
        ({"preset": "isle", "width": 8000, "relief": 100}, "reef", (8000, 100)),
        ({"preset": "mainland", "width": "50km"}, "mainland", (50_000, 3000)),
    ],
)
def test_width_and_relief_stay_with_presets_of_their_scale(start, preset, scale, through_a_link):
    recipe = Recipe.from_link(Recipe(**start).to_link()) if through_a_link else Recipe(**start)
    recipe = changed(recipe, {"preset": preset})
    assert (recipe.width, recipe.relief) == scale


@pytest.mark.parametrize(
    ("start", "preset", "cells"),
    [
        ({"preset": "isle"}, "mainland", 32),
        ({"preset": "isle", "cells": 8}, "mainland", 8),
        ({"preset": "isle", "cells": 32}, "reef", 32),
        ({"preset": "mainland", "cells": 32}, "isle", 16),
        ({"preset": "mainland", "cells": 32, "weave": "h rows[4]"}, "isle", 32),
    ],
)
def test_a_mainland_gets_a_finer_cloth_unless_the_user_chose_one(start, preset, cells):
    assert changed(Recipe(**start), {"preset": preset}).cells == cells


def test_the_controls_follow_the_edition_and_the_scale():
    state = State(None)
    choice, width, strike = view_choice(state), control(state, "width"), control(state, "strike")
    assert "Bedrock" in choice.labels and strike.text == "seed"
    state.change(preset="mainland", view="bedrock")
    width._handle_msg("80")
    strike._handle_msg("30")
    assert (state.recipe.width, width.text, state.recipe.strike) == (80_000, "80 km", 30)
    assert (min(width.stops), max(width.stops)) == (20_000, 500_000)
    strike._handle_msg("seed")
    assert state.recipe.strike is None
    state.change(preset="peak")
    assert "Bedrock" not in choice.labels and choice.labels[choice.index] == "Colour"


@pytest.mark.slow
def test_a_mainland_is_settled_only_in_the_background(monkeypatch):
    async def elsewhere(function, *arguments, patience):
        result = background.from_parts(background.work(background.to_parts((function, arguments))))
        monkeypatch.setattr(Edition, "drained", lambda *_, **__: pytest.fail("settled again"))
        return result

    async def run():
        state = await settled(State(recipe.to_link()[1:]))
        assert state.finished and not state.notice.text
        return state.tile_of(state.world.recipe, Tile(2, 1, 1), 33)

    recipe = Recipe(preset="mainland", size=33)
    expected = skerry.generate(replace(recipe, tile="2/1/1"))
    monkeypatch.setattr(world_cache.background, "call", elsewhere)
    assert asyncio.run(run()).fingerprint == expected.fingerprint


@pytest.mark.parametrize("strike", [0, 70])
def test_a_painted_cell_is_hard_and_bright_where_the_map_marks_it(strike):
    cells = np.zeros((16, 16))
    cells[6, 9] = 1
    settings = BARE_MOTIF | {"strike": strike, "motif": motifs.painted(cells), "grain": 1}
    world = skerry.generate(Recipe(preset="isle", view="bedrock", size=65, **settings))
    x, y = np.mean(corners_on_map(world.recipe, 6, 9), axis=0) * 64
    hardness = world.layers["bedrock"]
    rows, columns = np.nonzero(hardness > (hardness.max() + np.median(hardness)) / 2)
    assert np.hypot(columns.mean() - x, rows.mean() - y) < 2  # half a cell of the cloth
    window = window_of(world)
    all_soft = finish(views.bedrock(window, 0 * views.hardness_of(window)))
    gain = picture(window).sum(axis=2) / all_soft.sum(axis=2)
    assert gain[rows, columns].min() > np.median(gain) > 1


def test_a_bedrock_view_of_edition_1_says_what_it_needs():
    assert "edition=2" in ignored_in_link("#preset=isle&view=bedrock")[0]
    assert not ignored_in_link("#preset=isle&edition=2&view=bedrock")
