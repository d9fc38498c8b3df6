"""Loans from one language's own words and a few labels.

`methods.make_detector(name)` gives any of the detectors; `stacked.StackedDetector` is the default.
"""
