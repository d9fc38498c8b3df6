"""The published methods for word lists that hold the donor (Miller & List 2023; Miller 2024).

detector = Classifier(donors=["Spanish"], least=["dominant"]).fit(labelled)
predictions = detector.predict(wordlist)
"""

from sabor.multilingual.classifier import Classifier
from sabor.multilingual.closest import ClosestMatch
from sabor.multilingual.cognate import CognateBased
from sabor.multilingual.least import LeastCrossEntropy

__all__ = ["Classifier", "ClosestMatch", "CognateBased", "LeastCrossEntropy"]
