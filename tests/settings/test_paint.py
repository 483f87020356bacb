import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skerry import Recipe, SkerryError
from skerry.settings import paint

CLEAN = "sea 0.07 0.78,0.55 0.95,0.55; mountain 0.08 0.45,0.24"
places = st.floats(-0.5, 1.5).map(repr)
strokes = st.tuples(
    st.tuples(st.sampled_from(paint.BRUSHES), st.floats(0.005, 1).map(repr)).map(" ".join)
    | st.tuples(st.sampled_from(paint.SCULPTING_BRUSHES), st.floats(2e-4, 0.1).map(repr)).map(
        " ".join
    ),
    st.lists(st.tuples(places, places).map(",".join), min_size=1, max_size=9).map(" ".join),
).map(" ".join)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(strokes, max_size=6).map("; ".join))
def test_any_paint_comes_back_from_its_link(text):
    recipe = Recipe(preset="isle", paint=text)
    assert Recipe.from_link(recipe.to_link()) == recipe == Recipe(preset="isle", paint=recipe.paint)


@pytest.mark.parametrize(
    "typed",
    [
        "SEA .07 .78,.55 .95,.55;Mountain .08 .45,.24;",
        "sea 0.07 (0.78, 0.55) (0.95, 0.55)\r\nmountain\t0.08\t0.45\t0.24\r\n",
        "sea: 7e-2 0.781,0.549 0.95,0.55 ;; mountain 0.08 0.45 , 0.24",
    ],
)
def test_paint_may_be_typed_in_many_ways(typed):
    assert Recipe(paint=typed).paint == CLEAN


def test_a_typed_link_may_hold_plain_strokes():
    assert Recipe.from_link(f"#preset=isle&paint={CLEAN}").paint == CLEAN


def test_two_hundred_strokes_fit_in_four_thousand_characters():
    random = np.random.default_rng(0)

    def stroke():
        path = (random.random(2) + random.normal(0, 0.05, (8, 2)).cumsum(axis=0)).clip(0, 1)
        points = " ".join(f"{x},{y}" for x, y in path)
        return f"{random.choice(paint.BRUSHES)} {random.choice([0.02, 0.04, 0.08])} {points}"

    assert (
        len(Recipe(preset="isle", paint=";".join(stroke() for _ in range(200))).to_link()) <= 4000
    )


def test_the_most_paint_that_is_allowed_fits_in_a_link():
    points = np.random.default_rng(0).uniform(-0.5, 1.5, (paint.MAX_STROKES, 16))
    recipe = Recipe(paint=";".join(f"sea 0.1 {' '.join(map(str, row.round(2)))}" for row in points))
    assert Recipe.from_link(recipe.to_link()) == recipe


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{CLEAN}; hill 0.1 0.5,0.5", "stroke 3, 'hill 0.1 0.5,0.5', has no such brush as 'hill'"),
        ("sea 0.1 0.5", "stroke 1, .* needs a radius and then points"),
        ("sea 0.5,0.5", "needs a radius"),
        ("sea 0.1 .5,.5 mountain 0.1 .5,.5", "put ; between strokes"),
        ("sea 0.1 nan,0.5", "has 'nan' in it"),
        ("sea 0 0.5,0.5", "a radius of 0; choose 0.005 to 1"),
        ("sea 0.1 250,300", "a point at 250; the map runs from 0 to 1"),
        ("sea 0,07 0,78 0,55", "write decimals with a point"),
        (
            "sea 0.1 .5,.5;" * 1001,
            "1,001 strokes with 1,001 points; the limits are 1,000 and 8,000",
        ),
        ("x" * 300_000, "the limit is 200,000"),
        (paint.for_link(CLEAN)[:-3], "damaged"),
        ("packed", "damaged"),
        (paint.for_link("lake 0.01 0.5,0.5")[:-3], "damaged"),
        (paint.for_link(CLEAN).replace("packed", "fine"), "damaged"),
        ("lake 0.2 0.5,0.5", "a radius of 0.2; choose 0.0002 to 0.1"),
        ("river 0.01" + " 0,0 1,0" * 51, "101.0 map widths long in all; the limit is 100"),
        ("picture AAAA", "damaged"),
        (f"{CLEAN}; {paint.with_picture(np.zeros((65, 65), int))}", "a picture must come first"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_pointed_at(text, message):
    with pytest.raises(SkerryError, match=message):
        Recipe(paint=text)


def test_sculpting_strokes_are_fine_and_imply_edition_2():
    typed = "erase .012 .123,.5; Lake .00123 .12345,.5; sea .012 .123,.5; erase .0012 .1234,.5"
    recipe = Recipe(preset="isle", paint=typed)
    assert recipe.paint == (
        "erase 0.01 0.12,0.5; lake 0.0012 0.1234,0.5; sea 0.01 0.12,0.5; erase 0.0012 0.1234,0.5"
    )
    assert (recipe.edition, Recipe(preset="isle", paint=CLEAN).edition) == (2, 1)
    assert Recipe.from_link("#preset=isle&paint=cliff 0.01 0.5,0.5").edition == 2
    assert paint.for_link(f"{CLEAN}; lake .01 .5,.5").startswith(f"{paint.for_link(CLEAN)};fine:")
