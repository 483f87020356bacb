"""Reading the link back from a file, and telling whether the file shows that link's world."""

import io
import json
import plistlib
import textwrap

import numpy as np
import png as pypng
import pytest
from PIL import Image
from tests.marks import slow

from skerry import Recipe, generate
from skerry.errors import LinkError
from skerry.export import FORMATS, export
from skerry.files.stamps import stamp_in
from skerry.library.matching import shows
from skerry.world import window_of

RECIPE = Recipe(preset="woven", seed='島 "#v=1&size=9" <b>', angle="pi/8", size=32)
LINK = RECIPE.to_link()
ADDRESS = f"https://example.org/skerry/{LINK}"
PLAIN, OWN = generate(RECIPE), generate(RECIPE, np.tri(20))


def without_fingerprint(data):
    file = io.BytesIO()
    chunks = pypng.Reader(bytes=data).chunks()
    pypng.write_chunks(file, [chunk for chunk in chunks if b"fingerprint" not in chunk[1]])
    return file.getvalue()


@pytest.mark.parametrize("format", [name for name in FORMATS if name not in ("npy", "hexes")])
def test_every_file_but_raw_heights_and_tables_is_stamped(format):
    result = export(window_of(OWN), format, f"#seed=a{FORMATS[format].ending}")
    zipped = {"a.zip": result.zipped()} if FORMATS[format].ending != ".zip" else {}
    for name, data in (result.files | zipped).items():
        if not name.endswith((".raw", ".r16")):
            assert stamp_in(data, name) == (LINK, OWN.fingerprint), name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        LINK,
        LINK[1:],
        f"\n  {ADDRESS}  \n\n",
        f"# Mine\nSee {ADDRESS}, it is the best.\nThanks\n",
        f"[mine]({ADDRESS})",
        f'<a href="{ADDRESS.replace("&", "&amp;")}">mine</a>',
        textwrap.indent(textwrap.fill(ADDRESS, 50), "> ") + "\n\nYes, a = b.",
        f"[InternetShortcut]\nURL={ADDRESS}\nIconIndex=0\n",
        json.dumps({"link": LINK}).replace("/", "\\/"),
        plistlib.dumps({"URL": ADDRESS}).decode(),
    ],
)
def test_a_link_is_found_in_text_as_people_save_it(text, newline, encoding):
    data = text.replace("\n", newline).encode(encoding)
    assert Recipe.from_link(stamp_in(data, "a.txt").link) == RECIPE


@pytest.mark.parametrize("text", ["{}\nThanks", "See [this]({}) one", "<{}>"])
def test_a_typed_link_ends_with_its_line_or_its_bracket(text):
    data = text.format("https://example.org/#gates=rx(1) h&seed=é").encode()
    assert Recipe.from_link(stamp_in(data, "a").link) == Recipe(gates="rx(1) h", seed="é")


def test_a_shortcut_from_safari_opens():
    data = plistlib.dumps({"URL": ADDRESS}, fmt=plistlib.FMT_BINARY)
    assert stamp_in(data, "a.webloc").link == LINK


def jpeg():
    file = io.BytesIO()
    Image.new("L", (8, 8)).save(file, "JPEG", comment=b"#v=1")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jpg", jpeg(), "carries no skerry link"),
        ("a.txt", b"", "carries no skerry link"),
        ("a.txt", b"#seed=a\n#seed=b", "holds 2 links"),
        ("a.txt", "#seed=é".encode("cp1252"), "not in UTF-8"),
        ("a.raw", bytes(8), "its link is in a-unity.txt"),
        ("a.r16", bytes(8), "its link is in a-godot.txt"),
        ("a.npy", export(window_of(PLAIN), "npy", "a").files["a"], "holds only heights"),
        ("a.zip", export(window_of(PLAIN), "unity", "a").zipped()[:99], "is damaged"),
        ("a.glb", b"glTF\2", "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_without_one_link_gets_the_true_reason(name, data, message):
    with pytest.raises(LinkError, match=f"{name} .*{message}"):
        stamp_in(data, name)


@pytest.mark.parametrize("aged", [bytes, without_fingerprint])
@pytest.mark.parametrize("format", ["picture", "heightmap", "normals", slow("unreal")])
def test_a_png_shows_only_its_own_world(format, aged):
    for world, other in (PLAIN, OWN), (OWN, PLAIN):
        data = aged(export(window_of(world), format, "a.png").files["a.png"])
        stamp = stamp_in(data, "a.png")
        assert (shows(data, stamp, world), shows(data, stamp, other)) == (True, False)
