"""Rank foreign words by how likely they are borrowed rather than code-switched.

The classes, ratios and evaluation follow Patro et al. (2017), "Is this word borrowed?".
"""
