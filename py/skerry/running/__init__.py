"""Running circuits: on the simulator, or by reading what a device measured."""
