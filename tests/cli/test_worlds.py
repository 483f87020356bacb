"""`skerry island` and `skerry tartan`."""

import os
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from tests.marks import slow

from skerry import Recipe, generate
from skerry.cli.options import recipe_from
from skerry.files import png
from skerry.render import picture
from skerry.world import window_of


@pytest.mark.parametrize(("view", "ending"), [("atlas", ".svg"), ("3d", ".glb")])
def test_a_view_that_no_picture_shows_names_its_format(skerry, view, ending):
    (note,) = skerry(f"island --preset peak --size 16 --view {view} -o a.png")["notes"]
    assert f"write a {ending} file" in note
    assert note not in skerry(f"island --preset peak --size 16 --view {view} -o a{ending}")["notes"]


def test_a_rename_whose_place_has_gone_is_said(skerry):
    line = "island --preset isle --seed arran --size 16 -o a.geojson --names"
    assert "“Dragonhold” is not on the map" in " ".join(
        skerry(line, "town 0,0=Dragonhold")["notes"]
    )


@pytest.mark.filterwarnings("ignore:axis is ignored")
def test_a_weave_and_own_colours_are_options_and_come_back_from_the_picture(skerry):
    options = ("--weave", "H rows\ncx", "--cloth", "#000, #f80")
    told = skerry("tartan --size 32 --axis x -o a.png", *options)
    recipe = Recipe(mode="tartan", weave="h rows; cx", cloth="000 f80", axis="x", size=32)
    assert (told["link"], told["fingerprint"]) == (recipe.to_link(), generate(recipe).fingerprint)
    assert told["notes"] == ["axis is ignored here: it needs a named weave."]
    assert skerry("tartan --link a.png -o b.png")["link"] == told["link"]
    assert "weave=twill" in skerry("island --size 16 --weave twill -o a.npy")["link"]
    assert "has no rows[3]" in skerry("tartan --motif face --weave", "h row3", fails=True)


def test_an_island_is_the_one_that_the_library_makes(skerry):
    told = skerry("island --preset classic --seed arran --size 40 -o a.npy")
    world = generate(Recipe(preset="classic", seed="arran", size=40))
    assert (told["link"], told["fingerprint"]) == (world.recipe.to_link(), world.fingerprint)
    assert (np.load("a.npy") == world.heights).all()


@pytest.mark.parametrize("command", ["island --preset woven", slow("tartan")])
@pytest.mark.parametrize("format", ["picture", "heightmap"])
def test_a_link_or_an_exported_png_reopens_its_world(skerry, command, format):
    first = skerry(f"{command} --size 32 --angle 22.5° --format {format} -o a.png")
    for link in (first["link"], "a.png"):
        again = skerry(f"{command.split()[0]} -o b.png --link", link)
        assert (again["link"], again["fingerprint"]) == (first["link"], first["fingerprint"])


def test_options_change_a_link_and_the_command_chooses_the_world(skerry):
    told = skerry("island --size 20 --link mode=tartan&preset=peak&size=99")
    assert Recipe.from_link(told["link"]) == Recipe(preset="peak", size=20)


@pytest.mark.parametrize(
    ("option", "settings"),
    [
        ("--gates rx(pi*d/80)", {"preset": "custom", "gates": "rx(pi*d/80)"}),
        ("--walk nne", {"mode": "explore", "walk": "NNE"}),
    ],
)
def test_an_option_brings_the_preset_that_it_needs(skerry, option, settings):
    assert skerry(f"island --size 20 {option}")["link"] == Recipe(size=20, **settings).to_link()


def test_your_own_heightmap_lies_under_the_tartan(skerry):
    np.save("mine.npy", np.tri(32))
    told = skerry("island --size 32 --base mine.npy -o a.npy")
    assert ((np.load("a.npy") > 0) == np.tri(32)).all()
    assert "not in the link" in told["notes"][-1]


