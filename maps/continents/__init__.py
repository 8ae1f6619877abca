"""Boards with continents: the Earth without its seas, and continents as worlds apart."""
