"""Borrowings in running text."""
