"""Plumbing that knows nothing of words."""
