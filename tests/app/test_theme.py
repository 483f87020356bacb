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
