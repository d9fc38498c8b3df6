"""Donor lexicons: built in, from the word list itself, or the user's own."""
