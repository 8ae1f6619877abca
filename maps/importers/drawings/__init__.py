"""What an SVG holds: its shapes by layer, and how it looks."""
