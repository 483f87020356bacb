"""The Tartan tab."""
