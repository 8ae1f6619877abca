"""Pictures of a board of regions."""
