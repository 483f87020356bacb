"""An island's rivers, as curves that a tile can draw at any size."""
