"""Getting units from place to place."""
