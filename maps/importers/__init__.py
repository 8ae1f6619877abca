"""Reading the maps that game masters already have."""
