"""How a game's document is stored: packed, and at each of its dawns."""
