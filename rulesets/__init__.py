"""The games, as pure rules: one folder each, found by scanning. Internal."""
