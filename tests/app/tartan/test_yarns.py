import pytest

from skerry.app.tartan.yarns import with_fewer, with_more
from skerry.settings.cloths import CLOTHS


@pytest.mark.parametrize("cloth", CLOTHS)
def test_more_keeps_every_colour_and_fewer_takes_the_new_one_back(cloth):
    colours = [f"#{yarn}" for yarn in CLOTHS[cloth]]
    more = with_more(colours)
    assert len(more) == len(colours) + 1
    assert [colour for colour in more if colour in colours] == colours
    assert with_fewer(more) == colours


def test_the_limits_hold():
    assert with_fewer(["#000000", "#ffffff"]) == ["#000000", "#ffffff"]
    assert with_more(["#123456"] * 8) == ["#123456"] * 8