@pytest.mark.parametrize("seed", ["../x", "<img src=x onerror=alert(1)>", "C:\\nul"])
def test_a_seed_stays_text_in_a_file_name(skerry, seed):
    told = skerry("tartan --size 16 --seed", seed)
    assert [path.name for path in Path().iterdir()] == told["files"]
    assert Recipe.from_link(told["link"]).seed == seed


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("island --size 9000", "size is 9000; choose 16 to 4097"),
        ("island --colour red", "No such option: --colour"),
        ("island --format bmp", "format is 'bmp'; choose picture"),
        ("island -o a.bmp", "names no format"),
        ("island -o missing/a.png", "there is no folder missing"),
        ("island -o missing/ --format npy", "missing/: there is no such folder"),
        ("island -o a\0.png", "null character"),
        ("island --link gone.png", "cannot read gone.png"),
        ("island --link v=9", "needs a newer skerry"),
        ("island --preset peak --gates h", "--gates needs --preset custom"),
        ("island --count 0", "--count"),
        ("island --sheet --count 9 --size 4097", "the limit is 8192"),
        ("tartan --angle fast", "angle is 'fast'"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(skerry, line, message):
    (error,) = skerry(line, fails=True).splitlines()
    assert message in error
    assert not list(Path().iterdir())


def test_a_folder_takes_a_file_named_by_the_seed_and_angles_may_be_negative(skerry):
    Path("out").mkdir()
    told = skerry("tartan --size 16 --seed a --angle -pi/4 --format NPY -o out/")
    assert told["files"] == [str(Path("out/tartan-a.npy"))]
    assert Recipe.from_link(told["link"]).angle == -np.pi / 4


@pytest.mark.parametrize(
    ("output", "given"),
    [("a.glb", "a.glb"), ("a.tmj", "a.tmj"), ("a.raw", "a-unity.txt"), ("a.r16", "a.r16")],
)
def test_every_export_with_a_link_reopens(skerry, output, given):
    first = skerry(f"island --preset woven --size 20 --angle pi/8 -o {output}")
    again = skerry(f"island --link {given} -o b.png")
    assert (again["link"], again["fingerprint"]) == (first["link"], first["fingerprint"])
    assert again["notes"] == []


def test_a_png_from_your_own_heightmap_reopens_only_with_it(skerry):
    np.save("mine.npy", np.tri(32))
    np.save("other.npy", np.eye(32))
    first = skerry("island --size 32 --base mine.npy -o a.png")
    assert "heightmap of your own, which is needed" in skerry("island --link a.png", fails=True)
    again = skerry("island --link a.png --base mine.npy -o b.png")
    assert (again["fingerprint"], again["notes"]) == (first["fingerprint"], first["notes"])
    assert "was not made from" in skerry("island --link a.png --base other.npy")["notes"][-1]
    assert skerry("island --link a.png --preset peak -o c.png")["notes"] == []


@pytest.mark.parametrize("base", [None, np.tri(32)], ids=["plain", "own"])
def test_a_png_without_a_fingerprint_is_compared(skerry, base):
    world = generate(Recipe(preset="scattered", size=32), base)
    Path("old.png").write_bytes(png.encode(picture(window_of(world)), world.recipe.to_link()))
    notes = "".join(skerry("island --link old.png")["notes"])
    assert ("give it as --base" in notes) == (base is not None)


@pytest.mark.parametrize(
    ("given", "line"),
    [
        ("mine.png", "island --base mine.png -o out/../mine.png"),
        ("mine.png", "island --base mine.png --sheet -o mine.png"),
        ("island-skerry.png", "island --base island-skerry.png"),
        ("a-3.png", "island --base a-3.png --count 3 -o a.png"),
        ("a-unity-colour.png", "island --base a-unity-colour.png -o a.raw"),
        ("a-2-tiles.png", "island --base a-2-tiles.png --count 2 -o a.tmj"),
    ],
)
def test_a_heightmap_that_was_given_is_never_replaced(skerry, given, line):
    Path("out").mkdir()
    skerry(f"island --preset peak --size 16 --format heightmap -o {given}")
    before = Path(given).read_bytes()
    assert f"would replace {given}" in skerry(f"{line} --size 16", fails=True)
    assert {path.name: path.read_bytes() for path in Path().glob("*.*")} == {given: before}


def test_an_export_can_be_remade_in_place_and_the_old_link_is_given(skerry):
    old = skerry("island --preset peak --size 16 -o a.png")["link"]
    assert skerry("island --link a.png --size 20 -o a.png")["notes"][-1].endswith(old)


@pytest.mark.slow
def test_each_seed_has_a_name_of_its_own(skerry):
    seeds = ["arran", "Isle of Skye", "5", "-5", "🏝", "🌋", "a/b", "a-b", "x" * 200, "x" * 201, ""]
    names = [skerry("tartan --size 16", f"--seed={seed}")["files"][0] for seed in seeds]
    assert len({name.lower() for name in names}) == len(seeds)
    assert names[:3] == ["tartan-arran.png", "tartan-Isle-of-Skye.png", "tartan-5.png"]


@pytest.mark.parametrize("name", ["a.png", "a.npy", slow("a.raw"), slow("a.glb")])
def test_replacing_another_worlds_file_is_said(skerry, name):
    first = skerry(f"island --preset classic --size 16 -o {name}")
    assert skerry(f"island --preset classic --size 16 -o {name}")["notes"] == first["notes"]
    note = skerry(f"island --preset classic --size 16 --seed other -o {name}")["notes"][-1]
    assert note.startswith(f"Replaced {name}") and "another world" in note
    assert name == "a.npy" or note.endswith(first["link"])


@pytest.mark.parametrize(
    ("option", "note"),
    [
        ("--preset classic --rivers 1", "rivers is ignored"),
        slow("--link gates=h", "gates is ignored"),
    ],
)
def test_an_ignored_setting_gets_a_note(skerry, option, note):
    assert note in skerry(f"island --size 16 {option}")["notes"][0]


def test_an_empty_link_is_pointed_out(capsys):
    assert recipe_from("", {}) == Recipe()
    assert "It is empty" in capsys.readouterr().err


@pytest.mark.parametrize("ending", ["png", ".NPY", "raw", "r16", "tmj"])
def test_an_ending_names_its_format(skerry, ending):
    told = skerry(f"tartan --size 16 --format {ending}")
    assert told["files"][0] == f"tartan-skerry.{ending.lower().lstrip('.')}"


@pytest.mark.slow
def test_the_version_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    printed = subprocess.check_output([sys.executable, "-m", "skerry", "--version"], text=True)
    assert printed == f"skerry {project['version']}\n"


def test_a_link_that_the_shell_has_cut_is_pointed_out(capsys):
    assert recipe_from("https://example.org/#v=1", {}) == Recipe()
    assert "Put it in quotes" in capsys.readouterr().err


@pytest.mark.slow
def test_a_console_without_the_seeds_letters_gets_escapes(tmp_path):
    command = [sys.executable, "-m", "skerry", "tartan", "--size", "16", "--seed", "島"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert rb"tartan-\u5cf6.png" in subprocess.check_output(command, cwd=tmp_path, env=environment)
    assert (tmp_path / "tartan-島.png").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_standard_output_gets_no_traceback(tmp_path):
    command = [sys.executable, "-m", "skerry", "tartan", "--size", "16"]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE)
    assert result.returncode and result.stderr.startswith(b"skerry: ")
    assert b"Traceback" not in result.stderr


@pytest.mark.slow
def test_ctrl_c_while_the_command_loads_gets_no_traceback(tmp_path):
    (tmp_path / "numpy.py").write_text("raise KeyboardInterrupt")
    command = [sys.executable, "-m", "skerry", "island"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


@pytest.mark.slow
def test_a_batch_has_a_file_and_a_link_for_each_seed(skerry):
    batch = skerry("island --preset classic --seed a --size 20 --count 3 -o isle.npy")
    assert [told["files"] for told in batch] == [[f"isle-{n}.npy"] for n in (1, 2, 3)]
    last = generate(Recipe(preset="classic", seed="a-3", size=20))
    assert batch[2]["link"] == last.recipe.to_link()
    assert (np.load("isle-3.npy") == last.heights).all()


@pytest.mark.slow
def test_a_batch_says_what_it_replaced_and_that_its_islands_are_alike(skerry):
    skerry("tartan --size 16 -o isle-2.png")
    first, second = skerry("island --preset peak --size 16 --count 2 -o isle.png")
    assert ["all alike" in note for note in first["notes"]] == [True]
    assert "Replaced isle-2.png" in second["notes"][-1]


@pytest.mark.slow
def test_a_sheet_is_four_across_for_twelve(skerry):
    assert len(skerry("island --preset classic --size 20 --sheet -o sheet.png")) == 12
    assert Image.open("sheet.png").size == (83, 62)


@pytest.mark.slow
@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_in_a_batch_leaves_only_whole_files(tmp_path, presses):
    command = [sys.executable, "-m", "skerry", "island", "--count", "500", "-o", "isle.npy"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as batch:
        while batch.poll() is None and not list(tmp_path.glob("*.npy")):
            time.sleep(0.05)
        for _ in range(presses):
            batch.send_signal(signal.SIGINT)
            time.sleep(0.01)
        assert "Traceback" not in batch.communicate()[1]
    assert batch.returncode == 130
    assert {np.load(path).shape for path in tmp_path.iterdir()} == {(512, 512)}


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_batchs_workers_end_with_it(tmp_path, stop):
    command = [sys.executable, "-m", "skerry", "island", "--count", "500", "-o", "isle.npy"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as batch:
        while batch.poll() is None and not list(tmp_path.glob("*.npy")):
            time.sleep(0.05)
        getattr(batch, stop)()
        batch.communicate(timeout=120)  # the pipe stays open while any worker lives
    assert {np.load(path).shape for path in tmp_path.iterdir()} == {(512, 512)}
