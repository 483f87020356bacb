"""The Explore tab: a game in which the player's path makes the land."""

from skerry.app.explore.tab import ExploreTab

__all__ = ["ExploreTab"]
