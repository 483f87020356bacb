"""Godot 4's text files: scenes (.tscn) and resources (.tres). Godot loads them with no import."""

import base64
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import cos, sin

import numpy as np
from numpy.typing import ArrayLike

FORMAT = 4  # the first in which bytes are base64
MOST_NAME_LETTERS = 80
_NOT_IN_NODE_NAME = re.compile(r'[.:@/"%\\\x00-\x1f\x7f-\x9f\ud800-\udfff]')


@dataclass(frozen=True)
class Call:
    """A value that is written as its type and its numbers, such as `Vector3(0, 1, 0)`."""

    type: str
    numbers: ArrayLike


@dataclass(frozen=True)
class External:
    """A resource in another file of the project."""

    type: str
    path: str


@dataclass(frozen=True, eq=False)
class Resource:
    type: str
    properties: Mapping[str, object]


@dataclass(frozen=True)
class Node:
    name: str  # any text
    type: str | External  # a class, or a scene of which this is an instance
    properties: Mapping[str, object] = field(default_factory=dict)
    children: Sequence["Node"] = ()
    group: str = ""


def script(path: str) -> External:
    return External("Script", path)


def shaded(shader: str, priority: int = 0, **uniforms: object) -> Resource:
    """A material. Of two that are see-through, the one of higher priority is drawn last."""
    values = {f"shader_parameter/{name}": value for name, value in uniforms.items()}
    properties = {"render_priority": priority, "shader": External("Shader", shader), **values}
    return Resource("ShaderMaterial", properties)


def colour(hexadecimal: str) -> Call:
    return Call("Color", [*(byte / 255 for byte in bytes.fromhex(hexadecimal)), 1])


def floats(numbers: ArrayLike) -> Call:
    """To three places, which keeps the text short."""
    return Call("PackedFloat32Array", np.asarray(numbers, float).round(3))


def placed(position: Sequence[float], turn: float = 0, tilt: float = 0) -> Call:
    """Tilted about X and then turned about Y, in radians. A node looks along its own -Z."""
    rows = [
        [cos(turn), sin(turn) * sin(tilt), sin(turn) * cos(tilt)],
        [0, cos(tilt), -sin(tilt)],
        [-sin(turn), cos(turn) * sin(tilt), cos(turn) * cos(tilt)],
        position,
    ]
    return Call("Transform3D", rows)


def resource_file(resource: Resource) -> bytes:
    writer = _Writer()
    body = writer.section("resource", resource.properties)
    return writer.file(f'gd_resource type="{resource.type}"', [body])


def scene_file(root: Node) -> bytes:
    writer = _Writer()
    return writer.file("gd_scene", [*writer.nodes(root, node_name(root.name), "")])


def quoted(text: str) -> str:
    """Godot reads JSON's escapes. Its strings end at a null, so that is left out."""
    return json.dumps(text.replace("\0", ""), ensure_ascii=False)


def node_name(text: str) -> str:
    """Without the characters that mean something in a node's path.

    >>> node_name('St. Ann / "Old" Quay')
    'St Ann Old Quay'
    """
    return " ".join(_NOT_IN_NODE_NAME.sub(" ", text)[:MOST_NAME_LETTERS].split()) or "Unnamed"


def _sibling_names(nodes: Sequence[Node]) -> list[str]:
    """A name that is taken gets a number."""
    names: dict[str, None] = {}
    counts: dict[str, int] = {}
    for node in nodes:
        name = plain = node_name(node.name)
        while name in names:
            counts[plain] = counts.get(plain, 1) + 1
            name = f"{plain} {counts[plain]}"
        names[name] = None
    return list(names)


class _Writer:
    """It gathers the resources that values refer to, as a file declares those first."""

    def __init__(self) -> None:
        self._externals: dict[External, int] = {}
        self._inner: dict[Resource, int] = {}
        self._inner_sections: list[str] = []

    def file(self, heading: str, sections: list[str]) -> bytes:
        externals = [
            f'[ext_resource type="{each.type}" path={quoted(f"res://{each.path}")} id="{number}"]\n'
            for each, number in self._externals.items()
        ]
        parts = [f"[{heading} format={FORMAT}]\n", *externals, *self._inner_sections, *sections]
        return "\n".join(parts).encode(errors="replace")

    def section(self, heading: str, properties: Mapping[str, object]) -> str:
        lines = [f"{key} = {self._literal(value)}\n" for key, value in properties.items()]
        return "".join([f"[{heading}]\n", *lines])

    def nodes(self, node: Node, name: str, parent: str) -> Iterator[str]:
        """`parent` is a path from the root, which is "." and has none."""
        heading = f"node name={quoted(name)}"
        if isinstance(node.type, str):
            heading += f' type="{node.type}"'
        if parent:
            heading += f" parent={quoted(parent)}"
        if node.group:
            heading += f" groups=[{quoted(node.group)}]"
        if isinstance(node.type, External):
            heading += f" instance={self._literal(node.type)}"
        yield self.section(heading, node.properties)
        path = f"{parent}/{name}".removeprefix("./") if parent else "."
        for child, child_name in zip(node.children, _sibling_names(node.children), strict=True):
            yield from self.nodes(child, child_name, path)

    def _literal(self, value: object) -> str:
        match value:
            case str():
                return quoted(value)
            case bytes():
                return f'PackedByteArray("{base64.b64encode(value).decode()}")'
            case Call():
                numbers = np.ravel(value.numbers).tolist()
                return f"{value.type}({', '.join(f'{number:z.7g}' for number in numbers)})"
            case External():
                return f'ExtResource("{self._externals.setdefault(value, len(self._externals))}")'
            case Resource():
                return f'SubResource("{self._declared(value)}")'
            case dict():
                pairs = (f"{quoted(key)}: {self._literal(each)}" for key, each in value.items())
                return "{\n" + ",\n".join(pairs) + "\n}"
            case list() | tuple():
                return f"[{', '.join(map(self._literal, value))}]"
        return json.dumps(value)  # a number, true, false or null

    def _declared(self, resource: Resource) -> int:
        if resource not in self._inner:
            number = self._inner[resource] = len(self._inner) + 1
            heading = f'sub_resource type="{resource.type}" id="{number}"'
            self._inner_sections.append(self.section(heading, resource.properties))
        return self._inner[resource]
