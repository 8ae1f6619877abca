"""Reading the files that people save: their text, their rows, and what they leave unclear."""
