"""Coasts, rivers, towns and the other places, for a game or a GIS."""

from skerry.export.result import Export
from skerry.files.json_text import encode
from skerry.places.features import features
from skerry.places.realms.reports import realm_notes
from skerry.portable.fingerprint import fingerprint
from skerry.window import Window

# Without this, GDAL and QGIS take the metres for degrees.
METRES = {"type": "name", "properties": {"name": 'LOCAL_CS["skerry",UNIT["metre",1]]'}}


def pack(window: Window, name: str) -> Export:
    stamp = {"link": window.recipe.to_link(), "fingerprint": fingerprint(window.heights)}
    found = features(window)
    return Export({name: encode(stamp | {"crs": METRES} | found)}, realm_notes(found["features"]))
