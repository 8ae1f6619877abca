"""Raising warbands and paying for them."""
