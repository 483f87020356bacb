"""The gate language and its angle expressions, which strangers' links carry."""

import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skerry import Recipe, SkerryError, generate
from skerry.errors import GatesError
from skerry.settings import expressions, gate_text
from skerry.settings.expressions import format_angle, parse_angle

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@pytest.mark.parametrize(
    "text", ["pi/4", "π/4", "45°", " 45 deg", "PI / 4", "0.25pi", "2π÷8", "−(-pi)/04", "π/2^2"]
)
def test_an_angle_as_people_type_it(text):
    assert parse_angle(text) == math.pi / 4


@pytest.mark.slow
@seeded
@given(
    st.floats(-7, 7)
    | st.builds(lambda n, d: n * math.pi / d, st.integers(-9, 9), st.integers(1, 99))
)
def test_a_written_angle_reads_back_exactly(angle):
    assert parse_angle(format_angle(angle)) == angle


arithmetic = st.recursive(
    st.sampled_from(["x", "y", "pi", "2", "0.5"]),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner),
        st.builds("{}({})".format, st.sampled_from(["abs", "cos", "sin", "-"]), inner),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner),
        st.builds("sqrt(({})**2 + 1)/3".format, inner),
    ),
    max_leaves=4,
).filter(lambda text: text.count("(") < 6)


@pytest.mark.slow
@seeded
@given(arithmetic)
def test_expressions_agree_with_python(text):
    variables = {"x": 1.25, "y": -0.5}
    expected = eval(text, {**vars(math), **variables})
    assert expressions.parse(text, variables).evaluate(variables) == pytest.approx(expected)


TOKENS = "rx( ry( h x d w pi ( ) , ; * ** / % - + 0 1e308 9 . ° π ' [ ] lambda : = if sqrt( \0 \n #"


@pytest.mark.slow
@pytest.mark.slow
@seeded
@given(
    st.lists(st.sampled_from(TOKENS.split(" ")) | st.text(max_size=2), max_size=9), st.booleans()
)
def test_any_text_makes_a_world_or_a_clear_error(tokens, wrapped):
    gates = f"rx({''.join(tokens)})" if wrapped else "".join(tokens)
    try:
        recipe = Recipe(preset="custom", gates=gates, size=16)
        heights = generate(recipe).heights
    except SkerryError as error:
        assert "\n" not in str(error)
    else:
        assert 0 <= heights.min() <= heights.max() <= 1
        assert Recipe.from_link(recipe.to_link()) == recipe


@pytest.mark.parametrize(
    ("gates", "message"),
    [
        ("h rx(pi*q)", "at character 9, in 'pi*q': q is unknown; use x, pi"),
        ("rx(2π*45°*q)", "at character 11"),
        ("h cx", "at character 3: 'cx' is no gate"),
        ("rx", "rx needs an angle"),
        ("h(1)", "h takes no angle"),
        ("h rx((x)", "at character 5: this bracket is never closed"),
        ("rx(x+)", "not a whole expression"),
        ("rx()", "not a whole expression"),
        ("rx(0,785)", "write decimals with a point"),
        ("rx(__import__('os'))", "has no meaning here"),
        ("rx(open(x))", "use only numbers"),
        ("rx(x.real)", "use only numbers"),
        ("rx([x][0])", "use only numbers"),
        ("rx(True)", "unknown"),
        ("rx(9**9**9)", "a power must be a whole number from 0 to 8"),
        ("rx(min(x))", "min takes 2"),
        ("rx(1/0)", "division by 0"),
        (f"rx({'-' * 17}x)", "the limit is 16 levels"),
        (f"rx({'1' * 201})", "the limit is 200"),
        ("h " * (gate_text.MAX_GATES + 1), f"the limit is {gate_text.MAX_GATES}"),
        (" " * (gate_text.MAX_LENGTH + 1), f"the limit is {gate_text.MAX_LENGTH}"),
    ],
)
def test_a_mistake_is_pointed_out(gates, message):
    with pytest.raises(SkerryError, match=re.escape(message)):
        gate_text.tidied(gates, ["x"])


@pytest.mark.parametrize(
    ("gates", "position"),
    [("h\n rx(πx*q)", 9), ("h  cx", 3), ("h rx", 2), ("h rx((x)", 4), ("h rx( 1/0)", 6)],
)
def test_a_mistake_knows_its_position(gates, position):
    with pytest.raises(GatesError) as caught:
        gate_text.tidied(gates, ["x"])
    assert caught.value.position == position


@pytest.mark.parametrize(
    ("typed", "python"),
    [
        ("πx/30", "pi*x/30"),
        ("2πx", "2*pi*x"),
        ("xπ", "x*pi"),
        ("pi x y", "pi*x*y"),
        ("π(x – 1)(y + 2)", "pi*(x-1)*(y+2)"),
        ("πsin(x)cos(y)", "pi*sin(x)*cos(y)"),
        ("x²y + y³", "x*x*y + y*y*y"),
        ("1/2x", "1/2*x"),
        ("0.5 rad", "0.5"),
        ("35%x", "35%x"),
        ("min(1,200)", "1"),
        ("(abs)(y)", "abs(y)"),
    ],
)
def test_an_expression_as_it_is_written_on_paper(typed, python):
    variables = {"x": 1.25, "y": -0.5}
    expected = eval(python, {**vars(math), **variables})
    assert expressions.parse(typed, variables).evaluate(variables) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "gate", "wrong", "word"),
    [
        ("gates", "rx(pi*x/32)", "ry(pi*radius/7)", "radius"),
        ("gates", "h", f"ry({'x/7 + ' * 9}radius{' + y/9' * 4})", "radius"),
        ("qubit", "rx(pi/32)", "ry(1/0)", "1/0"),
        ("weave", "ry(angle) rows", "cx rows colums", "colums"),
    ],
)
def test_a_mistake_in_long_gates_is_quoted_with_its_word_and_line(name, gate, wrong, word):
    lines = [*[gate] * 6, wrong, *[gate] * 6]
    for text, place in [
        ("\n".join(lines), f"in line 7, at character {wrong.index(word) + 1}"),
        ("; ".join(lines), f"at character {'; '.join(lines).index(word) + 1}"),
    ]:
        with pytest.raises(SkerryError, match=f"'; {place}\\b") as caught:
            Recipe(**{name: text})
        assert word in caught.value.value and "..." not in str(caught.value)


def test_gates_may_be_set_out_freely():
    assert gate_text.tidied("H,\r\n RX ( pi / 4 );t") == "h rx(pi / 4) t"


def test_an_angle_that_fails_in_one_cell_is_named():
    with pytest.raises(SkerryError, match="'1/x' is not a usable angle"):
        expressions.parse("1/x", ["x"]).evaluate({"x": np.arange(3.0)})
