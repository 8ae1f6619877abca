"""What a player is shown and offered, made from their view alone."""
