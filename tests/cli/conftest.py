import json
import sys
from functools import cache

import pytest
import typer

from skerry.cli import main

get_command = cache(typer.main.get_command)


@pytest.fixture(autouse=True)
def commands_built_once(monkeypatch):
    """Typer builds every command again for each call, which takes longer than most tests."""
    monkeypatch.setattr(typer.main, "get_command", get_command)


@pytest.fixture
def skerry(tmp_path, monkeypatch, capsys):
    """Run a command in an empty folder. Gives its JSON, or its error if `fails`."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, fails=False):
        monkeypatch.setattr(sys, "argv", ["skerry", *line.split(), *more, "--json"])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        assert bool(stop.value.code) == fails, printed.err
        return printed.err if fails else json.loads(printed.out)

    return run
