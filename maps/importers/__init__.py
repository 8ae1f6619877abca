"""Reading the maps that game masters already have. Each format has a module here."""
