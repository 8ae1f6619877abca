"""Slash commands, buttons and posts. Internal."""
