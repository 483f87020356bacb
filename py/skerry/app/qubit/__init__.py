"""The Qubit tab: one circuit, seen as a diagram, on the Bloch sphere and in measurements."""

from skerry.app.qubit.tab import QubitTab

__all__ = ["QubitTab"]
