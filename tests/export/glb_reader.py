"""Reads a glb as a program of a user's would, with none of skerry's code."""

import io
import json
import struct

import numpy as np
from PIL import Image


class Glb:
    def __init__(self, data):
        (length,) = struct.unpack_from("<I", data, 12)
        self.document, self.binary = json.loads(data[20 : 20 + length]), data[28 + length :]
        self.nodes = {node["name"]: node for node in self.document["nodes"]}
        self.origin = np.array(self.document["nodes"][0]["translation"])

    def view(self, piece):
        view = self.document["bufferViews"][piece["bufferView"]]
        return self.binary[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]

    def parts(self, name=None):
        """Each primitive of a node: its attributes, "material", "triangles" and world "points"."""
        node = self.nodes[name] if name else self.document["nodes"][0]
        for primitive in self.document["meshes"][node["mesh"]]["primitives"]:
            arrays = {}
            for key, index in {**primitive["attributes"], "indices": primitive["indices"]}.items():
                accessor = self.document["accessors"][index]
                dtype = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
                rows = np.frombuffer(self.view(accessor), dtype).reshape(accessor["count"], -1)
                arrays[key] = rows / 65535 if accessor.get("normalized") else rows
            yield arrays | {
                "triangles": arrays["indices"].reshape(-1, 3),
                "points": arrays["POSITION"] + self.origin,
                "material": self.document["materials"][primitive["material"]],
            }

    def mesh(self, name=None):
        """A node's one primitive, or the points and triangles of them all."""
        parts = [*self.parts(name)]
        firsts = np.cumsum([0, *(len(each["points"]) for each in parts)])
        triangles = [each["triangles"] + first for each, first in zip(parts, firsts, strict=False)]
        points = np.vstack([each["points"] for each in parts])
        return {"points": points, "triangles": np.vstack(triangles)} if parts[1:] else parts[0]

    def image(self, name):
        (image,) = [each for each in self.document["images"] if each["name"] == name]
        return np.asarray(Image.open(io.BytesIO(self.view(image))))

    def children(self, name):
        return [self.document["nodes"][index] for index in self.nodes[name]["children"]]

    def ground_at(self, x, z):
        """The ground's height, by searching all its triangles for the one under each place."""
        mesh = self.mesh()
        a, b, c = mesh["points"][mesh["triangles"].T]
        (ux, uy, uz), (vx, vy, vz) = (b - a).T, (c - a).T
        area, heights = ux * vz - uz * vx, []
        for east, south in zip(x, z, strict=True):
            dx, dz = east - a[:, 0], south - a[:, 2]
            s, t = (dx * vz - dz * vx) / area, (ux * dz - uz * dx) / area
            best = np.minimum(np.minimum(s, t), 1 - s - t).argmax()
            heights.append(a[best, 1] + s[best] * uy[best] + t[best] * vy[best])
        return np.array(heights)
