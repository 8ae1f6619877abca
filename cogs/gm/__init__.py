"""A game master's commands."""
