"""Pictures of an endless board, composed from cached tiles for the part that is shown."""
