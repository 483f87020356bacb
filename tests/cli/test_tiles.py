"""`skerry island --tiles`, and a single `--tile`."""

from pathlib import Path

import numpy as np
import pytest

from skerry import Recipe, generate
from skerry.cli.saving import Saved, report_batch
from skerry.photo.rasters import read_heightmap_file


def joined(files):
    """Four tiles in reading order, without the samples that they share."""
    (a, b, c, d) = map(np.load, files)
    return np.block([[a, b[:, 1:]], [c[1:], d[1:, 1:]]])


@pytest.mark.slow
def test_the_tiles_of_a_zoom_make_the_whole_map_and_say_where_they_lie(skerry):
    told = skerry("island --seed a --size 17 --tiles 1 --format npy")
    files = [f"island-a_1_{x}_{y}.npy" for y in (0, 1) for x in (0, 1)]
    assert [each["files"] for each in told] == [[name] for name in files]
    assert np.array_equal(joined(files), generate(Recipe(preset="isle", seed="a", size=33)).heights)
    assert "1000 m east and 1000 m north of the map's. It is 2000 m" in told[1]["notes"][0]
    assert Recipe.from_link(told[1]["link"]).tile == "1/1/0"


@pytest.mark.slow
def test_an_ocean_is_split_within_the_tile_that_is_named(skerry):
    told = skerry("island --preset ocean --size 17 --tile 3/-9/5 --tiles 4 -o sea.npy")
    files = [each["files"][0] for each in told]
    assert files[::3] == ["sea_4_-18_10.npy", "sea_4_-17_11.npy"]
    whole = generate(Recipe(preset="ocean", size=33, tile="3/-9/5"))
    assert np.array_equal(joined(files), whole.heights)


@pytest.mark.slow
def test_tiles_lie_over_a_heightmap_and_never_replace_it(skerry):
    np.save("a_1_0_1.npy", np.outer(np.hanning(40), np.hanning(40)))
    line = "island --base a_1_0_1.npy --size 17 --tiles 1 -o"
    assert "which you gave as input" in skerry(line, "a.npy", fails=True)
    files = [each["files"][0] for each in skerry(line, "b.npy")]
    whole = generate(Recipe(preset="isle", size=33), read_heightmap_file(Path("a_1_0_1.npy"))[0])
    assert np.array_equal(joined(files), whole.heights)


def test_one_tile_has_its_own_name_and_its_place(skerry):
    told = skerry("island --seed a --size 17 --tile 2/0/1")
    assert told["files"] == ["island-a_2_0_1.png"]
    assert "-1500 m east and 500 m north" in told["notes"][0]


def test_each_tiles_place_is_printed_under_it(capsys):
    notes = [[f"Its centre lies {x} m east", "Green is +Y"] for x in (1, 2)]
    report_batch([Saved("#link", "f", "exact", ["a.png"], each) for each in notes], False)
    assert capsys.readouterr().out.splitlines()[1::2] == [f"  {each[0]}" for each in notes]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--tiles 8 --size 17", "65,536 tiles and the limit is 16,384; choose --tiles 7 or less"),
        ("--tiles 4 --size 4097", "--tiles is 4; at size 4097, choose a zoom up to 3"),
        ("--tiles 1 --tile 2/0/0", "within tile 2/0/0, choose 2 or more"),
        ("--tiles 0 --preset highland", "highland has no tiles; choose isle"),
        ("--tiles 1 --link preset=atoll", "atoll has no tiles"),
        ("--tiles 1 --count 2", "leave out --count"),
        ("--tiles 99999999999", "11"),
        ("--tiles 1 -o gone/a.png", "there is no folder gone"),
    ],
)
def test_what_cannot_be_split_is_refused_and_nothing_is_written(skerry, options, message):
    assert message in skerry(f"island {options}", fails=True)
    assert not list(Path().iterdir())
