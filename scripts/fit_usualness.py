"""Fit the weights that estimate how usual a word is, for `lexicons/frequencies.py`.

    python scripts/fit_usualness.py

It takes dictionaries of middling size whose languages wordfreq has too.
"""

import numpy as np

from sabor.lexicons import fetching
from sabor.lexicons.donors import named
from sabor.lexicons.drafts import from_dictionaries
from sabor.lexicons.frequencies import clues, frequencies

LANGUAGES = "Hindi Malay Tagalog Urdu Slovene Tamil Bengali Lithuanian Slovak"
SAMPLE = 2500
UNLISTED = 2.0  # the zipf taken for a word that wordfreq lacks


def main():
    donors = [named(name)[0] for name in LANGUAGES.split()]
    fetching.get(donors)
    rows, zipfs = [], []
    for donor in donors:
        known, drafts = frequencies(donor.wordfreq), from_dictionaries(donor)
        for draft in drafts[:: len(drafts) // SAMPLE + 1]:
            if " " not in draft.word:
                rows.append(clues(draft.meaning, len(draft.romanised or draft.word), len(drafts)))
                zipfs.append(known.get(draft.word.casefold(), UNLISTED))
    weights = np.linalg.lstsq(rows, zipfs, rcond=None)[0]
    print(weights.round(3), f"correlation {np.corrcoef(rows @ weights, zipfs)[0, 1]:.2f}")


if __name__ == "__main__":
    main()
