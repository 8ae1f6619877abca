"""The machine that plays a game. No game imports it."""
