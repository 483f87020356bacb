from functools import cache

import pytest
import typer

get_command = cache(typer.main.get_command)


@pytest.fixture(autouse=True)
def commands_built_once(monkeypatch):
    """Typer builds every command again for each call, which takes longer than most tests."""
    monkeypatch.setattr(typer.main, "get_command", get_command)
