"""The overall shape of an island: a layout and paint, as the angles of a one-qubit circuit."""
