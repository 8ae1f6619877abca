"""What each action does. `flow` is the way in."""
