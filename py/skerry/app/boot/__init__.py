"""The Python end of the conversation between the page and its worker (site/boot is the other)."""
