"""How near the reader comes to a dataset's segments when it is given the forms alone.

    python benchmarks/reader_spelling.py

Each language is read as a list of its own. The figure is the share of sounds that are right: one
minus the edit distance over the longer length. The baseline reads every form as IPA.
"""

import tempfile
from pathlib import Path
from statistics import mean

from rapidfuzz.distance import Levenshtein

from sabor.datasets.sources import fetch
from sabor.io.reader import examine, read_wordlist
from sabor.sounds.segments import clean, segment_ipa


def agreement(forms, sounds):
    pairs = zip(forms, sounds, strict=True)
    return mean(Levenshtein.normalized_similarity(form.sounds, ours) for form, ours in pairs)


def measure(name, forms, path):
    rows = (f"{name}\t{form.concepticon_id}\t{form.form}\n" for form in forms)
    path.write_text("DOCULECT\tCONCEPTICON_ID\tFORM\n" + "".join(rows), "utf-8")
    read, findings = examine(path)
    by_line = {form.line: form.sounds for form in reversed(read.forms)}
    ours = agreement(forms, [by_line.get(line, ()) for line in range(2, len(forms) + 2)])
    plain = agreement(forms, [clean(segment_ipa(form.form)) for form in forms])
    print(f"{name:22}{plain:7.3f}{ours:7.3f}  {findings.sounds_from[name]}")
    return plain, ours


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for dataset in ("wold", "keypano"):
            print(f"{dataset:22} as IPA  sabor")
            figures = [
                measure(name, [form for form in forms if form.concepticon_id], Path(folder, "in"))
                for name, forms in read_wordlist(fetch(dataset)).by_language.items()
            ]
            plain, ours = map(mean, zip(*figures, strict=True))
            print(f"{'mean':22}{plain:7.3f}{ours:7.3f}\n")
