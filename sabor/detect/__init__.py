"""Loans, their sources and their routes, without labels.

Each word gets one posterior over its origins: the language's own, a donor's word, or a word that
the lexicons lack. `detector.py` lists the stages in order, and docs/method.md explains them.
"""

from sabor.detect.detector import LoanDetector, build_detector
from sabor.detect.model import Model
from sabor.detect.train import fit_model

__all__ = ["LoanDetector", "Model", "build_detector", "fit_model"]
