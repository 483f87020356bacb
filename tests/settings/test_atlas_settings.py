import pytest

from skerry import Recipe
from skerry.errors import RecipeError
from skerry.recipe.ignored import ignored_in_recipe


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((each, "6 mi") for each in ("6 mi", "6mi", " 6 Miles ", "6.0 mi.", "6\u00a0mi")),
        *((each, "2.5 km") for each in ("2,5 km", "2.5 kilometers")),
        *((each, "1500 m") for each in (1500, 1500.0, "1 500 m", "1.5e3 metres")),
        *((each, "5 ft") for each in ("5'", "5 feet")),
        *((each, "") for each in (0, "0 mi", "None")),
    ],
)
def test_a_hex_size_is_read_as_people_type_it(typed, kept):
    recipe = Recipe(hex_size=typed)
    assert (recipe.hex_size, recipe.edition) == (kept, 1)
    assert Recipe.from_link(recipe.to_link()) == recipe


@pytest.mark.parametrize(
    ("name", "typed", "advice"),
    [
        ("hex_size", "6 leagues", "m, km, ft or mi"),
        ("hex_size", "1,500 m", "ambiguous"),
        *(("hex_size", each, "0.001 m to") for each in ("-6 mi", "nan", "inf", "1e300 km")),
        ("atlas", "sepia", "'sepia' is unknown; choose from ink"),
        ("atlas", "4096", "such as 6 pages or 4096 px"),
        ("atlas", "8193 px", "16 to 8192 pixels"),
        ("atlas", "17 pages", "1 to 16 pages"),
        ("atlas", "a4 letter", "both a4 and letter"),
    ],
)
def test_a_mistake_is_told_what_would_do(name, typed, advice):
    with pytest.raises(RecipeError, match=advice):
        Recipe(**{name: typed})


def test_the_choices_have_one_spelling():
    assert Recipe(atlas="Letter;1 page,FIT black ink").atlas == "ink, fit, letter, 1 page"


def test_hexes_give_way_to_a_hex_size_with_a_note():
    (note,) = ignored_in_recipe(Recipe(hexes=10, hex_size="200 m"))
    assert note.startswith("hexes is ignored")
