"""The Island tab."""

from skerry.app.island.tab import IslandTab

__all__ = ["IslandTab"]
