"""The Qubit tab: one circuit, seen as a diagram, on the Bloch sphere and in measurements."""
