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
