import pytest

from skerry import Recipe
from skerry.app.history import UNDO_DEPTH, History, Step


def step(seed, **settings):
    recipe = Recipe(seed=seed, **settings)
    return Step(recipe.to_link(), recipe)


def history_of(first, *seeds):
    history = History(step(first))
    for seed in seeds:
        history.record(Recipe(seed=seed))
    return history


def back_to_the_start(history):
    seeds = []
    while earlier := history.to_edit(-1):
        seeds.append(earlier.recipe.seed)
    return "".join(seeds)


def test_a_change_that_changes_nothing_is_no_step():
    assert back_to_the_start(history_of(*"abbc")) == "ba"


def test_a_new_step_ends_redo():
    history = history_of(*"abc")
    history.travel(-2, step("a"))
    assert history.steps_to_edit(1) == 1
    history.record(Recipe(seed="d"))
    assert (history.to_edit(1), history.to_edit(-1)) == (None, step("a"))


def test_a_gesture_is_one_step_until_something_comes_between():
    history = history_of("a")
    for seed, gesture in zip("bcdef", ["walk", "walk", "", "walk", "walk"], strict=True):
        history.record(Recipe(seed=seed), gesture)
    assert back_to_the_start(history) == "dca"


def test_the_browsers_link_counts_only_where_no_step_is_known():
    history = history_of(*"ab")
    assert history.travel(-1, step("stale")) == step("a")
    assert history.travel(-1, step("before a reload")) == step("before a reload")
    assert history.travel(5, step("refused")) == step("b")


@pytest.mark.parametrize("other", [step("b", mode="tartan"), Step("#v=9", None)])
def test_undo_leads_neither_to_another_tab_nor_to_a_bad_link(other):
    history = History(other)
    history.record(Recipe())
    assert history.to_edit(-1) is None


def test_undo_passes_over_views_and_visits_to_other_tabs_but_not_over_their_edits():
    history = history_of(*"ab")
    for looking in {"view": "grey"}, {"mode": "qubit"}, {"light": 90}:
        history.record(Recipe(seed="b", **looking))
    assert history.steps_to_edit(-1) == -4
    for settings in {"mode": "tartan"}, {"mode": "tartan", "angle": 1}, {"angle": 1}:
        history.record(Recipe(seed="b", **settings))
    assert history.steps_to_edit(-1) == 0


def test_undo_goes_no_deeper_than_a_browser_keeps():
    assert len(back_to_the_start(history_of(*"ab" * 100))) == UNDO_DEPTH
