"""The Explore tab: a game in which the player's path makes the land."""
