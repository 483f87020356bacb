"""The Tartan tab."""

from skerry.app.tartan.tab import TartanTab

__all__ = ["TartanTab"]
