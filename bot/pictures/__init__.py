"""Drawing games, off the event loop."""
