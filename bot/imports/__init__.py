"""Taking in a record that nobody vouches for."""
