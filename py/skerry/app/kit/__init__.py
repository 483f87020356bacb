"""The widgets that every tab is made of: thin Panel components over the browser's own inputs."""

from skerry.app.kit.controls import control
from skerry.app.kit.inputs import Button, Choice, Entry, FileButton, Slider
from skerry.app.kit.layout import Fold, Group, Row, Text, Workspace
from skerry.app.kit.pictures import Gallery, Picture, Thumbnail
from skerry.app.kit.progress import Progress

__all__ = [
    "Button",
    "Choice",
    "Entry",
    "FileButton",
    "Fold",
    "Gallery",
    "Group",
    "Picture",
    "Progress",
    "Row",
    "Slider",
    "Text",
    "Thumbnail",
    "Workspace",
    "control",
]
