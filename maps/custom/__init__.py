"""A game master's own map: correcting it, showing it and fitting it to a game."""
