"""What is worked out from finished ground. It changes no height, so it is free to be tuned."""
