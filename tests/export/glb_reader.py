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

    def mesh(self, name=None):
        """A node's attributes and "triangles", and its "points" in the world."""
        node = self.nodes[name] if name else self.document["nodes"][0]
        (primitive,) = self.document["meshes"][node["mesh"]]["primitives"]
        arrays = {}
        for key, index in {**primitive["attributes"], "indices": primitive["indices"]}.items():
            accessor = self.document["accessors"][index]
            dtype = {5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
            arrays[key] = np.frombuffer(self.view(accessor), dtype).reshape(accessor["count"], -1)
        points = arrays["POSITION"] + self.origin
        return arrays | {"triangles": arrays["indices"].reshape(-1, 3), "points": points}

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
