"""Every public name has an example, and every example in the package runs."""

import doctest
import inspect
from importlib import import_module
from pathlib import Path

import pytest
from tests.marks import slow

import skerry

PACKAGE = Path(skerry.__file__).parent
STANDARD_LIBRARY = {"cos", "pi", "random", "sin"}  # skerry.quantum passes these on


def modules_with_examples():
    for path in sorted(PACKAGE.rglob("*.py")):
        if ">>>" in path.read_text(encoding="utf-8"):
            parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
            name = ".".join(parts).removesuffix(".__init__")
            needs_qiskit_or_panel = parts[1] == "hardware" or (parts[1] == "app" and len(parts) > 3)
            yield slow(name) if needs_qiskit_or_panel else name


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testmod(import_module(name), verbose=False, optionflags=doctest.ELLIPSIS)
    assert result.attempted and not result.failed


def without_example(members):
    examples_in = doctest.DocTestParser().get_examples
    return [name for name, member in members.items() if not examples_in(member.__doc__ or "")]


@pytest.mark.parametrize("package", ["skerry", "skerry.quantum", "skerry.hardware"])
def test_every_public_name_has_an_example(package):
    module = import_module(package)
    names = set(module.__all__) - STANDARD_LIBRARY
    assert without_example({name: getattr(module, name) for name in names}) == []


@pytest.mark.parametrize("owner", [skerry.Recipe, skerry.World, skerry.quantum.QuantumCircuit])
def test_every_public_method_and_property_has_an_example(owner):
    methods = inspect.getmembers(
        owner, lambda member: inspect.isroutine(member) or isinstance(member, property)
    )
    assert without_example({name: each for name, each in methods if name[0] != "_"}) == []
