"""Worlds that are large enough to be made by a second worker."""

import numpy as np
import pytest
from PIL import Image
from tests.browser.test_island import assert_shows_its_link

import skerry
from skerry.render import picture
from skerry.world import window_of

pytestmark = pytest.mark.browser


def test_a_newer_request_ends_the_work_on_a_large_world(visit):
    app = visit("size=33")
    with app.page.expect_worker() as started:
        app.go("preset=isle&size=800")
    app.go("preset=mainland&size=2049", state="busy")
    app.page.wait_for_timeout(1500)  # for the draft, after which the worker has the large job
    with started.value.expect_event("close", timeout=20_000):  # an idle one would stay for longer
        app.go("preset=peak&size=33")
    assert_shows_its_link(app)


def test_a_large_world_and_its_download_are_the_same_as_anywhere(app):
    link = "preset=isle&seed=arran&size=800"
    app.python("from skerry.app import world_cache; kept = world_cache.generate")
    app.python("world_cache.generate = None")  # this worker must not be the one to make it
    try:
        app.go(link)
    finally:
        app.python("world_cache.generate = kept")
    world = skerry.generate(skerry.Recipe.from_link(link))
    assert app.fingerprint == world.fingerprint
    with app.page.expect_download(timeout=60_000) as download:
        app.page.get_by_role("button", name="Download PNG").click()
    saved = np.asarray(Image.open(download.value.path()).convert("RGB"), int)
    assert np.abs(saved - picture(window_of(world))).max() <= 1
