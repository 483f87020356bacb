"""The project's files as they are gathered. Each method returns what a scene refers to one by."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from skerry.export.godot_project.resources import (
    External,
    Node,
    Resource,
    resource_file,
    scene_file,
)
from skerry.files import png

WRITTEN_BY_HAND = Path(__file__).with_name("project")
UNCOMPRESSED = 3  # the quickest to import, and a GPU's compression would spoil weights and normals
# Left to itself, Godot would take alpha for opacity, and compress what it sees used in 3D.
KEPT_AS_DATA = {
    "process/fix_alpha_border": "false",
    "detect_3d/compress_to": 0,
    "compress/normal_map": 2,
    "roughness/mode": 1,
}


class Folder:
    def __init__(self) -> None:
        """It starts with the scripts and shaders."""
        paths = sorted(path for path in WRITTEN_BY_HAND.rglob("*") if path.is_file())
        self.files = {
            path.relative_to(WRITTEN_BY_HAND).as_posix(): path.read_bytes() for path in paths
        }

    def add_resource(self, path: str, resource: Resource) -> External:
        self.files[path] = resource_file(resource)
        return External(resource.type, path)

    def add_scene(self, path: str, root: Node) -> Node:
        """Returns an instance of it."""
        self.files[path] = scene_file(root)
        return Node(root.name, External("PackedScene", path))

    def add_texture(self, path: str, pixels: NDArray[np.uint8]) -> External:
        self._add_picture(path, pixels, "texture", KEPT_AS_DATA)
        return External("Texture2D", path)

    def add_layers(self, path: str, layers: NDArray[np.uint8]) -> External:
        """One picture with the layers below each other, which Godot cuts into a texture array."""
        slices = {"slices/horizontal": 1, "slices/vertical": len(layers)}
        self._add_picture(path, np.concatenate(layers), "2d_array_texture", slices)
        return External("TextureLayered", path)

    def _add_picture(
        self, path: str, pixels: NDArray[np.uint8], importer: str, own: Mapping[str, object]
    ) -> None:
        options = {"compress/mode": UNCOMPRESSED, "mipmaps/generate": "true", **own}
        lines = [f"{key}={value}" for key, value in options.items()]
        settings = ["[remap]", "", f'importer="{importer}"', "", "[params]", "", *lines, ""]
        self.files[path] = png.encode(pixels)
        self.files[f"{path}.import"] = "\n".join(settings).encode()
