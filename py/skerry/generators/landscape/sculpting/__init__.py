"""The classical brushes: level, lake, river and cliff.

Their heights are surveyed once, on the island's coarse grid, which is reshaped to suit them so
that its own rivers find new ways. A tile then draws each one's edge as finely as it has samples.
`stages.py` has the steps in order, and `finishing.py` has those of a tile.
"""
