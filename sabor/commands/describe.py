"""Describe the languages of the bundled list."""

from argparse import Namespace

from sabor.console import command

COUNTS = ("Tokens", "Segments", "Lexemes", "Concepts")


@command
def run(args: Namespace) -> None:
    from sabor.datasets.bundled import DONOR, bundled_languages
    from sabor.experiments.lists import read_list
    from sabor.experiments.tables import show

    words, rows = read_list(None).by_language, []
    for language, about in bundled_languages().items():
        forms = words[language]
        loans = sum(bool(form.label and form.label.donor == DONOR) for form in forms)
        band = 5 * (20 * loans // len(forms))
        borrowing = [loans / len(forms), f"{band:02d}%-{band + 5:02d}%"]
        tokens = [token for form in forms for token in form.tokens]
        rows.append(
            [
                about["Name"],
                float(about["Latitude"]),
                float(about["Longitude"]),
                *([None, None] if language == DONOR else borrowing),
                len(tokens),
                len(set(tokens)),
                len(forms),
                len({form.concept for form in forms}),
            ]
        )
    header = ["Name", "Latitude", "Longitude", "Spanish_Borrowings", "Borrowing_Class", *COUNTS]
    show(header, rows, ".2f")
