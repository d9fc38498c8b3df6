"""The published word-list methods."""
