"""Making, saving and recognising whole worlds, as a program or the command does."""
