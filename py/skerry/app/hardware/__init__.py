"""The "Run on hardware" panel of the Island and Tartan tabs."""

from skerry.app.hardware.panel import HardwarePanel

__all__ = ["HardwarePanel"]
