"""Settings as people type them, and what a refusal says."""

import inspect
import pickle
import re
from dataclasses import replace
from math import pi

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skerry import Recipe, SkerryError
from skerry.errors import SettingError
from skerry.recipe import SETTINGS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

TYPED = [
    ("view", "colour", ["color", " Color "]),
    ("view", "grey", ["gray", "grayscale"]),
    ("cloth", "grey", ["GRAY"]),
    ("motif", "rune3", ["Rune 3"]),
    ("land", 0.4, ["0,4", ",4", "0,400", "40%", "40\u202f%", "4e-1", "4e−1", "+0,4"]),
    ("noise", 0.007, ["0.7%", "0,7 %"]),
    ("photo_scale", -0.5, ["−0.5", "–0,5", "- 50%"]),
    ("size", 64, ["64x64", "64 × 64", "64X64 px", "64px", "64,0", "６４"]),
    ("size", 1024, ["1,024", "1 024", "1,024x1,024"]),
    ("cells", 8, ["8x8", "8×8", "8.0"]),
    ("shots", 1000, ["1,000", "1\u00a0000", "1'000", "1e3"]),
    ("shots", 1, ["1.000"]),
    ("shots", 10**6, ["1,000,000", "1.000.000", "1 000 000"]),
    ("width", 4000, ["4000 m", "4km", "4,0 KM", "4 000 metres", "4,000.0"]),
    ("relief", 1200.5, ["1,200.5", "1.200,5", "1 200,5 m", "1200,500", "1.2005 km"]),
    ("relief", 1.2, ["1.200", "1.200 m", "1,2"]),
    ("light", 90, ["90°", "90 deg"]),
    ("angle", pi / 8, ["22,5°", "0,125π"]),
    ("angle", 1.571, ["1,571", "1.571 rad"]),
    ("angle", 1, ["1", "7%2", "min(1,5)"]),
]


@pytest.mark.parametrize(
    ("name", "value", "text"), [(name, value, t) for name, value, texts in TYPED for t in texts]
)
def test_typed_text_gives_the_link_of_its_value(name, value, text):
    link = Recipe(**{name: value}).to_link()
    assert Recipe(**{name: text}).to_link() == link
    assert Recipe.from_link(f"#{name}={text}&seed=skerry").to_link() == link


@pytest.mark.slow
@seeded
@given(st.integers(100, 10**8), st.sampled_from([",.", ".,", " ,", "\u202f.", "’."]))
def test_a_width_in_any_country_s_notation(hundredths, marks):
    text = f"{hundredths / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert Recipe(width=text).width == hundredths / 100


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("relief", "1,200", "ambiguous; write 1200 if it marks thousands, or 1.2 if"),
        ("width", "10,000 km", "write 10000 if it marks thousands, or 10 if"),
        ("size", "64x32", "a square"),
        ("size", "64,5", "a whole number"),
        ("size", "50%", "choose a number"),
        ("width", "12 34", "choose a number"),
        ("width", "1,20,0", "choose a number"),
        ("width", "10²", "choose a number"),
        ("width", "4 leagues", "choose a number"),
        ("width", "1e999 km", "choose 1 to 1000000"),
        ("land", "35", "choose 0.05 to 0.6, or write 35%"),
    ],
)
def test_text_without_one_meaning_is_refused(name, text, reason):
    with pytest.raises(SettingError, match=re.escape(reason)):
        Recipe(**{name: text})


def test_a_refusal_keeps_its_parts_even_between_processes():
    with pytest.raises(SettingError) as caught:
        Recipe(photo_axis="z")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.name, error.value, error.reason) == ("photo_axis", "z", "choose x, y")
    assert str(error) == "photo_axis is 'z'; choose x, y"


@pytest.mark.parametrize("make", [Recipe, lambda **values: replace(Recipe(), **values)])
@pytest.mark.parametrize(
    ("name", "advice"),
    [("sealevel", "mean sea_level?"), ("Seed", "mean seed?"), ("flavour", "settings are mode")],
)
def test_an_unknown_name_is_both_kinds_of_error(make, name, advice):
    with pytest.raises(SkerryError, match=re.escape(advice)) as caught:
        make(**{name: 0.3})
    assert isinstance(caught.value, TypeError)


def test_a_recipe_s_signature_lists_its_settings():
    assert list(inspect.signature(Recipe).parameters) == list(SETTINGS)


def test_a_percentage_out_of_range_is_answered_in_percentages():
    with pytest.raises(SkerryError, match="land is '80%'; choose 5% to 60%"):
        Recipe(land="80%")
