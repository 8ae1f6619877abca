"""One module for each kind of board, offering `generate(seed, **arguments) -> Atlas`."""
