"""Loans from one language's own words and a few labels.

`methods.make_detector(name)` gives any of the detectors; `stacked.StackedDetector` is the default.
`sounds.foreign_log_odds` is the evidence of the sounds alone, for other detectors to build on.
"""
