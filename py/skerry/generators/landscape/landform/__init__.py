"""The overall shape of an island: its layout and paint, as the angles of a one-qubit circuit."""
