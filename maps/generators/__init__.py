"""Boards made from a seed. Each kind is a module with `generate(seed, **arguments) -> Atlas`."""
