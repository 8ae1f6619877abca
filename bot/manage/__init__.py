"""What people do to a game, apart from playing it."""
