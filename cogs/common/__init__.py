"""What every command and button needs."""
