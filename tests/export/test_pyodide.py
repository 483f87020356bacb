import json

import pytest

import skerry
from skerry.export import FORMATS, export
from skerry.world import window_of

SCRIPT = """
import io, json, zipfile
import numpy as np
import skerry
from skerry.export import FORMATS, export
from skerry.photo.heightmap import read_heightmap
from skerry.world import window_of

world = skerry.generate(skerry.Recipe(size=40))
window = window_of(world)
formats = FORMATS.keys() - {"atlas-png", "atlas-pdf"}  # which the browser itself draws
zips = {name: zipfile.ZipFile(io.BytesIO(export(window, name, "a").zipped())) for name in formats}
for name in "heightmap", "npy":
    assert np.allclose(read_heightmap(zips[name].read("a"), name).heights, world.heights, 0, 1e-5)
names = {name: archive.namelist() for name, archive in zips.items()}
print(json.dumps([names, zips["unity"].read("a").hex()]))
"""


@pytest.mark.slow
def test_every_format_is_made_by_the_browsers_python_too(pyodide):
    names, unity = json.loads(pyodide(SCRIPT))
    world = skerry.generate(skerry.Recipe(size=40))
    formats = FORMATS.keys() - {"atlas-png", "atlas-pdf"}
    assert names == {name: list(export(window_of(world), name, "a").files) for name in formats}
    assert bytes.fromhex(unity) == export(window_of(world), "unity", "a").files["a"]
