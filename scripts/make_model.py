"""Fit the shipped model of `sabor detect` on the World Loanword Database.

python scripts/make_model.py
"""

import sys

from sabor.cli import main
from sabor.detect.model import SHIPPED
from sabor.sources import fetch

if __name__ == "__main__":
    sys.exit(main(["fit", str(fetch("wold") / "cldf"), "--output", str(SHIPPED)]))
