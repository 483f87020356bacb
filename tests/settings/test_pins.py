import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skerry import Recipe, SkerryError
from skerry.settings import pins

CLEAN = "capital 0.6,0.61 Kingsport; stones 0.2,0.75; remove town 0.3,0.3"


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN,
        "\ufeffCapital (0.600, .6104)  Kingsport\r\nStanding stones: .2 .75;;REMOVE town .3,.3;",
        'capital 0.6,0.61="Kingsport" ; standing-stones [0.2，0.75]\n\nremove town 0.3, 0.3\n',
        "capital\u00a00.6,0.61, “Kingsport”;standing_stones=+.2,.75;"
        "remove  capital 0.3,0.3;stones .2,.75",
    ],
)  # fmt: skip
def test_untidy_typing_gives_the_same_recipe(typed):
    recipe = Recipe(preset="isle", pins=typed)
    assert (recipe.pins, recipe.edition) == (CLEAN, 2)
    assert Recipe.from_link(recipe.to_link()) == recipe


@pytest.mark.parametrize(
    ("pin", "advice"),
    [
        ("twon 0.4,0.3", "did you mean town?"),
        ("dragon 0.4,0.3", "choose capital, town"),
        ("town 0.4", "write a kind, a point"),
        ("0.4,0.3", "write a kind, a point"),
        ("town nan,0.3", "write a kind, a point"),
        ("town 0,4 0,3", "decimal commas"),
        ("town 1.2,0.3", "off the map"),
        ("town -0.2,0.3", "off the map"),
        ("town 0.2,−0.3", "off the map"),
        ("town 0.4,0.3,0.1", "third number"),
        ("town 0.4,0.3 Uig road 0.5,0.5", "put ; between pins"),
        ("town Uig 0.4,0.3", "name after the point"),
        ("remove 0.4,0.3 Uig", "takes no name"),
        ("remove peak 0.4,0.3", "no such kind"),
        ("town 0.4,0.3 " + "x" * 61, "the limit is 60"),
        ("town 0.4,0.3 a\x07b", "control character"),
    ],
)
def test_a_malformed_pin_is_pointed_at(pin, advice):
    with pytest.raises(SkerryError, match="pin 2, ") as caught:
        Recipe(pins=f"spawn 0.5,0.5; {pin}")
    assert advice in str(caught.value)


def test_the_limits():
    many = [f"road 0.5,{at / 1000}" for at in range(101)]
    assert len(pins.read(Recipe(pins=";".join(many[:100])).pins)) == 100
    with pytest.raises(SkerryError, match="101 pins; the limit is 100"):
        Recipe(pins=";".join(many))
    with pytest.raises(SkerryError, match="the limit is 4,000"):
        Recipe(pins="town 0.5,0.5 " * 10**5)


NAMES = st.lists(st.sampled_from([*"a1 ;\\\"'=,:.<é(", "town 0.1,0.2", "0.5"]), max_size=5)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(NAMES.map("".join))
def test_any_name_stays_as_it_is(name):
    pin = pins.pin_at("town", 0.5, 0.25, name)
    assert pins.read(pins.tidied(pins.written([pin]))) == [pin]
    assert pin.name == " ".join(name.split())
