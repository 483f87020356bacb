import hashlib
import json
import re
from dataclasses import replace

import pytest
from tests.places.surveys import names, of_kind, world_at

import skerry
from skerry.climates import CLIMATES
from skerry.errors import RecipeError
from skerry.generators.landscape.ocean import Ocean
from skerry.places.names import KINDS, LANDMARK_FORMS, NamePool, words_of
from skerry.places.realms.heraldry import TITLES
from skerry.places.unfit_words import AWKWARD, REPLACEMENTS
from skerry.portable.lattice import Samples, Square
from skerry.settings import renames

TONGUES = {name: climate.tongue for name, climate in CLIMATES.items()}
WHOLE = Samples(Square(0, 0, 513), 512)


@pytest.mark.parametrize("climate", TONGUES)
def test_names_can_be_said_and_none_repeats_within_a_tile_of_the_ocean(climate):
    found = []
    for frame in Ocean("arran").frames(Square(-256, 512, 256)):
        samples = Samples(Square(2 * frame.top, 2 * frame.left, 2 * frame.cells + 1), 512)
        hand = NamePool("arran", TONGUES[climate], samples)
        found += [name for kind in (*KINDS, "harbour") for name in hand.of(kind)]
    assert len(found) == len(set(found)) > 100
    for word in " ".join(found).split():
        assert re.fullmatch("[A-Z][a-z]{2,11}", word)
        assert not re.search("[^aeiouy]{4}|[aeiou]{3}", word.lower())


def test_the_names_that_links_rename_never_change():
    first = {
        climate: NamePool("arran", TONGUES[climate], WHOLE).of("town")[:2] for climate in TONGUES
    }
    assert first == {
        "temperate": ["Branton", "Uley"],
        "tropical": ["Famalu", "Wamea"],
        "arid": ["Balish", "Uran"],
        "arctic": ["Valby", "Hviur"],
    }


def test_the_tables_of_names_never_change():
    """A world uses too few of the words for tests/permanent_places.txt to notice every edit."""
    released = ("coast", "harbour", "peak", "river", "lake")
    tables = [
        [
            climate,
            tongue.heads.split(),
            tongue.tails.split(),
            {k: tongue.forms[k] for k in released},
        ]
        for climate, tongue in TONGUES.items()
    ]
    text = json.dumps([tables, AWKWARD.pattern], sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "ee1c239958bc7f93"


def test_nor_do_those_of_edition_2():
    forms = [TONGUES[climate].forms for climate in ("temperate", "tropical", "arid", "arctic")]
    text = json.dumps([forms, LANDMARK_FORMS, TITLES], sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "e6d57db3159e3543"


def test_a_replacement_is_no_other_name_of_any_tongue():
    words = {word.title() for tongue in TONGUES.values() for word in words_of(tongue)}
    assert set(REPLACEMENTS) <= words
    assert len(set(REPLACEMENTS.values()) - words) == len(REPLACEMENTS)
    assert not [word for word in REPLACEMENTS.values() if AWKWARD.search(word.lower())]


@pytest.mark.parametrize(
    ("seed", "old", "new"),
    [("944", "Penish", "Penmoor"), ("217", "Moron", "Morwyn"), ("361", "Port Arsey", "Port Arlyn")],
)
def test_a_rude_name_is_replaced_and_an_old_rename_of_it_still_applies(seed, old, new):
    world = world_at(f"preset=isle&seed={seed}&size=16")
    assert new in names(world)
    assert old not in names(world)
    for key in old, new:
        renamed = replace(world, recipe=replace(world.recipe, names=f"{key}=Mine"))
        assert names(renamed)[names(world).index(new)] == "Mine"


def test_names_come_from_the_seed():
    one, other = (NamePool(seed, TONGUES["arid"], WHOLE).of("town")[:5] for seed in "ab")
    assert not set(one) & set(other)


def test_a_renamed_place_is_in_the_link_and_keeps_its_first_name():
    world = world_at("preset=isle&seed=arran&size=33")
    assert len(names(world)) == len(set(names(world)))
    old, new = of_kind(world, "town")[0]["properties"]["name"], 'a=b; \\;"<島> & #1'
    recipe = replace(world.recipe, names=renames.with_name("Nowhere=Else", old, new))
    renamed = replace(world, recipe=skerry.Recipe.from_link(recipe.to_link()))
    assert names(renamed) == [name.replace(old, new) for name in names(world)]
    assert of_kind(renamed, "town")[0]["properties"]["original_name"] == old


def test_renames_are_read_as_they_are_typed():
    typed = skerry.Recipe(names=" Tor = Top\r\nBen  More=Big\u00a0Hill;;Same=Same")
    assert typed.names == "Ben More=Big Hill; Tor=Top"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Tor", "Old name=New name"),
        ("Tor=", "Old name=New name"),
        ("Tor=A; Tor=B", "renamed twice"),
        ("Tor=" + "a" * 61, "the limit is 60"),
        ("Tor=a\x07", "U\\+0007"),
        (";".join(f"{n}=a" for n in range(2000)), "the limit is 4000"),
    ],
    ids=range(6),
)
def test_bad_renames_are_named(text, message):
    with pytest.raises(RecipeError, match=message):
        skerry.Recipe(names=text)
