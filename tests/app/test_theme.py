import re
from pathlib import Path

import pytest

from skerry.app.kit import theme

pytestmark = pytest.mark.slow  # it imports Panel

STYLESHEET = Path(__file__).parents[2] / "site" / "ui" / "theme.css"


def test_python_draws_with_the_stylesheets_values():
    css = dict(re.findall(r"--([\w-]+): (.+);", STYLESHEET.read_text(encoding="utf-8")))
    python = {
        name.lower().replace("_", "-"): value
        for name, value in vars(theme).items()
        if name.isupper()
    }
    assert python
    assert python.items() <= css.items()


def test_every_stylesheet_gives_safari_its_own_name_for_user_select():
    folders = [each for each in STYLESHEET.parents[1].iterdir() if each.name != "node_modules"]
    sheets = [sheet for folder in folders for sheet in folder.rglob("*.css")]
    uses = [
        (sheet.name, f"-webkit-{declaration}" in rule)
        for sheet in sheets
        for rule in sheet.read_text(encoding="utf-8").split("}")
        for declaration in re.findall(r"(?<!-)user-select: [\w-]+", rule)
    ]
    assert uses
    assert [name for name, has_prefix in uses if not has_prefix] == []
