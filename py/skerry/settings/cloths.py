"""The palettes that a tartan can be woven in."""

# Each cloth's yarns, from the lowest height to the highest. Each is lighter than the one before,
# so that height can be read from brightness alone. Most are dark, since the logarithmic scale
# puts most cells above half height.
CLOTHS = {
    "heather": ("100f22", "1e1e4e", "263272", "1d5249", "70448a", "c283ab", "fbf1d8"),
    "moss": ("09120f", "122142", "193460", "1b5236", "4a7838", "cba63c", "f8f2d8"),
    "ember": ("120c0e", "171f38", "14352c", "921f22", "c0302a", "e08f36", "fdf0cf"),
    "sea": ("07101b", "0e2044", "143a68", "175c78", "35908e", "d6a866", "f8f6ea"),
    "peat": ("130e0b", "2c2018", "3a3a26", "7a3420", "84683f", "c4a36c", "f7eedb"),
    "grey": ("000000", "ffffff"),
}
