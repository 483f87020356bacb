"""What a circuit is: its gates, their matrices, and the checks on both. It needs no numpy.

Every engine runs these, so released worlds depend on them.
"""
