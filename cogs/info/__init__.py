"""Commands that look at a game."""
