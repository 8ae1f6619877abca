"""The record of a game, and how it is checked. No game imports it."""
