"""Loans and their source words, without labels."""
