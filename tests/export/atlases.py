"""The atlas's files, as readers that are not skerry's see them."""

import csv
import io
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
from markdown_it import MarkdownIt
from PIL import Image
from scipy import ndimage

from skerry.export import FORMATS, export
from skerry.world import window_of

ISLE = "preset=isle&seed=arran&size=33"
MAINLAND = "preset=mainland&seed=mull&size=129&settlement=0.8"


def changed(world, **settings):
    return replace(world, recipe=replace(world.recipe, **settings))


def exported(world, format, **settings):
    """The file, and its notes as one text."""
    name = f"a{FORMATS[format].ending}"
    result = export(window_of(changed(world, **settings)), format, name)
    return result.files[name], "\n".join(result.notes)


def atlas(world, **settings):
    return exported(world, "atlas", **settings)[0]


def texts(data):
    return [each.text for each in ElementTree.fromstring(data).iterfind(".//{*}text")]


def labels(data):
    """The names of places, once for each time that one is written."""
    return [each[0].text for each in ElementTree.fromstring(data).iterfind(".//*[@data-place]")]


def part(data, name):
    return ElementTree.fromstring(data).find(f".//*[@id='{name}']")


def hex_rows(world, **settings):
    data, _ = exported(world, "hexes", **settings)
    return {row["hex"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


def markdown_tokens(world, **settings):
    text = exported(world, "gazetteer", **settings)[0].decode()
    return MarkdownIt().enable(["table", "strikethrough"]).parse(text)


def gazetteer_tables(world, **settings):
    """The rows of the table under each heading, as the text that a reader shows."""
    tables, tokens = {}, markdown_tokens(world, **settings)
    for before, token in pairwise(tokens):
        text = "".join(child.content for child in token.children or [])
        if before.type == "heading_open":
            rows = tables[text] = []
        elif before.type in ("th_open", "td_open"):
            rows[-1].append(text)
        elif token.type == "tr_open":
            rows.append([])
    return {
        heading: [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        for heading, rows in tables.items()
    }


def pixels_of(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), float)


def difference(one, other):
    """The most by which they differ over a patch, once fine grain is blurred away."""
    return np.abs(ndimage.gaussian_filter(one - other, (6, 6, 0))).max()
