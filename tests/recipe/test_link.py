"""Recipes, and their links as people and programs pass them on."""

import html
import re
import textwrap
from dataclasses import replace
from math import pi
from urllib.parse import parse_qsl, quote

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skerry import Recipe, SkerryError
from skerry.recipe import SETTINGS
from skerry.settings import DEFAULTS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

RECIPE = Recipe(preset="custom", gates="h rx(x+y)", seed="Å 島🏝️ &#%20+=", angle=pi / 8, size=200)
URL = "https://example.org/class/app/" + RECIPE.to_link()
SITE, FRAGMENT = URL.split("#")


@pytest.mark.parametrize(
    "delivered",
    [
        URL,
        FRAGMENT,
        quote(URL, safe=""),
        quote(quote(URL, safe=""), safe=""),
        f"{SITE}#{quote(FRAGMENT, safe='')}",
        URL.replace("%", "%25"),
        URL.replace("%20", "+"),
        f"<{URL}>",
        f'"{URL}"',
        f"“{URL}”.",
        f"[an island]({URL})",
        f"Look at {URL}.",
        f"  {URL} \n",
        f"\ufeff{URL}\u200b",
        URL.replace("&", " & "),
        URL.replace("check", "ch eck"),
        "\r\n".join(textwrap.wrap(URL, 30)),
        "\n> ".join(textwrap.wrap(URL, 30)),
        URL.replace("custom", "cus%0D%0Atom"),
        URL + "%3E",
        html.escape(URL),
        html.escape(html.escape(URL)),
        URL.replace("&", "&#38;"),
        URL.replace("%", "%2525"),
        URL.replace("&", "&\u200b").replace("custom", "cus\u00adtom"),
        f"[{URL}]({URL})",
        f"{URL}<{URL}>",
        f"<{URL}|an island>",
        f"Here's {URL} and I like it, don't you?",
        f"{URL}。",
        f"{URL}:~:text=island",
        f"{SITE}##{FRAGMENT}",
        f"https://scanner.example/?url={quote(URL, safe='')}&data=05%7C01&reserved=0",
        f"{SITE}?utm_source=chat&fbclid=1#{FRAGMENT}",
        f"{URL}?utm_source=chat&utm_medium=x",
        f"{SITE}#{'&'.join(reversed(FRAGMENT.split('&')))}",
        re.sub(r"\w+=", lambda name: name[0].upper(), URL),
    ],
)
def test_a_link_survives_chat_and_mail(delivered):
    assert Recipe.from_link(delivered) == RECIPE


def test_a_standard_parser_reads_our_links():
    values = dict(parse_qsl(FRAGMENT))
    assert (values["v"], values["seed"], values["angle"]) == ("1", RECIPE.seed, "pi/8")


def test_a_link_cut_anywhere_after_its_version_is_noticed():
    for length in range(len("v=1&c"), len(FRAGMENT)):
        with pytest.raises(SkerryError, match="cut short"):
            Recipe.from_link(FRAGMENT[:length])


@pytest.mark.parametrize(
    "typed",
    [
        "#v=1&preset=classic&seed=isle of arran&angle=pi/8",
        "Preset = CLASSIC & seed=isle%20of%20arran & ANGLE=22.5° &",
        "<#angle=π/8&preset=classic&sea-level=0.25&\n  seed=isle of arran>",
    ],
)
def test_a_typed_link_needs_no_checksum(typed):
    assert Recipe.from_link(typed) == Recipe(preset="classic", seed="isle of arran", angle=pi / 8)


@pytest.mark.parametrize(
    "message",
    [
        "[see]({})",
        "It's at <{}>, isn't it?",
        "**{}**",
        "「{}」",
        "„{}“",
        "\u202a{}\u202c",
        "({}).",
        "<URL:{}>",
        "(see {})",
        "[12:01] {}",
    ],
)
@pytest.mark.parametrize("seed", ["arran", "o'er (the sea)", "👩\u200d🌾"])
def test_a_typed_seed_takes_in_nothing_from_around_its_link(message, seed):
    assert Recipe.from_link(message.format(f"{SITE}#v=1&seed={seed}")).seed == seed


@pytest.mark.parametrize("mangle", [str.upper, lambda link: link.replace("&", "%26")])
def test_a_plain_link_survives_capitals_and_encoded_ampersands(mangle):
    recipe = Recipe(preset="classic", seed="arran")
    assert Recipe.from_link(mangle(SITE + recipe.to_link())) == recipe


