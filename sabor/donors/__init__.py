"""Donor lexicons."""
