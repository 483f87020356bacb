"""One island on its coarse grid: a module for each process, and `stages.py` for their order."""
