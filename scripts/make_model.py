"""Fit the shipped model of `sabor detect`, on WOLD's 41 languages and five family lists.

    python scripts/make_model.py

docs/method.md describes the lists. It takes about five minutes of CPU.
"""

import sys
from pathlib import Path

from sabor._util.progress import showing_progress
from sabor.detect import fit_model
from sabor.detect.model import SHIPPED

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
    from detect_data import lists

    with showing_progress():
        model, notices = fit_model(*lists().values())
    if notices:
        sys.exit("\n".join(notices))
    model.save(SHIPPED)
