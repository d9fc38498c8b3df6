"""How near each lexicon's own readings come to WikiPron's, which are not looked up for this.

    python benchmarks/lexicons_wikipron.py [DONOR ...]

Sounds are compared by their broad classes (SCA), without tone and length, against the nearest of a
word's pronunciations. The error is the edit distance over the longer word's length.
"""

import sys
from dataclasses import replace
from statistics import mean, median

from rapidfuzz.distance import Levenshtein

from sabor.lexicons import fetching
from sabor.lexicons.donors import all_donors
from sabor.lexicons.entries import entries
from sabor.lexicons.pronunciation import WikiPron
from sabor.sounds.classes import sound_class
from sabor.sounds.segments import clean

SAMPLE, LEAST = 500, 50


def classes(tokens):
    return [sound_class(sound) for sound in clean(tokens)]


def errors(donor):
    """The error of each sampled word, with the word and both readings."""
    wikipron = WikiPron(fetching.checked(donor.wikipron_file))
    if donor.sounds_from == "wikipron":
        donor = replace(donor, sounds_from="voice" if donor.voice else "rules")
    found = [
        (entry, variants)
        for entry in entries(donor, dictionaries=True)
        if len(entry.word) > 1 and (variants := list(filter(clean, wikipron.variants(entry.word))))
    ]
    for entry, variants in found[:: len(found) // SAMPLE + 1]:
        ours = classes(entry.spoken)
        error, theirs = min(
            (Levenshtein.normalized_distance(ours, classes(v)), v) for v in variants
        )
        yield error, f"{entry.word} {entry.romanised} {''.join(entry.spoken)} ≠ {''.join(theirs)}"


def main():
    named = sys.argv[1:]
    donors = [d for d in all_donors() if d.wikipron and (d.name in named or not named)]
    missing, results = fetching.get(donors), []
    print("donor", "in use", "words", "error", "examples", sep="\t")
    for donor in donors:
        if donor not in missing and len(found := sorted(errors(donor))) >= LEAST:
            results.append(mean(error for error, _ in found))
            examples = "; ".join(found[len(found) * n // 100][1] for n in (60, 75, 85, 92))
            print(
                donor.name, donor.sounds_from, len(found), f"{results[-1]:.3f}", examples, sep="\t"
            )
    print(f"{len(results)} lexicons: median error {median(results):.3f}, mean {mean(results):.3f}")


if __name__ == "__main__":
    main()
