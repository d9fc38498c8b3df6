"""`detect` on WOLD's 22 contact languages, without labels and without the donor in the list.

    python benchmarks/detect_contacts.py

F1 for the donor's loans and for loans from anywhere, calibration, and the donor that is chosen
when none is named. Each model is fitted without the donor that it is scored on.
"""

from statistics import fmean

from detect_data import CONTACTS, detect, is_from, is_held_out, model_without, recipients, scored

from sabor.detect import build_detector
from sabor.evaluation.folds import without_labels
from sabor.evaluation.loans import score_loans
from sabor.evaluation.scores import expected_calibration_error
from sabor.experiments.tables import show


def calibration(verdicts):
    return expected_calibration_error(*zip(*verdicts, strict=True))


def main():
    rows, chances = [], {"Spanish": [], "others": []}
    for donor in CONTACTS:
        wordlist = recipients(donor)
        plain = without_labels(wordlist)
        unnamed = build_detector(plain, model=model_without(donor))
        found = scored(wordlist, unnamed.predict(plain))
        for language, verdicts in scored(wordlist, detect(donor, wordlist).predictions).items():
            pairs = [
                (is_from(donor, form), prediction.probability) for form, prediction in verdicts
            ]
            chances["Spanish" if donor == "Spanish" else "others"] += pairs
            held_out = [verdict for verdict in verdicts if is_held_out(verdict[0])]
            figures = [score_loans(some, [donor]).f1 for some in (verdicts, held_out)]
            figures += [
                score_loans(verdicts).f1,
                score_loans(found[language]).f1,
                calibration(pairs),
            ]
            rows.append([donor, language, *figures, ", ".join(unnamed.contacts.get(language, ()))])
    right = sum(row[-1].split(",")[0] == row[0] for row in rows)
    for name, some in (("Spanish", rows[:7]), ("others", rows[7:])):
        rows.append([name, "mean", *(fmean(row[i] for row in some) for i in range(2, 7)), ""])
    heads = ["donor", "language", "F1", "held out", "any loan", "any, unnamed", "ECE", "chosen"]
    show(heads, rows, ".3f")
    for name, pairs in chances.items():
        doubtful = [pair for pair in pairs if pair[1] >= 0.1]
        print(f"ECE, {name}: {calibration(pairs):.3f}; from 0.1 up: {calibration(doubtful):.3f}")
    print(f"Main donor chosen rightly: {right} of 22")


if __name__ == "__main__":
    main()
