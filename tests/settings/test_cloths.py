import pytest

from skerry import Recipe, SkerryError, generate


@pytest.mark.parametrize(
    "typed",
    [
        "14213d-fca311-ffffff",
        "#14213D, #FCA311, #FFF",
        "14213d fca311\r\nfff\r\n",
        "#14213d#fca311#ffffff",
        '["#14213d", "#fca311", "#ffffff"]',
        "0x14213d; 0xfca311; 0xffffff;",
        "https://coolors.co/14213d-fca311-ffffff",
        "coolors.co/palette/14213d-fca311-ffffff/?ref=share",
        "https://colorhunt.co/palette/14213dfca311ffffff",
        "#14213dff, #fca31180, #ffffffff",
        "0xFF14213D 0xFFFCA311 0xFFFFFFFF",
    ],
)
def test_colours_as_people_type_them(typed):
    recipe = Recipe(cloth=typed)
    assert recipe.cloth == "14213d-fca311-ffffff"
    assert Recipe.from_link(recipe.to_link()) == recipe


def test_a_typed_link_may_keep_the_hash_signs():
    assert Recipe.from_link("https://example.org/#v=1&cloth=#000,#f80").cloth == "000000-ff8800"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("mos", "choose heather, moss, ember, sea, peat, grey, or 2 to 8 colours"),
        ("#123456", "or 2 to 8 colours"),
        ("navy, gold", "'navy' is not 3, 6 or 8 hex digits"),
        ("000 12345", "'12345' is not 3, 6 or 8 hex digits"),
        ("000 " * 9, "it has 9 colours; the limit is 8"),
    ],
)
def test_bad_colours_are_named(typed, message):
    with pytest.raises(SkerryError, match=message):
        Recipe(cloth=typed)


def test_colours_change_no_height():
    plain, own = (generate(Recipe(mode="tartan", cloth=cloth)) for cloth in ("sea", "000 f80"))
    assert plain.fingerprint == own.fingerprint
