"""Chromium, Firefox and WebKit each make the linked world, and can take it out of the page."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from tests.browser.drivers import until

import skerry
from skerry.bundle.folders import read_files, write_files
from skerry.bundle.server import serving
from skerry.bundle.site import with_service_worker
from skerry.settings import TABS

pytestmark = pytest.mark.browser

LINK = "v=1&preset=volcano&seed=unst&size=65&shots=64"


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """The fingerprint and the picture that the command line makes of the link."""
    picture = tmp_path_factory.mktemp("command") / "island.png"
    arguments = ["island", "--link", f"#{LINK}", "-o", picture, "--json"]
    printed = subprocess.check_output([sys.executable, "-m", "skerry", *arguments])
    return json.loads(printed)["fingerprint"], picture


def fingerprint_of(link):
    return skerry.generate(skerry.Recipe.from_link(link)).fingerprint


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def packs_kept(engine):
    until(lambda: engine.evaluate("() => !!navigator.serviceWorker.controller"), "offline use")
    return engine.evaluate("""async () => {
        const requests = await (await caches.open((await caches.keys())[0])).keys();
        return requests.flatMap(({ url }) => url.match(/python\\/(\\w+)-/)?.[1] ?? []);
    }""")


def test_a_second_worker_makes_a_large_painted_island(engine):
    """It comes first, while the shared page has yet to start that worker."""
    link = "preset=isle&paint=mountain%200.08%200.4,0.3&camera=0.4/0.3/0.25&size=800"
    engine.evaluate("""() => {
        window.heard = [];
        window.Worker = class extends Worker {
            constructor(...all) {
                super(...all);
                this.addEventListener("message", ({ data }) => window.heard.push(data.kind));
            }
        };
    }""")
    assert engine.go(link).fingerprint == fingerprint_of(link)
    assert engine.evaluate("() => window.heard.at(-1)") == "result"


@pytest.mark.parametrize(
    ("mode", "control"),
    {
        "island": "New seed",
        "tartan": "New random motif",
        "qubit": "Next",
        "explore": "Step north",
        "picture": "Y: weave",
    }.items(),
)
def test_each_tab_answers_a_control(engine, mode, control):
    engine.go(f"{LINK}&mode={TABS[TABS.index(mode) - 1]}")
    before = skerry.Recipe.from_link(engine.click(mode.title(), "[role=tab]").url)
    assert before.mode == mode
    assert engine.texts("canvas, svg[role]"), "the tab shows no picture"
    engine.click(control)
    until(lambda: skerry.Recipe.from_link(engine.url) != before, "the link to change")
    if mode in ("island", "tartan"):
        assert engine.fingerprint == fingerprint_of(engine.url)
    assert not "".join(engine.texts("[role=alert]"))


def test_one_click_copies_the_link(engine):
    engine.go(LINK).click("Copy link")
    assert engine.clipboard() == engine.site_url + skerry.Recipe.from_link(LINK).to_link()


def test_one_click_copies_a_circuit(engine):
    engine.go("mode=qubit&size=33&qubit=h").click("Copy as code").click("Copy as OpenQASM")
    text = engine.clipboard()
    assert text.startswith("OPENQASM")
    assert "\nh q" in text


def test_a_download_is_the_commands_picture(engine, command):
    saved = engine.go(LINK).download("Download PNG")
    assert saved.name == "volcano-unst.png"
    assert np.abs(pixels(saved) - pixels(command[1])).max() <= 1


def test_back_and_forward_take_one_change_each(engine):
    worlds = [engine.go(LINK).fingerprint]
    worlds += [engine.click("New seed").fingerprint for _ in range(2)]
    assert len(set(worlds)) == 3
    assert [engine.travel(step).fingerprint for step in (-1, -1, 1, 1)] == [
        worlds[index] for index in (1, 0, 1, 2)
    ]
    assert fingerprint_of(engine.url) == worlds[2]


def test_a_link_opens_from_the_snapshot_and_again_offline(engine_to_open, command, site_folder):
    engine = engine_to_open
    with serving(site_folder) as host:
        assert engine.open(LINK, host).fingerprint == command[0]
        assert "ordinary" not in packs_kept(engine), "the snapshot did not start"
    assert engine.open(LINK, host).fingerprint == command[0]


def test_where_the_snapshot_does_not_fit_python_starts_the_ordinary_way_and_again_offline(
    engine_to_open, command, site_folder, tmp_path
):
    engine = engine_to_open
    folder = shutil.copytree(site_folder, tmp_path / "site")
    files = read_files(folder)
    del files["service-worker.js"]
    # WebKit then lays out its table of functions in its own way. The others need a push.
    files["boot/table.js"] = b"""export function alignFunctionTable() {
        const { instantiate } = WebAssembly;
        WebAssembly.instantiate = async (source, imports) => {
            const result = await instantiate(source, imports);
            result.instance?.exports.__indirect_function_table?.grow(1);
            return result;
        };
    }"""
    write_files(folder, with_service_worker(files))
    with serving(folder) as host:
        assert engine.open(LINK, host).fingerprint == command[0]
        assert "ordinary" in packs_kept(engine)
    assert engine.open(LINK, host).fingerprint == command[0]
    assert engine.click("New seed").fingerprint == fingerprint_of(engine.url) != command[0]
