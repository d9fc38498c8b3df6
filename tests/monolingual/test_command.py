import csv
from pathlib import Path

import pytest

from sabor.evaluation.scores import count


def save(words, name="list.tsv", columns=("DOCULECT", "FORM", "BORROWED_SCORE", "DONOR_VALUE")):
    lines = ["\t".join(columns)]
    for form in words:
        cells = {
            "DOCULECT": form.language,
            "FORM": form.form,
            "TOKENS": " ".join(form.tokens),
            "BORROWED_SCORE": str(int(form.label.loan)) if form.label else "",
            "DONOR_VALUE": form.label.source if form.label else "",
        }
        lines.append("\t".join(cells[column] for column in columns))
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def rows(name="out.tsv"):
    with open(name, encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("word", ["FORM", "TOKENS"])
def test_spellings_or_tokens_and_no_concepts(sabor, words, hide, word):
    given = save(hide(words, lambda at: at >= 160), columns=("DOCULECT", word, "BORROWED_SCORE"))
    outcome = sabor("monolingual", given, "--output", "out.tsv", "--output", "out.html")
    assert outcome.status == 0
    found = [row["DETECTED"] == "1" for row in rows()]
    assert count([form.label.loan for form in words], found).f1 > 0.95
    assert f"{sum(found)} of 240 words" in outcome.out
    assert float(rows()[0]["PROBABILITY"]) > 0.5
    assert rows()[0]["FOREIGN_SOUNDS"]
    assert "entropy" in Path("out.html").read_text("utf-8").lower()


def test_its_own_output_gives_the_same_again(sabor, words, hide):
    sabor("monolingual", save(hide(words, lambda at: at >= 160)), "--output", "out.tsv")
    sabor("monolingual", "out.tsv", "--output", "again.tsv")
    assert rows("again.tsv") == rows()


def test_sources_come_from_the_lexicon(sabor, words, hide):
    sources = [form.label.source for form in words if form.label.loan]
    Path("lendish.tsv").write_text("\n".join(["FORM", *sources]), encoding="utf-8")
    given = save(hide(words, lambda at: at >= 160))
    sabor(
        "monolingual",
        given,
        "--donor",
        "Lendish",
        "--lexicon",
        "lendish.tsv",
        "--output",
        "out.tsv",
    )
    named = [(row["SOURCE_LANGUAGE"], row["SOURCE_FORM"]) for row in rows()[160::4]]
    assert sum(pair == ("Lendish", s) for pair, s in zip(named, sources[40:], strict=True)) >= 16


def test_a_donor_without_source_words_is_said_to_name_no_sources(sabor, words):
    given = save(words, columns=("DOCULECT", "FORM", "BORROWED_SCORE"))
    outcome = sabor("monolingual", given, "--donor", "Lendish", "--output", "out.tsv")
    assert outcome.status == 0
    assert "no sources are guessed" in outcome.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--labels ignore", "at least 10 loans and 10 inherited words are needed"),
        ("--threshold 40", "between 0 and 1"),
        ("--threshold 0.5 --method direct", "--threshold does not apply to direct"),
        ("--augment list", "only to competing-markov"),
        ("--augment list --method competing-markov", "needs the donor's word list"),
        ("--folds 1", "at least 2 folds"),
        ("--folds 500", "at most"),
        ("--lexicon list.tsv", "--lexicon needs --donor"),
        ("--method canine --epochs 0", "at least 1"),
        ("--output list.tsv", "would replace the input"),
    ],
)
def test_refusals(sabor, words, flags, cause):
    outcome = sabor("monolingual", save(words), "--output", "out.tsv", *flags.split())
    assert outcome.status == 1
    assert cause in outcome.err.splitlines()[-1]
    assert not Path("out.tsv").exists()


@pytest.mark.parametrize("method", ["competing-recurrent", "per-donor", "direct", "canine"])
def test_a_missing_extra_is_named(sabor, words, monkeypatch, method):
    monkeypatch.setattr("sabor.errors.find_spec", lambda _: None)
    outcome = sabor("monolingual", save(words), "--method", method, "--output", "out.tsv")
    assert outcome.status == 1
    assert 'pip install ".[neural]"' in outcome.err
