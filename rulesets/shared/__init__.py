"""Small libraries that more than one game uses."""
