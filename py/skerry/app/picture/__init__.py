"""The Picture tab: quantum blur for a photo."""

from skerry.app.picture.tab import PictureTab

__all__ = ["PictureTab"]
