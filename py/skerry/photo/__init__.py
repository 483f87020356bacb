"""A user's own pictures: photos to blur, and heightmaps to lay a tartan over.

`reading`, `rasters` and `writing` need Pillow. The other modules also run in the browser.
"""
