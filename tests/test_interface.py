"""The public interface is permanent. What is pinned here may grow, and must never change."""

import inspect
import subprocess
import sys
from math import pi

import pytest
import typer

import skerry
from skerry.cli.commands import app
from skerry.export import FORMATS
from skerry.recipe import SETTINGS
from skerry.settings import DEFAULTS


def signature(function):
    return ", ".join(
        each.name if each.default is each.empty else f"{each.name}={each.default!r}"
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    )


def functions(owner):
    members = {name: getattr(owner, name) for name in getattr(owner, "__all__", dir(owner))}
    return {
        name: signature(member)
        for name, member in members.items()
        if inspect.isroutine(member) and not name.startswith("_")
    }


def test_the_package():
    classes_and_modules = set(skerry.__all__) - set(functions(skerry))
    assert classes_and_modules == {"Recipe", "SkerryError", "World", "hardware", "quantum"}
    assert functions(skerry) == {
        "blur": "heights, angle, axis='y', log=False, shots=None, seed=None",
        "encode": "heights",
        "generate": "recipe, base=None",
        "save": "world, path, format=None",
    }
    assert functions(skerry.Recipe) == {"from_link": "url_or_fragment", "to_link": ""}
    assert functions(skerry.hardware) == {"transpile": "qc, backend"}


def test_a_world():
    world = skerry.generate(skerry.Recipe(preset="peak", size=16))
    public = {name for name in dir(world) if not name.startswith("_")}
    assert public == {"fingerprint", "heights", "recipe", "sea_level", "source", "stages", "water"}


def test_the_simulator():
    assert functions(skerry.quantum) == {
        "bloch_vector": "qc, qubit=0",
        "cos": "x",
        "sin": "x",
        "probabilities": "qc",
        "simulate": "qc, shots=1024, get='counts', noise_model=None, seed=None",
        "statevector": "qc",
        "to_qasm": "qc",
    }
    others = set(skerry.quantum.__all__) - set(functions(skerry.quantum))
    assert others == {"QuantumCircuit", "pi", "random"}
    assert signature(skerry.quantum.QuantumCircuit) == "n, m=0"
    assert functions(skerry.quantum.QuantumCircuit) == {
        **dict.fromkeys("xyzhst", "q"),
        **dict.fromkeys(["rx", "ry", "rz"], "theta, q"),
        **dict.fromkeys(["cx", "cz", "swap"], "s, t"),
        "crx": "theta, s, t",
        "initialize": "k, qubits=None",
        "measure": "q, b",
        "measure_all": "",
    }


def test_the_defaults_that_links_leave_out():
    # fmt: off
    assert dict(DEFAULTS) == {
        "mode": "island", "preset": "highland", "seed": "skerry", "size": 512, "shots": 0,
        "noise": 0, "land": 0.35, "ruggedness": 0.5, "erosion": 0.5, "rivers": 0.5,
        "sea_level": 0.25, "gates": "rx(pi*d/80) ry(pi*w/35) rx(pi*d/80)", "extent": 25,
        "walk": "", "qubit": "", "motif": "random", "cells": 16, "angle": pi / 4, "axis": "y",
        "decode": "log", "shuffle": 0, "measured": "", "view": "colour", "stage": "erosion",
        "light": 315, "cloth": "heather", "width": 4000, "relief": 600, "photo_angle": pi / 8,
        "photo_axis": "x", "photo_scale": 0,
    }
    # fmt: on


def test_the_choices():
    assert " ".join(FORMATS) == "picture heightmap npy normals unity unreal godot glb tiled"
    assert {name: each.allowed for name, each in SETTINGS.items() if each.choices} == {
        "mode": "island, tartan, qubit, explore, picture",
        "preset": "highland, archipelago, volcano, atoll, peak, ripples, ridge, classic, "
        "custom, woven, scattered",
        "cells": "4, 8, 16, 32",
        "axis": "x, y",
        "decode": "log, linear",
        "view": "colour, contour, grey, 3d",
        "stage": "qubit, tartan, erosion",
        "cloth": "heather, moss, ember, sea, peat, grey",
        "photo_axis": "x, y",
    }


WORLD_FLAGS = (
    "--output -o --format --link --json --seed --size --shots --noise "
    "--motif --cells --angle --axis --decode --shuffle --width --relief"
)
FLAGS = {
    "island": f"{WORLD_FLAGS} --base --count --sheet --preset --land --ruggedness --erosion "
    "--rivers --sea-level --gates --extent --walk --view --stage --light",
    "tartan": f"{WORLD_FLAGS} --cloth",
    "blur": "photo --output -o --angle --axis --scale --frames --start",
    "serve": "--port --open",
    "proxy": "--fake --port --origin --site --instance --max-seconds",
    "hardware run": "part --output -o --format --link --json --shots --backend --yes --fake "
    "--instance --max-seconds --preset --seed --size --motif --cells --angle --axis",
    "hardware fetch": "job --output -o --format --json --fake --instance",
    "hardware cancel": "job --fake --instance",
}


def flags_under(group, path=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from flags_under(command, f"{name} ")
        else:
            yield path + name, {flag for each in command.params for flag in each.opts}


def test_the_commands():
    found = dict(flags_under(typer.main.get_command(app)))
    for name, flags in FLAGS.items():
        assert set(flags.split()) <= found[name]


@pytest.mark.parametrize(
    "arguments", [["-c", "import skerry, skerry.hardware"], ["-m", "skerry", "--help"]]
)
def test_starting_loads_neither_panel_nor_qiskit(arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "skerry" in loaded
    assert not loaded & {"panel", "bokeh", "qiskit", "fastapi"}
