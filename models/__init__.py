"""Tables and the store. Internal."""
