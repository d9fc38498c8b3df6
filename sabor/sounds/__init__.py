"""Segments, sound classes, spelling to sound, and distances between words."""
