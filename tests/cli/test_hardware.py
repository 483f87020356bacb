"""`skerry hardware` and `skerry proxy`, always with --fake."""

import json
import re
import socket
import sys
from dataclasses import replace

import numpy as np
import pytest

from skerry import Recipe, generate
from skerry.cli import main
from skerry.running.sources import describe_source


@pytest.fixture
def skerry(monkeypatch, capsys, tmp_path):
    """Run a command in an empty folder: its exit status, its output and its remarks."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SKERRY_CACHE", str(tmp_path / "cache"))

    def run(*words, typed=""):
        (tmp_path / "typed").write_text(typed)
        monkeypatch.setattr(sys, "argv", ["skerry", *words, "--fake"])
        with (tmp_path / "typed").open() as keyboard, pytest.raises(SystemExit) as ended:
            monkeypatch.setattr(sys, "stdin", keyboard)
            main()
        return ended.value.code or 0, *capsys.readouterr()

    return run


@pytest.mark.slow
def test_a_tartan_is_estimated_confirmed_run_and_picked_up_again(skerry):
    link = Recipe(motif="checkerboard", angle="pi/2").to_link()
    command = ("hardware", "run", "tartan", "--link", link, "--json", "-o", "a.npy")
    status, out, said = skerry(*command, typed="y\n")
    assert status == 0
    assert re.search(r"fake_kingston.*Queue.*Two-qubit gates: 5\n.*4\.1 s.*Send it\?", said, re.S)
    result = json.loads(out)
    assert result["source"] == "simulated device"
    assert float(re.search(r"Fidelity (\S+),", result["notes"][-1])[1]) > 0.9
    assert generate(Recipe.from_link(result["link"])).fingerprint == result["fingerprint"]
    assert set(np.argsort(np.load("a.npy"), axis=None)[-2:]) == {0, 5 * 8 + 5}

    job = re.search(r"skerry hardware fetch (\S+) --fake", said)[1]
    again = json.loads(skerry("hardware", "fetch", job, "--json")[1])
    assert (again["link"], again["files"]) == (result["link"], ["tartan-skerry.png"])
    assert "already ended" in skerry("hardware", "cancel", job)[2]


@pytest.mark.slow
def test_a_painted_landscape_runs_on_the_simulated_device(skerry):
    paint = "sea 0.12 0.2,0.5 0.8,0.5; mountain 0.08 0.5,0.2"
    options = ("--preset", "isle", "--paint", paint, "--size", "65", "--shots", "256")
    result = json.loads(skerry("hardware", "run", "island", *options, "--yes", "--json")[1])
    assert float(re.search(r"Fidelity (\S+),", result["notes"][-1])[1]) > 0.97
    measured = Recipe.from_link(result["link"])
    world, ideal = generate(measured), generate(replace(measured, measured=""))
    assert (world.source, world.fingerprint) == ("simulated device", result["fingerprint"])
    land = world.heights > world.sea_level
    assert (land == (ideal.heights > ideal.sea_level)).mean() > 0.9
    assert land[13, 32] and not land[32, 20:45].any()
    # The counts stay in a link that moves on to the ocean, where they apply to nothing.
    assert generate(replace(measured, preset="ocean", size=17)).source == "exact"


def test_a_device_cannot_run_the_oceans_landforms(skerry):
    status, _, said = skerry("hardware", "run", "island", "--preset", "ocean", "--yes")
    assert status == 1
    assert "a device cannot run the landforms of ocean" in said and "run its tartan" in said


@pytest.mark.slow
def test_a_device_can_run_the_oceans_tartan(skerry):
    options = ("--preset", "ocean", "--motif", "4:z5m", "--size", "17", "--yes", "--json")
    link = json.loads(skerry("hardware", "run", "tartan", *options)[1])["link"]
    ocean = replace(Recipe.from_link(link), mode="island")
    assert generate(ocean).source == "simulated device"
    assert describe_source(ocean) == "Tartan measured on a simulated device; landform exact"


@pytest.mark.slow
def test_a_weave_runs_on_the_simulated_device(skerry):
    weave = "ry(angle) rows; crx(2) rows cols; swap rows[0] cols[1]; cz; h cols[0]"
    options = ("--motif", "4:z5m", "--weave", weave, "--yes", "--json")
    result = json.loads(skerry("hardware", "run", "tartan", *options)[1])
    assert float(re.search(r"Fidelity (\S+),", result["notes"][-1])[1]) > 0.93
    world = generate(Recipe.from_link(result["link"]))
    assert (world.source, world.fingerprint) == ("simulated device", result["fingerprint"])


@pytest.mark.slow
def test_an_island_comes_back_close_to_the_exact_one(skerry):
    options = ("--preset", "classic", "--size", "51", "--yes", "-o", "isle.npy")
    status, out, said = skerry("hardware", "run", "island", *options)
    assert (status, "7.4 s" in said, "Measured on a simulated device." in out) == (0, True, True)
    exact = generate(Recipe(preset="classic", size=51)).heights
    assert 0.002 < np.sqrt(np.mean((np.load("isle.npy") - exact) ** 2)) < 0.02


@pytest.mark.slow
def test_the_report_says_which_part_was_measured(skerry):
    options = ("--preset", "volcano", "--size", "16", "--shots", "8", "--yes")
    out = skerry("hardware", "run", "island", *options)[1]
    assert "Landform measured on a simulated device; tartan exact." in out


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["n\n", "\n", ""])
def test_nothing_is_sent_without_a_yes(skerry, tmp_path, typed):
    status, _, said = skerry("hardware", "run", "tartan", "--motif", "4:z", typed=typed)
    assert status != 0
    assert "Send it?" in said
    assert "Sending" not in said
    assert [path.name for path in tmp_path.iterdir()] == ["typed"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("hardware run moon", "'moon' is not one of"),
        ("hardware run tartan --shots 0", "shots is 0"),
        ("hardware run tartan -o nowhere/a.png", "no folder"),
        ("hardware fetch ../x", "the job is '../x'"),
        ("proxy --origin *", "origin is '*'"),
        pytest.param("hardware fetch lost", "no job 'lost'", marks=pytest.mark.slow),
    ],
)
def test_a_mistake_gets_one_line(skerry, words, message):
    status, out, said = skerry(*words.split())
    assert (status != 0, out, said.count("\n")) == (True, "", 1)
    assert message in said


def test_a_missing_extra_gets_its_remedy(skerry, monkeypatch):
    monkeypatch.setitem(sys.modules, "qiskit", None)
    assert 'pip install ".[ibm]"' in skerry("hardware", "run", "tartan")[2]


@pytest.mark.slow
def test_the_proxy_listens_on_loopback_and_serves_the_site(skerry, monkeypatch, tmp_path):
    from fastapi.testclient import TestClient

    started = {}
    (tmp_path / "index.html").write_text("the site")
    monkeypatch.setattr("skerry.bundle.cached_site", lambda *_: tmp_path)
    monkeypatch.setattr(
        "uvicorn.Server.run",
        lambda server, sockets: started.update(app=server.config.app, at=sockets[0].getsockname()),
    )
    out = skerry("proxy", "--port", "0", "--origin", "HTTPS://Me.example:443/skerry/#v=1")[1]
    address, secret = re.search(r"Address: (\S+)\nPairing secret: (\S+)", out).groups()
    assert address == "http://{}:{}".format(*started["at"])
    assert started["at"][0] == "127.0.0.1"
    client = TestClient(started["app"], address)
    assert client.get("/").text == "the site"
    headers = {"Authorization": f"Bearer {secret}", "Origin": "https://me.example"}
    assert client.get("/v1/backends", headers=headers).json()[0]["name"] == "fake_kingston"


@pytest.mark.slow
def test_a_port_in_use_is_named(skerry):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"cannot use port {port}" in skerry("proxy", "--port", port)[2]