def test_a_seed_is_the_same_however_its_accents_are_stored():
    assert Recipe(seed="A\u030a") == Recipe(seed="\u00c5")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [np.float16, np.float32, np.longdouble, np.uint8, np.array, float])
def test_any_kind_of_number_gives_the_same_link(kind):
    numbers = {"size": 64, "cells": 8, "shots": 5, "width": 100, "angle": 1}
    recipe = Recipe(**{name: kind(value) for name, value in numbers.items()})
    assert recipe.to_link() == Recipe(**numbers).to_link()


def test_a_number_that_its_link_would_refuse_is_refused_at_once():
    with pytest.raises(SkerryError, match=r"land is 0\.60000002"):
        Recipe(land=np.float32(0.6))


def test_values_may_be_text_or_numpy_numbers():
    assert Recipe(size=np.int64(64), seed=7, land="0.5", cells="8", shots=None) == Recipe(
        size=64, seed="7", land=0.5, cells=8
    )


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("v=2&check=123456&flavour=mint", "version 2 and needs a newer skerry"),
        ("v=one", "v is 'one'"),
        ("flavour=mint", "'flavour', which is misspelt or needs a newer skerry"),
        (FRAGMENT.replace("200", "201"), "cut short or edited"),
        (FRAGMENT + "&land=0.5", "cut short or edited"),
        (FRAGMENT.replace("custom", "Custom"), "cut short or edited"),
        ("seed=Eilean%2520M%25C3%25B2r", "percent-encoded twice"),
        ("v=3D1&seed=3Da", "v is '3D1'"),
        ("seed=a&seed=b", "'seed' twice"),
        ("seed=salt&pepper", "should be written %26"),
        ("seed=%FF", "UTF-8"),
        ("https://example.org/?seed=a", "ends before its #"),
        ("size=9000", "size is 9000; choose 16 to 4097"),
        ("size=64.5", "a whole number"),
        ("size=big", "size is 'big'; choose a number from 16 to 4097"),
        ("land=nan", "land is nan"),
        ("angle=45", "write degrees as 45°"),
        ("relief=1,200", "ambiguous"),
        ("sealevel=0.3", "did you mean sea_level?"),
        ("preset=alps", "preset is 'alps'; choose isle, fjords"),
        ("motif=4:16z", "17 cells; 4×4 holds 16"),
        ("motif=dog", "choose random, face"),
        ("walk=NEX", "move 3 is 'X'"),
        ("walk=" + "N" * 21, "move 21 leaves the map"),
        ("measured=tartan.hardware.a.1.000000000000.AAAA", "damaged"),
    ],
)
def test_a_bad_link_names_its_cause(link, message):
    with pytest.raises(SkerryError, match=re.escape(message)):
        Recipe.from_link(link)


def values_of(setting):
    if setting.kind == "choice":
        return st.sampled_from(setting.choices)
    return (st.integers if setting.kind == "whole" else st.floats)(*setting.bounds)


recipes = st.fixed_dictionaries(
    {"seed": st.text(max_size=20)},
    optional={name: values_of(each) for name, each in SETTINGS.items() if each.kind != "text"},
).map(lambda values: Recipe(**values))


@pytest.mark.slow
@seeded
@given(recipes)
def test_any_recipe_comes_back_from_its_link(recipe):
    link = recipe.to_link()
    assert re.fullmatch(r"#[\w%&=/:.~-]+\d", link, re.ASCII)
    assert Recipe.from_link(link) == recipe


@pytest.mark.slow
@seeded
@given(st.integers(len("v=1&check="), len(FRAGMENT)), st.integers(0, 4), st.text(max_size=3))
def test_a_damaged_link_never_opens_another_world(place, lost, added):
    try:
        recipe = Recipe.from_link(FRAGMENT[:place] + added + FRAGMENT[place + lost :])
    except SkerryError:
        return
    assert recipe == RECIPE


@pytest.mark.slow
@seeded
@given(st.dictionaries(st.sampled_from([*SETTINGS, "v"]), st.text(max_size=8), max_size=2))
def test_any_text_is_a_recipe_or_a_one_line_error(values):
    try:
        recipe = Recipe.from_link("&".join(f"{name}={value}" for name, value in values.items()))
    except SkerryError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert Recipe.from_link(recipe.to_link()) == recipe


def test_every_default_passes_its_own_check():
    for name, value in DEFAULTS.items():
        assert SETTINGS[name].is_left_out(value) or SETTINGS[name].checked(name, value) == value
    with pytest.raises(SkerryError, match="size is 1"):
        replace(Recipe(), size=1)
