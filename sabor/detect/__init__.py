"""Loans and their source words, without labels.

A word is a loan if it is better explained as a donor's word, adapted the way its language adapts
them, than as a native word. docs/detect.md describes the steps.
"""

from sabor.detect.assembly import build_detector, fit_model
from sabor.detect.detector import LoanDetector
from sabor.detect.model import Model

__all__ = ["LoanDetector", "Model", "build_detector", "fit_model"]
