from random import Random

import numpy as np
import pytest

from skerry.app.explore import rules
from skerry.generation import generate
from skerry.generators.one_qubit.walks import player_walk
from skerry.recipe import Recipe
from skerry.settings.walk_text import MAX_MOVES


def wander(seed, moves):
    random, path = Random(seed), ""
    for _ in range(moves):
        path = rules.stepped(path, random.choice("NESW"))
    return path


def land(path):
    return generate(Recipe(mode="explore", walk=path, size=40)).heights


def test_position_and_rings():
    assert (rules.position(""), rules.rings("")) == ((0, 0), 0)
    assert (rules.position("NNEESSS"), rules.rings("NNEESSS")) == ((2, 1), 4)
    assert rules.rings("NW" * 20) == rules.LAST_RING


def test_the_edge_stops_the_player():
    assert rules.stepped("E" * 20, "E") == "E" * 20
    assert rules.stepped("E" * 20, "N") == "E" * 20 + "N"


def test_land_once_made_never_changes():
    before, after = land("NNE"), land("NNE" + "SSSSWWWWWW")
    assert np.count_nonzero(before) == 25  # the cells within three steps
    assert np.array_equal(after[before > 0], before[before > 0])
    assert np.count_nonzero(after) > 25


@pytest.mark.parametrize("seed", range(10))
def test_a_shortened_path_makes_the_same_land(seed):
    path = wander(seed, 600)
    short = rules.shortened(path)
    assert len(short) < len(path)
    assert rules.position(short) == rules.position(path)
    assert np.array_equal(player_walk(short), player_walk(path))


def test_a_full_link_makes_room_for_the_next_move():
    full = "NNEE" + "WE" * (MAX_MOVES // 2 - 2)
    path = rules.stepped(full, "S")
    assert len(path) < 10
    assert rules.position(path) == (2, -1)
    assert np.array_equal(land(path), land(full))


@pytest.mark.parametrize(
    ("goal", "end"),
    [
        ((3.2, -4.9), (3, -5)),
        ((-23, 21.5), (-20, 20)),
        ((18.6, -18.9), (20, -20)),
        ((19, 3), (19, 3)),
    ],
)
def test_following_the_heading_arrives_and_stops(goal, end):
    path = ""
    while move := rules.move_towards(path, *goal):
        path = rules.stepped(path, move)
    assert rules.position(path) == end
    assert len(path) == abs(end[0]) + abs(end[1])
