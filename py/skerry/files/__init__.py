"""Kinds of file, and the disk. `export/` decides what goes into them."""
