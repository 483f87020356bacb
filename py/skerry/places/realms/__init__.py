"""Realms: a qubit for each town, and a map of kingdoms from one shot of their circuit.

`parishes` shares the land among the towns, by the `barriers` between them, and `chain` threads the
parishes on a line. Those steps are classical. The circuit is in `circuit_kinds/realms.py`.
`politics` reads a shot as realms, with their `shapes` and `heraldry`. Links depend on them all.
"""
