"""Circuits for landscapes, and the classical steps that turn their outcomes into heights."""
