"""The command's options for edition 2."""

import sys

import numpy as np
import pytest

from skerry import Recipe
from skerry.cli import main

NEWER = "Add --edition 2"


@pytest.fixture
def printed(skerry, monkeypatch, capsys):
    """Run a command as a person would, without --json."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["skerry", *line.split()])
        with pytest.raises(SystemExit):
            main()
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("options", "mentions"),
    [
        ("--preset isle", 1),
        ("--preset isle --json", 0),
        ("--preset isle --edition 1", 0),
        ("--preset isle --edition 2", 0),
        ("--preset peak", 0),
    ],
)
def test_an_edition_1_landscape_points_to_edition_2_on_stderr(printed, options, mentions):
    out, err = printed(f"island --size 17 {options}")
    assert NEWER not in out
    assert (err.count(NEWER), len(err.splitlines())) == (mentions, mentions)


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ("--edition 2", {}),
        ("--wind NW --strike 45°", {"wind": 315, "strike": 45}),
        ("--landform ripples", {"landform": "ripples"}),
        ("--edition 2 --gates h", {"landform": "custom", "gates": "h"}),
    ],
)
def test_an_option_of_edition_2_chooses_a_landscape(skerry, options, settings):
    saved = skerry(f"island --size 17 {options}")
    assert Recipe.from_link(saved["link"]) == Recipe(preset="isle", edition=2, size=17, **settings)
    assert not any("ignored" in note for note in saved["notes"])


@pytest.mark.parametrize(
    ("typed", "degrees"),
    [("west", 270), ("North-East", 45), ("south westerly", 225), ("NNW", 338), ("seed", None)],
)
def test_a_bearing_may_be_a_point_of_the_compass(typed, degrees):
    assert Recipe(preset="isle", wind=typed).wind == degrees


@pytest.mark.parametrize(("typed", "metres"), [("80km", 80_000), ("50 miles", 80_467.2)])
def test_a_width_may_have_its_unit(typed, metres):
    assert Recipe(preset="mainland", width=typed).width == metres


def test_help_gives_the_true_defaults(printed):
    text = " ".join(printed("island --help").out.split())
    assert "None" not in text
    assert text.count("or as NW; default: seed]") == 2
    assert "default: 4000, or 200000 for mainland]" in text


def test_a_file_in_metres_is_read_as_before_until_edition_2_is_asked_for(skerry):
    np.save("dem.npy", np.arange(-100, 1400, 100) * np.ones((15, 1)))
    old = skerry("island --size 17 --base dem.npy")
    assert Recipe.from_link(old["link"]) == Recipe(preset="woven", size=17)
    assert "A landscape of edition 2 keeps the shore and metres of dem.npy." in old["notes"]

    new = skerry("island --size 17 --base dem.npy --edition 2 --land 0.5")
    assert Recipe.from_link(new["link"]).relief == 1800
    assert "Read dem.npy as -100 to 1,300 m high; its shore is at 0 m." in new["notes"]
    assert "land is ignored here: --base shapes the land." in new["notes"]
    again = skerry("island --base dem.npy -o again.png --link", new["files"][0])
    assert again["fingerprint"] == new["fingerprint"]
    assert not any("not made from" in note for note in again["notes"])
