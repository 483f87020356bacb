"""What the natural presets and the landscapes both use: noise made of tartan, and random walks."""
