import pytest

from skerry.app.qubit.custom_terrain import CustomEditor
from skerry.app.qubit.error_marker import mark_error
from skerry.app.state import State
from skerry.errors import RecipeError
from skerry.settings import gate_text


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("rx(pi*q)", "rx(pi*q)", 6),
        ("h\n\tcnot\nx", " cnot", 1),
        ("h\nrx(pi", "rx(pi", 2),
        ("h " * 20 + "ry(1 + nope)", "… h h h h h ry(1 + nope)", 19),
    ],
)
def test_the_mark_is_below_the_mistake(text, line, column):
    with pytest.raises(RecipeError) as caught:
        gate_text.tidied(text)
    assert mark_error(text, caught.value).split("\n") == [line, " " * column + "^"]


def test_a_message_without_a_place_gets_no_mark():
    with pytest.raises(RecipeError) as caught:
        gate_text.tidied("h " * 40)
    assert mark_error("h " * 40, caught.value) == ""


def test_an_angle_that_fails_in_one_cell_is_marked_where_it_was_typed():
    editor = CustomEditor(State(None))
    editor._state.change(preset="peak", size=16)
    assert not editor._box._run("h\n\n  h,  rx(1/x)")
    assert editor._box._marker.text == "  h,  rx(1/x)\n         ^"
    assert editor._box._problem.text.startswith("in line 3, at character 10: '1/x' is not")
