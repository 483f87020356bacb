"""The public interface is permanent. What is pinned here may grow, and must never change."""

import inspect
import math
import random
import subprocess
import sys
from math import pi

import pytest
import typer
from tests.marks import slow

import skerry
from skerry.cli.commands import app
from skerry.export import FORMATS
from skerry.recipe import SETTINGS
from skerry.settings import DEFAULTS


def assert_takes(function, released):
    """Every call that fitted the released signature still fits, and means the same."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    pinned = released.split(", ") if released else []
    kept, added = parameters[: len(pinned)], parameters[len(pinned) :]
    for parameter, text in zip(kept, pinned, strict=False):
        name, _, default = text.partition("=")
        assert (parameter.name, parameter.kind) == (name, parameter.POSITIONAL_OR_KEYWORD)
        assert not default or repr(parameter.default) == default, name
    assert len(kept) == len(pinned)
    for each in added:
        assert each.default is not each.empty or each.kind in (
            each.VAR_POSITIONAL,
            each.VAR_KEYWORD,
        )


def assert_offers(owner, functions, others=()):
    assert {*functions, *others} <= set(getattr(owner, "__all__", dir(owner)))
    assert all(hasattr(owner, name) for name in others)
    for name, released in functions.items():
        assert_takes(getattr(owner, name), released)


@pytest.mark.parametrize(
    "grown", [lambda a, b=1: 0, lambda a, b=1, c=2: 0, lambda a=0, b=1, *, c=2, **more: 0]
)
def test_a_signature_may_grow(grown):
    assert_takes(grown, "a, b=1")


@pytest.mark.parametrize(
    "changed",
    [
        lambda a: 0,
        lambda a, b: 0,
        lambda a, b=2: 0,
        lambda a, c=1: 0,
        lambda a, c=2, b=1: 0,
        lambda a, *, b=1: 0,
        lambda a, /, b=1: 0,
        lambda a, b=1, *, c: 0,
    ],
)
def test_a_signature_may_not_change(changed):
    with pytest.raises(AssertionError):
        assert_takes(changed, "a, b=1")


def test_the_package():
    functions = {
        "blur": "heights, angle, axis='y', log=False, shots=None, seed=None",
        "decode": "result, shape=None, log=False",
        "encode": "heights",
        "generate": "recipe, base=None",
        "save": "world, path, format=None",
    }
    assert_offers(skerry, functions, ["Recipe", "SkerryError", "World", "hardware", "quantum"])
    assert_offers(skerry, {"Cache": ""})
    assert_offers(skerry.Recipe, {"from_link": "url_or_fragment", "to_link": ""})
    assert_offers(skerry.hardware, {"transpile": "qc, backend"})


def test_a_world():
    world = skerry.generate(skerry.Recipe(preset="peak", size=16))
    attributes = ["fingerprint", "heights", "recipe", "sea_level", "source", "stages", "water"]
    assert_offers(world, {}, [*attributes, "circuits", "features", "layers"])


def test_a_landscapes_layers_and_features():
    world = skerry.generate(skerry.Recipe(preset="isle", size=16))
    layers = "depth flow sediment water sand grass forest heath rock snow"
    assert set(layers.split()) <= set(world.layers)
    kinds = {each["properties"]["kind"] for each in world.features["features"]}
    assert {"coast", "lake", "river", "road", "town", "harbour", "peak", "spawn"} <= kinds


def test_the_simulator():
    functions = {
        "QuantumCircuit": "n, m=0",
        "bloch_vector": "qc, qubit=0",
        "probabilities": "qc",
        "simulate": "qc, shots=1024, get='counts', noise_model=None, seed=None",
        "statevector": "qc",
        "from_qiskit": "circuit",
        "to_qasm": "qc",
        "to_qiskit": "qc",
    }
    borrowed = {"cos": math.cos, "sin": math.sin, "pi": pi, "random": random}
    assert_offers(skerry.quantum, functions, borrowed)
    assert {name: getattr(skerry.quantum, name) for name in borrowed} == borrowed
    methods = {
        **dict.fromkeys("xyzhst", "q"),
        **dict.fromkeys(["rx", "ry", "rz"], "theta, q"),
        **dict.fromkeys(["cx", "cz", "swap"], "s, t"),
        **dict.fromkeys(["crx", "rzz"], "theta, s, t"),
        **dict.fromkeys(["barrier", "draw"], ""),
        "initialize": "k, qubits=None",
        "measure": "q, b",
        "measure_all": "",
    }
    assert_offers(skerry.quantum.QuantumCircuit, methods)


def test_the_defaults_that_links_leave_out():
    # fmt: off
    released = {
        "mode": "island", "preset": "highland", "seed": "skerry", "size": 512, "shots": 0,
        "noise": 0, "land": 0.35, "ruggedness": 0.5, "erosion": 0.5, "rivers": 0.5,
        "sea_level": 0.25, "gates": "rx(pi*d/80) ry(pi*w/35) rx(pi*d/80)", "extent": 25,
        "walk": "", "qubit": "", "motif": "random", "cells": 16, "angle": pi / 4, "axis": "y",
        "decode": "log", "shuffle": 0, "measured": "", "view": "colour", "stage": "erosion",
        "light": 315, "cloth": "heather", "width": 4000, "relief": 600, "photo_angle": pi / 8,
        "photo_axis": "x", "photo_scale": 0, "photo_mix": 0.5, "weave": "tartan",
        "climate": "temperate", "tile": "0/0/0", "paint": "", "camera": "", "settlement": 0.5,
        "names": "", "hexes": 0,
    }
    # fmt: on
    assert {name: DEFAULTS[name] for name in released} == released


def test_the_choices():
    released = {
        "format": "picture, heightmap, npy, normals, unity, unreal, godot, glb, tiled, "
        "glb-light, luanti, geojson, atlas",
        "mode": "island, tartan, qubit, explore, picture",
        "preset": "highland, archipelago, volcano, atoll, peak, ripples, ridge, classic, "
        "custom, woven, scattered, isle, fjords, skerries, caldera, reef, ocean",
        "climate": "temperate, tropical, arid, arctic",
        "cells": "4, 8, 16, 32",
        "weave": "tartan, twill, argyle, tweed, fairisle, cable, damask",
        "axis": "x, y",
        "decode": "log, linear",
        "view": "colour, contour, grey, 3d, atlas",
        "stage": "qubit, tartan, erosion",
        "cloth": "heather, moss, ember, sea, peat, grey",
        "photo_axis": "x, y",
    }
    for name, choices in released.items():
        offered = FORMATS if name == "format" else map(str, SETTINGS[name].choices)
        assert set(choices.split(", ")) <= set(offered), name


WORLD_FLAGS = (
    "--output -o --format --link --json --seed --size --shots --noise "
    "--motif --cells --weave --angle --axis --decode --shuffle --width --relief"
)
FLAGS = {
    "": "--version",
    "island": f"{WORLD_FLAGS} --base --count --sheet --preset --land --ruggedness --erosion "
    "--rivers --sea-level --gates --extent --walk --view --stage --light "
    "--sketch --tiles --climate --tile --paint --settlement --names --hexes",
    "tartan": f"{WORLD_FLAGS} --cloth --sea-level",
    "blur": "photo --output -o --angle --axis --scale --frames --start --mask --with --mix",
    "serve": "--port --open --no-open --public-url",
    "proxy": "--fake --port --origin --site --instance --max-seconds --public-url",
    "hardware run": "part --output -o --format --link --json --shots --backend --yes --fake "
    "--instance --max-seconds --preset --seed --size --motif --cells --weave --angle --axis",
    "hardware fetch": "job --output -o --format --json --fake --instance",
    "hardware cancel": "job --fake --instance",
}


def flags_under(command, path=""):
    yield path, {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    for name, child in getattr(command, "commands", {}).items():
        yield from flags_under(child, f"{path} {name}".strip())


def test_the_commands():
    found = dict(flags_under(typer.main.get_command(app)))
    for name, flags in FLAGS.items():
        assert set(flags.split()) <= found[name]


@pytest.mark.parametrize(
    "arguments", [["-c", "import skerry, skerry.hardware"], slow(["-m", "skerry", "--help"])]
)
def test_starting_loads_neither_panel_nor_qiskit(arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "skerry" in loaded
    assert not loaded & {"panel", "bokeh", "qiskit", "fastapi"}
