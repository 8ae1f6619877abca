"""The one way to change a game, and the way to load one."""
