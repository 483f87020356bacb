import math

import pytest

from skerry.recipe import SETTINGS, Recipe

pytestmark = pytest.mark.slow  # Panel takes seconds to import


def test_every_position_of_an_angle_slider_is_a_fraction_of_pi_that_its_box_can_take_back():
    from skerry.app.kit.controls import readable, snap_value

    setting = SETTINGS["angle"]
    for step in range(1, 361):
        angle = snap_value(setting, step * math.radians(0.5))
        assert angle == pytest.approx(step * math.pi / 360)
        assert "pi" in setting.written(angle)
        assert Recipe(angle=readable(setting, angle)).angle == pytest.approx(angle)


def test_a_slider_never_offers_what_its_setting_or_the_page_refuses():
    from skerry.app.kit.controls import SLIDERS
    from skerry.app.world_cache import within_limit

    for name, slider in SLIDERS.items():
        for stop in slider.get("stops", []):
            assert getattr(within_limit(Recipe(**{name: stop})), name) == stop


def typed(slider, text):
    slider._handle_msg(text)
    return slider.text


def test_a_typed_angle_keeps_its_unit_until_another_is_typed_or_the_slider_moves():
    from skerry.app.kit import control
    from skerry.app.state import State

    state = State(None)
    slider = control(state, "angle")
    for text, shown, angle in [
        ("1", "1", 1),
        ("0.5", "0.5", 0.5),
        ("37 deg", "37 deg", math.radians(37)),
        ("90", "90°", math.pi / 2),
        ("45", "45°", math.pi / 4),
        ("pi/3", "π/3", math.pi / 3),
        ("2", "2", 2),
    ]:
        assert typed(slider, text) == shown and state.recipe.angle == pytest.approx(angle)
    state.change(seed="another")
    assert slider.text == "2"
    slider._handle_msg(math.pi / 2)
    assert slider.text == "π/2"


@pytest.mark.parametrize(
    ("text", "meant"), [("20", "20%"), (" 1 ", "1%"), ("20%", "20%"), ("0,2", "0,2"), ("x", "x")]
)
def test_a_bare_number_beside_a_percentage_is_one(text, meant):
    from skerry.app.kit import Slider

    heard = []
    slider = Slider("Brush size", lambda value, live: heard.append(value), start=0.01, end=0.5)
    slider.show(0.12, "12%")
    typed(slider, text)
    assert heard == [meant]


def test_a_red_box_counts_only_while_it_is_in_sight():
    from skerry.app.kit import Fold, Group, Text, Workspace, control
    from skerry.app.kit.inputs import red_box_in
    from skerry.app.state import State

    size = control(State(None), "size")
    fold = Fold("Export", lambda: Group(size), opened=True)
    tab = Workspace(Text(), [fold])
    assert red_box_in(tab) == ""
    typed(size, "large")
    assert red_box_in(tab) == "Size"
    for component, name in (fold, "opened"), (tab, "visible"):
        with component.param.update({name: False}):
            assert red_box_in(tab) == ""
    typed(size, "64")
    assert red_box_in(tab) == ""
