"""What the channel reads."""
