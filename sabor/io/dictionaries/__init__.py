"""Dictionaries in LIFT and Toolbox files: their entries, and where an etymology goes in each."""
