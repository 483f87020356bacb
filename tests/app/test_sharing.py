import asyncio

import numpy as np
import pytest
from tests.app.test_state import Page

from skerry import Recipe
from skerry.app import browser
from skerry.app.sharing import copy_link, reach
from skerry.running.measurements import with_measurement


@pytest.mark.parametrize(
    ("host", "who"),
    [
        *((host, "computer") for host in ["127.0.0.1:8765", "localhost", "[::1]", "a.localhost"]),
        *((host, "network") for host in ["192.168.1.7:8000", "school-pc", "teacher.local"]),
        *((host, "anyone") for host in ["you.github.io", "localhost.example.org"]),
    ],
)
def test_who_can_open_an_address(host, who):
    assert reach(f"http://{host}/class/#v=1") == who


@pytest.mark.parametrize("site", ["https://example.org/", "http://localhost:8765/"])
def test_copying_a_long_measured_link_warns_of_its_length(monkeypatch, site):
    page, exact = Page(monkeypatch), Recipe(preset="classic", size=16)
    counts = np.random.default_rng(1).integers(0, 4000, (51, 51))
    measured = with_measurement(exact, "island", "hardware", "ibm_x", 4000, counts)
    monkeypatch.setattr(browser, "site_address", lambda: asyncio.sleep(0, site))
    monkeypatch.setattr(browser, "copy", lambda text: asyncio.sleep(0, True))

    async def notice_for(recipe):
        copy_link(state := await page.open(recipe.to_link()[1:]))
        await page.settle()
        return state.notice.text

    warning = asyncio.run(notice_for(measured))
    assert f"has {len(site + measured.to_link()):,} characters" in warning
    assert "same world anywhere" not in warning
    assert "characters" not in asyncio.run(notice_for(exact))
