import random
from contextlib import suppress
from dataclasses import replace

import pytest

from skerry import Recipe, SkerryError, generate
from skerry.errors import GatesError
from skerry.recipe.ignored import ignored_settings
from skerry.settings import weave_text


@pytest.mark.parametrize(
    ("tidy", "typed"),
    [
        ("twill", [" Twill\n", "TWILL"]),
        ("fairisle", ["Fair Isle", "fair-isle", "fair_isle"]),
        ("h all", ["h", "H all;"]),
        (
            "ry(angle) rows; cx rows cols",
            [
                "ry(angle) rows cx",
                "ry( angle )rows\r\n\r\ncx rows, columns\r\n",
                "RY(angle)\tRows,\u00a0CX row col;",
            ],
        ),
        ("cz rows[0] cols[-1]", ["cz row0 col[−1]", "cz rows [ 0 ], cols[- 1]"]),
        (
            "cx q[0] q[4]; x cols[1::2]",
            ["cx q[0], q[4];\nx cols[1 : : 2];", "cx q0,q4 x cols[1::2]"],
        ),
    ],
)
def test_a_weave_as_people_type_it(tidy, typed):
    for text in (tidy, *typed):
        recipe = Recipe(weave=text)
        assert recipe.weave == tidy
        assert Recipe.from_link(recipe.to_link()) == recipe


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("h rows; ^cnot rows cols", "'cnot' is no gate; use x, y"),
        ("h rows\n^rw(1) cols", "'rw' is no gate"),
        ("h ^rws", "'rws' is no gate or qubit"),
        ("cx ^0 4", "'0' is no gate or qubit"),
        ("h ^rows[0", "is no gate or qubit"),
        ("h ^rows[]", "picks no qubits"),
        ("h ^rows[::0]", "picks no qubits"),
        ("h ^rows[i]", "picks no qubits"),
        ("^crx rows cols", "crx needs an angle"),
        ("^cx(1) rows cols", "cx takes no angle"),
        ("ry(2*^theta) rows", "theta is unknown; use angle, i, n, pi"),
        ("ry^(angle rows", "never closed"),
        ("cx ^rows", "cx takes two sets of qubits, as in cx rows cols"),
        ("h rows ^cols", "h takes one set of qubits"),
        ("h ^cols[4]", "16×16 has no cols[4], only cols[0] to cols[3]"),
        ("h ^q[-9]", "has no q[-9]"),
        ("cx rows ^cols[1:]", "rows is 4 qubits and cols[1:] is 3"),
        ("swap rows[1] ^rows", "pair a qubit with itself"),
    ],
)
def test_a_mistake_is_named_at_its_place(marked, message):
    text = marked.replace("^", "")
    with pytest.raises(GatesError) as raised:
        weave_text.applied(weave_text.parse(text), 4, 1.0)
    assert message in str(raised.value)
    assert raised.value.position == marked.index("^")
    with pytest.raises(SkerryError, match=r"^weave is "):
        Recipe(weave=text)


@pytest.mark.parametrize("text", ["twil", "", " ; "])
def test_an_unknown_name_gets_the_list(text):
    with pytest.raises(SkerryError, match=r"choose tartan, twill, .* or gates such as"):
        Recipe(weave=text)


def test_a_recipe_never_holds_gates_that_its_motif_or_angle_cannot_run():
    recipe = Recipe(weave="ry(1/angle) rows[3]")
    with pytest.raises(SkerryError, match=r"8×8 has no rows\[3\]"):
        replace(recipe, motif="face")
    with pytest.raises(SkerryError, match="division by 0"):
        replace(recipe, angle=0)


def test_the_limits():
    assert Recipe(weave="h " * 20, cells=32)
    for text, message in [
        ("h " * 21, "make 210 gates; the limit is 200"),
        ("h q0 " * 33, "33 gates; the limit is 32"),
        (f"ry({'1' * 26}e-26)" * 29, "the limit is 1000"),  # once its qubits are written out
    ]:
        with pytest.raises(SkerryError, match=message):
            Recipe(weave=text, cells=32)


def test_jumbled_text_is_refused_or_makes_a_cloth_that_its_link_makes_again():
    pieces = ["h", "cx", "swap", "crx(i)", "ry(angle)", "rows", "cols[1:]", "q3", "row[-1]", "all"]
    pieces += ["cols[9:]", ";", ",", "\n", "[", ")", "٣", "İ"]
    rng, accepted = random.Random(15), []
    for _ in range(400):
        text = " ".join(rng.choices(pieces, k=rng.randint(1, 5)))
        with suppress(SkerryError):
            accepted.append(Recipe(mode="tartan", weave=text, cells=4))
    assert len(accepted) > 20
    for recipe in accepted:
        assert Recipe.from_link(recipe.to_link()) == recipe
        assert generate(recipe).heights.max() == 1


def test_settings_that_own_gates_do_not_read_get_a_note():
    given = ["angle", "axis"]
    assert not ignored_settings(Recipe(weave="twill"), given)
    assert ignored_settings(Recipe(weave="h rows; cx"), given) == [
        "angle is ignored here: it needs a weave that uses it, such as ry(angle).",
        "axis is ignored here: it needs a named weave.",
    ]
