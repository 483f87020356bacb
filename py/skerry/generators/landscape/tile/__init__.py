"""A tile: part of the coarse islands, with detail added by steps that look a few cells around."""
