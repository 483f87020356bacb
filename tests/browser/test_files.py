"""Files that are dropped on the page, or chosen in it."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from skerry import Recipe, generate
from skerry.export import export
from skerry.world import window_of

pytestmark = pytest.mark.browser

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
SLOW = 60_000  # milliseconds


def shows(app, text, state="ready"):
    expect(app.page.get_by_text(text)).to_be_visible(timeout=SLOW)
    app.wait(state)


def drop(app, name, data):
    app.page.evaluate(DROP, [name, list(data)])


def choose_heightmap(app, name, data):
    app.unfold("Your own heightmap")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    app.page.get_by_label("Choose a heightmap").set_input_files(file)


def picture(kind):
    file = io.BytesIO()
    Image.new("L", (8, 8)).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("tab", "format", "name"),
    [
        ("island", "glb", "a.glb"),
        ("island", "godot", "a.zip"),
        ("qubit", "tiled", "a.tmj"),
        ("picture", "unity", "a-unity.txt"),
    ],
)
def test_every_export_with_a_link_reopens(app, tab, format, name):
    world = generate(Recipe(preset="ridge", seed=format, size=16))
    result = export(
        window_of(world), format, name.replace("-unity.txt", ".raw").replace(".zip", ".r16")
    )
    app.go(f"mode={tab}&size=17")
    drop(app, name, result.files.get(name) or result.zipped())
    shows(app, f"Opened the world in {name}")
    assert (app.linked(), app.fingerprint) == (world.recipe, world.fingerprint)


def test_a_photo_on_the_qubit_tab_is_sent_to_its_own(app):
    drop(app.go("mode=qubit&preset=peak&size=18"), "<b>cat.jpg", picture("JPEG"))
    shows(app, "<b>cat.jpg carries no skerry link", "error")
    shows(app, "A photo goes on the Picture tab", "error")


def test_a_world_from_your_own_heightmap_needs_it_and_a_plain_one_does_not(app):
    recipe, base = Recipe(preset="woven", size=32), np.tri(20)
    plain, own = generate(recipe), generate(recipe, base)
    plain_png, own_png = (
        export(window_of(each), "picture", "a").files["a"] for each in (plain, own)
    )
    drop(app.go("preset=peak&size=18"), "own.png", own_png)
    shows(app, "own.png was made from a heightmap of your own, which is needed", "error")

    base[10, 2] = np.nan
    np.save(file := io.BytesIO(), base)
    choose_heightmap(app, "mine.npy", file.getvalue())
    shows(app, "Using mine.npy, 20×20. Filled the voids")
    assert app.fingerprint == own.fingerprint
    drop(app.go("preset=peak&size=18"), "own.png", own_png)
    shows(app, "Opened the world in own.png")
    assert app.fingerprint == own.fingerprint

    drop(app, "plain.png", plain_png)
    shows(app, "made without your heightmap")
    assert app.fingerprint == plain.fingerprint
    expect(app.page.get_by_text("Using mine.npy")).to_be_hidden()


def test_a_heightmap_that_the_page_cannot_read_gets_the_command(app):
    choose_heightmap(app.go("preset=woven&size=32"), "my dem.tif", picture("TIFF"))
    shows(app, 'skerry island --base "my dem.tif" --link "#v=1', "error")
