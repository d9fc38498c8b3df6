"""The methods by name. This module imports none of them, so that `--help` stays quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sabor.monolingual.detector import MonolingualDetector

DEFAULT = "stacked"

# The class of each method, and its parameters.
METHODS: dict[str, tuple[str, dict[str, Any]]] = {
    "stacked": ("stacked.StackedDetector", {}),
    "bag-of-sounds": ("published.BagOfSounds", {}),
    "inherited-markov": ("published.InheritedOnly", {"model": "markov"}),
    "competing-markov": ("published.CompetingEntropies", {"model": "markov"}),
    "inherited-recurrent": ("published.InheritedOnly", {"model": "recurrent"}),
    "competing-recurrent": ("published.CompetingEntropies", {"model": "recurrent"}),
    "competing-transformer": ("published.CompetingEntropies", {"model": "transformer"}),
    "per-donor": ("published.CompetingEntropies", {"model": "transformer", "per_donor": True}),
    "direct": ("published.DirectClassifier", {}),
    "features-logistic": ("spelling.SpellingFeatures", {"classifier": "logistic"}),
    "features-svm": ("spelling.SpellingFeatures", {"classifier": "svm"}),
    "features-forest": ("spelling.SpellingFeatures", {"classifier": "forest"}),
    "features-mlp": ("spelling.SpellingFeatures", {"classifier": "mlp"}),
    "canine": ("canine.Canine", {}),
    "canine-guess": ("canine.Canine", {"with_guess": True}),
}


def make_detector(method: str = DEFAULT, **parameters: Any) -> "MonolingualDetector":
    path, fixed = METHODS[method]
    module, _, name = path.partition(".")
    return getattr(import_module(f"sabor.monolingual.{module}"), name)(**fixed | parameters)
