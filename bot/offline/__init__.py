"""The bot without Discord: the demo and simulations."""
