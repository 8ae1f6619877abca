"""Geometry and pictures. Internal."""
