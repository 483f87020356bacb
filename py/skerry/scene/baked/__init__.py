"""The nearest thing to `shading` that needs no shader: one tiling picture times vertex colours."""
