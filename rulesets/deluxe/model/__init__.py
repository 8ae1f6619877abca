"""What is stored, what can be ordered, and what each viewer may know."""
