"""Fit the shipped model of `sabor detect` on the World Loanword Database.

    python scripts/make_model.py

It learns from the 22 languages that have a clear built-in donor which is no close relative, as
the models behind docs/figures.md do. The concepts' loan rates come from all 41 languages.
"""

from dataclasses import replace

from sabor._util.progress import showing_progress
from sabor.catalogs.languages import fold
from sabor.datasets.sources import fetch
from sabor.detect import fit_model
from sabor.detect.borrowability import concept_odds
from sabor.detect.model import SHIPPED
from sabor.io import read_wordlist
from sabor.lexicons.senses import neighbours

LANGUAGES = """
    archi bezhta hausa hawaiian hup imbaburaquechua indonesian japanese kalina ket kildinsaami
    lowersorbian malagasy mapudungun otomi qeqchi sakha seliceromani swahili wichi yaqui
    zinacantantzotzil
"""

if __name__ == "__main__":
    wold = read_wordlist(fetch("wold") / "cldf")
    with showing_progress():
        model, _ = fit_model(wold.where(lambda form: fold(form.language) in LANGUAGES.split()))
    replace(model, concepts=concept_odds(wold, neighbours())).save(SHIPPED)
    print(*model.contacts, sep="\n")
