"""Loans from one language's own words."""
