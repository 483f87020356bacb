"""Reads a drawing as people photograph, scan or colour it.

Light changes slowly across a sheet, and a drawing changes sharply. So `marks` keeps only sharp
changes of colour, without the paper's ruling, and `sheet` finds where the paper lies. `coasts` then
lets the sea in from the paper's edge: what it cannot reach is land. `lakes` finds water within.
"""
