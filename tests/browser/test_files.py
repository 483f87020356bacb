"""Files that are dropped on the page, or chosen in it."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from tests.app.fake_browser import png_of
from tests.browser.test_picture import canvas
from tests.photo.test_blur import noise

from skerry import Recipe, generate
from skerry.export import export
from skerry.world import window_of

pytestmark = pytest.mark.browser

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
# A module under another address has nothing in memory, as after a reload. The first file is old.
KEEP_FILES = """async () => {
    const [one, next] = [await import(new URL("ui/kept-files.js", location)),
                         await import(new URL("ui/kept-files.js?next", location))];
    const { now } = Date;
    Date.now = () => 0;
    one.keepFile("0", new Uint8Array([0]).buffer);
    await next.keptFile("none");
    Date.now = now;
    for (const byte of [1, 2]) one.keepFile(`${byte}`, new Uint8Array([byte]).buffer);
    const files = [await next.keptFile("0"), await next.keptFile("1"), await next.keptFile("2")];
    return files.map((file) => file && new Uint8Array(file)[0]);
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


def test_files_outlast_a_reload_and_follow_back_undo_and_a_pasted_link(visit):
    recipe, levels = Recipe(preset="woven", size=32), np.uint16(np.tri(20) * 40_000)
    own, plain = generate(recipe, levels / 65535).fingerprint, generate(recipe).fingerprint
    app = visit(recipe.to_link())
    page, caption = app.page, app.page.locator("figcaption:visible")
    drop(app.unfold("Your own heightmap"), "dem.png", png_of(levels))
    shows(app, "Your heightmap dem.png")
    assert app.fingerprint == own
    page.evaluate("link => navigator.clipboard.writeText(link)", recipe.to_link())
    page.keyboard.press("Control+v")
    shows(app, "yours is put aside")
    assert app.fingerprint == plain
    page.keyboard.press("Control+z")
    shows(app, "Using dem.png")

    page.get_by_role("tab", name="Picture").click()
    app.wait()
    drop(app, "a.png", png_of(noise((40, 60, 3))))
    shows(app, "a.png · 60×40")
    drop(app.unfold("Mask"), "b.png", png_of(noise((40, 60, 3), seed=1)))
    page.get_by_role("button", name="The second picture").click()
    shows(app, "a.png with b.png")
    seen = [canvas(app, "after")]
    for x in 100, 400:
        page.locator(".surface").click(position={"x": x, "y": 100})
        app.wait()
        seen.append(canvas(app, "after"))
    assert not np.array_equal(seen[1], seen[2])
    page.get_by_role("slider", name="Strength").focus()
    for keys, step in ("Meta+z", 1), ("Control+z", 0), ("Meta+Shift+z", 1), ("Control+y", 2):
        page.keyboard.press(keys)
        app.wait()
        assert np.array_equal(canvas(app, "after"), seen[step])

    page.reload()
    app.wait()
    expect(caption).to_contain_text("a.png with b.png")
    assert np.array_equal(canvas(app, "after"), seen[2]) and app.fingerprint == own
    page.go_back()
    app.wait()
    assert np.array_equal(canvas(app, "after"), seen[1])


def test_every_engine_keeps_files_for_the_next_visit_but_not_for_ever(engine):
    assert engine.evaluate(KEEP_FILES) == [None, 1, 2]
