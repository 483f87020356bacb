"""Arithmetic, random streams, samplers and grid steps that give the same bits on every machine.

Released worlds depend on them down to the order of operations: see tests/permanent_links.txt.
"""
