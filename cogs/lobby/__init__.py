"""Commands for before a game, and around it."""
