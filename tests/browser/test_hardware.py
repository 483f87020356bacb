"""The whole trip to a device, as a person makes it, against `skerry proxy --fake`."""

import io
import os
import re
import subprocess
import sys
import time
from dataclasses import replace
from urllib.parse import urlsplit

import httpx
import numpy as np
import pytest
from playwright.sync_api import expect
from tests.browser.test_files import choose_heightmap

from skerry import Recipe, generate

pytestmark = pytest.mark.browser

PATIENCE = 90_000  # milliseconds


class Proxy:
    def __init__(self, site_url, cache):
        self.site_url, self.cache, self.port, self.process = site_url, cache, 0, None

    def start(self):
        command = [sys.executable, "-c", "from skerry.cli import main; main()", "proxy", "--fake"]
        self.process = subprocess.Popen(
            [*command, "--no-site", "--port", str(self.port), "--origin", self.site_url],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"SKERRY_CACHE": str(self.cache)},
        )
        printed = "".join(self.process.stdout.readline() for _ in range(4))
        self.address, self.secret = re.search(r"Address: (\S+)\n.*: (\S+)", printed).groups()
        self.port = urlsplit(self.address).port

    def wait_until_idle(self):
        secret = {"Authorization": f"Bearer {self.secret}"}
        with httpx.Client(base_url=self.address, headers=secret, trust_env=False) as client:
            while client.get("/v1/backends").json()[0]["queue"]:
                time.sleep(0.2)

    def stop(self):
        self.process.terminate()
        self.process.communicate()


@pytest.fixture
def proxy(site_url, tmp_path):
    running = Proxy(site_url, tmp_path)
    running.start()
    yield running
    running.stop()


class Panel:
    """The panel on whichever tab is showing."""

    def __init__(self, visit):
        self.visit, self.page = visit, visit.page

    def type(self, label, text):
        box = self.page.get_by_role("textbox", name=label)
        box.fill(text)
        box.press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def press(self, name):
        self.button(name).press("Enter", timeout=PATIENCE)

    def shows(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible(
            timeout=PATIENCE
        )

    def flip(self, side):
        self.page.get_by_role("radio", name=side, exact=True).click()
        self.visit.wait()

    def open_newest_result(self):
        self.page.get_by_role("combobox", name="Results").select_option(index=1)
        self.visit.wait()

    def linked_world(self):
        """The world that anyone gets from the address bar, which must be the one on the page."""
        world = generate(self.visit.linked())
        assert world.fingerprint == self.visit.fingerprint
        return world


def test_a_tartan_and_an_island_come_home_whatever_happens_meanwhile(visit, proxy):
    tab = visit("mode=tartan&motif=face&angle=pi/10", viewport={"width": 1366, "height": 650})
    tab.allowed.append(proxy.address)
    sent = []
    tab.context.on("request", lambda each: each.url.endswith("/v1/jobs") and sent.append(each))
    panel = Panel(tab)

    # Pairing
    tab.unfold("Run on hardware")
    panel.type("Proxy address", "https://far.example")
    panel.type("Pairing secret", "guess")
    panel.shows("give one on this computer")
    assert panel.visit.violations() == []
    panel.type("Proxy address", proxy.address)
    panel.press("Connect")
    panel.shows("The pairing secret is not this proxy's")
    panel.type("Pairing secret", f" {proxy.secret} ")

    # An estimate holds for one circuit, and sends nothing.
    panel.press("Estimate")
    panel.shows("about 4.1 s")
    expect(panel.button("Send to")).to_be_in_viewport(ratio=0.9)
    tab.go("mode=tartan&motif=checkerboard&angle=pi/8")
    panel.shows("The circuit has changed")
    expect(panel.button("Send to")).to_be_hidden()
    panel.press("Estimate")
    panel.shows("Two-qubit gates")
    expect(tab.page.get_by_role("definition")).to_contain_text(
        ["fake_kingston", "0 jobs", "6", "5"]
    )
    assert panel.visit.violations() == []
    assert sent == []

    # A double click makes one job, and its counts land in the link.
    panel.button("Send to fake_kingston").dblclick()
    panel.shows(re.compile(r"Fidelity 0\.9\d+, from 8,192 shots"))
    panel.shows("Measured on a simulated device")
    tartan = panel.linked_world()
    assert (tartan.source, len(sent)) == ("simulated device", 1)
    assert proxy.secret not in tab.page.evaluate("location.href")
    assert panel.visit.violations() == []

    # The switch flips the large picture, and the link keeps its counts.
    panel.flip("Exact")
    assert (
        panel.linked_world().fingerprint
        == generate(replace(tartan.recipe, measured="")).fingerprint
    )
    panel.flip("Measured")
    assert panel.linked_world().recipe == tartan.recipe

    # Counts that no longer apply leave the link, with a reason, and Back has them.
    panel.type("Angle", "pi/3")
    panel.shows("the change of angle gives it another circuit")
    assert tab.linked().measured == ""
    tab.page.go_back()
    panel.shows("Measured on a simulated device")
    tab.wait()
    assert panel.linked_world().recipe == tartan.recipe

    # Other settings simulate again, and the result is still there.
    tab.go("mode=tartan&motif=face&walk=NNE&qubit=h")
    assert panel.linked_world().source == "exact"
    results = tab.page.get_by_role("combobox", name="Results")
    expect(results).to_contain_text("1. checkerboard at 22.5° about y; 8,192 shots")
    panel.open_newest_result()
    assert panel.linked_world().recipe == replace(tartan.recipe, walk="NNE", qubit="h")

    # The Island tab is paired already. Its first job is cancelled.
    tab.go("preset=classic&size=64")
    tab.unfold("Run on hardware")
    panel.press("Estimate")
    panel.shows("about 7.4 s")
    panel.press("Send to")
    panel.shows("is running on fake_kingston")
    panel.press("Cancel job")
    panel.shows("The job was cancelled")

    # Its second outlives the page and a proxy, and does not replace the link opened since.
    panel.press("Estimate")
    panel.press("Send to")
    panel.shows("is running on fake_kingston")
    tab.page.goto("about:blank")
    proxy.wait_until_idle()
    proxy.stop()
    tab.open("preset=peak&size=64")  # the fold opens by itself
    expect(tab.page.get_by_text("Your island's job is waiting")).to_be_in_viewport(timeout=PATIENCE)
    panel.shows(f"No proxy answers at {proxy.address}. Start it with: skerry proxy --fake --port")
    proxy.start()
    panel.shows("It prints a new one each time it starts")
    panel.type("Pairing secret", proxy.secret)
    panel.shows("it waits under Results")
    assert panel.linked_world().recipe == Recipe(preset="peak", size=64)
    panel.press("Open it")
    tab.wait()
    expect(panel.button("Open it")).to_be_hidden()
    island = panel.linked_world()
    assert (island.recipe.preset, island.source, len(sent)) == ("classic", "simulated device", 3)
    panel.shows("from 1,024 shots on fake_kingston")
    panel.flip("Exact")
    assert panel.linked_world().source == "exact"

    # A heightmap takes the place of the island's circuit, so there is nothing to run or to flip.
    tab.go(replace(island.recipe, preset="woven").to_link())
    expect(tab.page.get_by_role("radio", name="Measured")).to_be_visible()
    np.save(heights := io.BytesIO(), np.tri(20))
    choose_heightmap(tab, "mine.npy", heights.getvalue())
    panel.shows("A device cannot run your own heightmap")
    expect(panel.button("Estimate")).to_be_hidden()
    expect(tab.page.get_by_role("radio", name="Measured")).to_be_hidden()
