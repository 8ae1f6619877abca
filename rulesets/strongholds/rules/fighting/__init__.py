"""Battles, by dice or on a table, and what follows from them."""
