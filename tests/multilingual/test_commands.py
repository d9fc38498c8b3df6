"""The ten commands of the original, end to end."""

import ast
import json
import re
from pathlib import Path

import pytest

from sabor.experiments import unseen
from sabor.experiments.methods import parse_method
from sabor.experiments.splits import FoldReader
from sabor.io import read_wordlist
from sabor.multilingual import Classifier
from sabor.prediction import Analysis
from sabor.report import write_report
from sabor.wordlist import Form, Wordlist

LABELS = ("BORROWED_SCORE", "DONOR_LANGUAGE", "DONOR_VALUE")
DONOR = ("--donor", "Lendish")
LEXSTAT = ("SONARS", "PROSTRINGS", "CLASSES", "LANGID", "NUMBERS", "WEIGHTS", "IPA", "DUPLICATES")
SAVED = Path(__file__).parents[1] / "stored" / "classifier-1.json"
PUBLISHED_METHODS = [
    *(f"{kind}_{name}" for kind in ("cm", "cb") for name in ("sca", "sca_ov", "sca_lo", "ned")),
    *("lce_for", "lce_back", "lce_for_bor", "lce_back_bor"),
    *("cl_ned", "cl_sca", "cl_cognate", "cl_simple_cognate", "cl_cognate_least"),
    *("cl_all_funcs", "cl_all_funcs_no_props"),
    *(f"cl_{a}simple{b}" for a in ("", "rbf_", "poly_", "lr_") for b in ("", "_no_props")),
    *(
        f"cl_{a}{features}{b}"
        for a in ("", "rbf_", "lr_")
        for features in ("least", "simple_least")
        for b in ("", "_no_props")
    ),
    *(f"cl_{a}simple_cognate_least" for a in ("", "rbf_", "lr_")),
    *(f"cl_{a}simple_cognate_least_no_props" for a in ("", "lr_")),
    *(f"cl_simple{features}_balanced" for features in ("", "_least", "_cognate_least")),
]


def stored(pattern="*.tsv"):
    [path] = Path("store").glob(pattern)
    return path


def table(out, first):
    """The cells of the printed row that begins so."""
    line = next(line for line in out.splitlines() if line.startswith(first))
    return line.removeprefix(first).split()


def refused(outcome, *words):
    assert outcome.status == 1
    assert all(word in outcome.err.splitlines()[-1] for word in words), outcome.err


@pytest.fixture
def agreement(invented, read_rows):
    """The share of a file's verdicts that are right."""
    truth = {row["ID"]: bool(row["DONOR_LANGUAGE"]) for row in read_rows(invented)}

    def share(path):
        rows = [row for row in read_rows(path) if row["DOCULECT"] != "Lendish"]
        return sum((row["DETECTED"] == "1") == truth[row["ID"]] for row in rows) / len(rows)

    return share


@pytest.mark.parametrize(
    ("words", "name", "columns"),
    [
        ("closest --threshold 0.4", "CM-sp-predict-closest_match_sca_global-0.40-x", ()),
        ("closest --function ned --threshold 0.6", "CM-sp-predict-edit_distance-0.60-x", ()),
        (
            "cognate --method sca_ov --threshold 0.35",
            "CB-sp-predict-cognate_based_cognate_sca_overlap-0.35-x",
            (*LEXSTAT, "BOR_ID"),
        ),
        ("least", "LCE-sp-predict-dominant-x", ("CE_", "CE_LENDISH")),
        ("least --approach each --direction backward", "LCE-sp-predict-each-x", ("CE_LENDISH",)),
        ("least --approach borrowed --encoding sca", "LCE-sp-predict-borrowed-x", ("CE_BORROWED",)),
        ("least --approach inherited --smoothing 0.5", "LCE-sp-predict-inherited-x", ("CE_",)),
        ("classifier --least dominant --cognate standard", "CL-sp-predict-linear_svm-x", LEXSTAT),
    ],
)
def test_names_and_columns(sabor, invented, variant, read_rows, agreement, words, name, columns):
    test = variant("new.tsv", without=LABELS)
    done = sabor(*words.split(), "--file", invented, "--testfile", test, *DONOR, "--label", "x")
    assert done.status == 0
    assert "on the training words" in done.err
    for part, given in (("train", invented), ("test", test)):
        rows, originals = read_rows(f"store/{name}-{part}.tsv"), read_rows(given)
        assert all(a.items() <= b.items() for a, b in zip(originals, rows, strict=True))
        added = {"SOURCE_LANGUAGE", "SOURCE_ID", "SOURCE_FORM", "SCORE", "GLOTTOCODE", *columns}
        assert added <= rows[0].keys()
        assert rows[0]["CONCEPTICON_ID"] == "615"
        assert agreement(f"store/{name}-{part}.tsv") > 0.8


def test_closest_exp(sabor, invented, read_rows):
    words = ("--file", invented, "--testfile", invented, *DONOR, "--threshold", 0.01, 0.2)
    done = sabor("closest_exp", "--restrict", "none", *words)
    assert [line.split()[0] for line in done.out.splitlines()[2:]] == ["0.010", "0.200"]
    assert stored("CM-sp-predict-closest_match_sca_global-0.[02][01]--none-test.tsv")
    for row in read_rows(stored("CM-EXP-sp-predict-*-none-train.tsv")):
        assert bool(row["DISTANCE"]) == (row["DETECTED"] == "1")


@pytest.mark.parametrize(
    ("words", "pattern"),
    [
        ("closest", "*-0.40-*"),
        ("closest --threshold 0.3", "*-0.30-*"),
        ("cognate", "*-0.46-*"),
        ("least", "*dominant*"),
    ],
)
@pytest.mark.parametrize("blank", [False, True])
def test_a_list_without_labels(sabor, variant, agreement, words, pattern, blank):
    path = variant(
        "plain.tsv", lambda row: row | dict.fromkeys(LABELS, ""), () if blank else LABELS
    )
    done = sabor(*words.split(), "--file", path, "--donor", "lendish")
    assert "F1" not in done.err
    assert agreement(stored(pattern)) > 0.85


def test_one_model_of_all_words_needs_neither_labels_nor_donor(sabor, variant, read_rows):
    path = variant("one.tsv", lambda row: row["DOCULECT"] == "Upland" and row, LABELS)
    assert sabor("least", "--approach", "all", "--file", path).status == 0
    assert {row["DETECTED"] for row in read_rows(stored())} == {"0", "1"}


def test_the_classifier_learns_from_the_bundled_list(mirror, sabor, variant, agreement):
    path = variant("plain.tsv", without=LABELS)
    done = sabor("classifier", "--least", "dominant", "--file", path, *DONOR)
    assert "bundled list" in done.err
    assert agreement(stored()) > 0.9


@pytest.mark.parametrize("command", ["closest", "closest_exp", "cognate", "least", "classifier"])
def test_a_misspelt_donor_or_language_is_refused(sabor, invented, command):
    refused(sabor(command, "--file", invented, "--donor", "Lendsh"), "Lendsh", "Lendish")
    refused(sabor(command, "--file", invented, *DONOR, "--language", "Up"), "Up;", "Upland")
    assert not list(Path().glob("store/*"))


def test_chosen_languages_keep_the_donor(sabor, invented, read_rows):
    sabor("closest", "--file", invented, *DONOR, "--language", "up-land")
    assert {row["DOCULECT"] for row in read_rows(stored())} == {"Lendish", "Upland"}


def test_cognate_without_families(sabor, variant, agreement):
    done = sabor("cognate", "--file", variant("x.tsv", without=["LANGUAGE_FAMILY"]), *DONOR)
    assert done.status == 0
    assert agreement(stored()) > 0.9


def test_an_earlier_result_is_kept(sabor, invented):
    run = ("least", "--file", invented, *DONOR)
    sabor(*run)
    first = stored().read_bytes()
    sabor(*run)
    assert stored("*").read_bytes() == first
    assert "~1~" in sabor(*run, "--direction", "backward").err
    assert stored("*.~1~").read_bytes() == first != stored().read_bytes()


def test_an_output_never_replaces_its_input(sabor, invented):
    sabor("least", "--file", invented, *DONOR)
    refused(sabor("least", "--file", stored(), *DONOR), "replace the input")


def test_a_saved_classifier_judges_alike(sabor, invented):
    words = ("classifier", "--file", invented, *DONOR)
    sabor(*words, "--least", "dominant", "borrowed", "--save", "mine", "--label", "a")
    sabor(*words, "--model", "mine", "--label", "b")
    assert stored("*-a-*").read_bytes() == stored("*-b-*").read_bytes()


def test_the_first_stored_classifier_still_opens(sabor, invented, agreement):
    assert sabor("classifier", "--model", SAVED, "--testfile", invented, *DONOR).status == 0
    assert agreement(stored("*-test.tsv")) > 0.95


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: re.sub(r'"intercept": -?', '"intercept": 1', text), "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"version": 2}), "newer"),
    ],
)
def test_a_damaged_or_newer_classifier_is_refused(sabor, invented, damage, cause):
    Path("mine").write_text(damage(SAVED.read_text("utf-8")), "utf-8")
    refused(sabor("classifier", "--model", "mine", "--file", invented, *DONOR), "mine", cause)


def test_splitdata_is_seeded_and_replaces_nothing_unasked(sabor, invented, read_rows):
    def folds(folder):
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}

    words = ("splitdata", "--k", 3, "--file", invented)
    made = sabor(*words)
    first = folds("splits")
    tested = [row for n in range(3) for row in read_rows(f"splits/CV3-fold-0{n}-test.tsv")]
    assert sorted(tested, key=lambda row: int(row["ID"])) == read_rows(invented)
    assert sabor("splitdata", "--k", 3, "--test").out == made.out
    refused(sabor(*words, "--seed", 1), "--force")
    sabor(*words, "--folder", "again")
    assert folds("splits") == first == folds("again")
    sabor(*words, "--seed", 1, "--force")
    assert folds("splits") != first


def test_subsplit(sabor, variant, read_rows):
    Path("smoothing").mkdir()
    whole = read_rows(variant("smoothing/CV2-fold-00.tsv"))
    refused(sabor("subsplit", "--k", 2), "CV2-fold-01.tsv")
    assert len(list(Path("smoothing").iterdir())) == 1
    variant("smoothing/CV2-fold-01.tsv")
    assert sabor("subsplit", "--k", 2).status == 0
    training, test = (read_rows(f"smoothing/CV2-fold-01-{part}.tsv") for part in ("train", "test"))
    assert (len(test), len(training + test)) == (round(len(whole) / 2), len(whole))
    refused(sabor("subsplit", "--k", 2), "--force")


@pytest.fixture
def folds(sabor, invented):
    sabor("splitdata", "--k", 3, "--file", invented)


def test_all_47_methods_and_detect_run(sabor, folds):
    assert len(set(PUBLISHED_METHODS)) == 47
    done = sabor("crossvalidate", 3, "--fold", 0, *DONOR, "--method", *PUBLISHED_METHODS, "detect")
    rows = [ast.literal_eval(line) for line in done.out.splitlines()]
    assert [row["method"] for row in rows] == [*PUBLISHED_METHODS, "detect"]
    assert [row for row in rows if row["f1"] < 0.7] == []


def test_method_names_mean_what_they_say():
    build = parse_method("cl_lr_simple_cognate_least_balanced_no_props")
    assert build(None, ["D"]) == Classifier(
        ["D"], ("ned", "sca"), ("dominant",), True, "lr", balanced=True, by_language=False
    )


def test_crossvalidate_prints_folds_mean_and_deviation(sabor, folds):
    lines = sabor("crossvalidate", "--method", "cm_ned", 3, *DONOR).out.splitlines()
    assert " ".join(lines[1].split()) == (
        "fn fp tn tp precision recall f1 fb accuracy threshold fold"
    )
    rows = [line.split() for line in lines[3:8]]
    assert [row[-1] for row in rows] == ["0", "1", "2", "mean", "stdev"]
    assert sum(float(cell) for row in rows[:3] for cell in row[:4]) == 200
    assert float(rows[3][6]) == pytest.approx(sum(float(r[6]) for r in rows[:3]) / 3, abs=1e-3)


def test_crossvalidate_compares_methods(sabor, folds):
    done = sabor("crossvalidate", 3, *DONOR, "--method", "cm_ned", "lce_for", "cl_simple")
    assert table(done.out, "f1")[1:3] == ["2", "4"]
    assert stored("CV3-comparison.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("3 --method cl_balanced", "no method cl_balanced"),
        ("4", "CV4-fold-00-train.tsv"),
        ("0", "0 folds"),
        ("3 --fold 3", "CV3-fold-03"),
        ("3 --donor Spanish", "no label names Spanish"),
        ("3 --plot a.png", "two or more"),
        ("--method cm_sca", "number of folds"),
    ],
)
def test_crossvalidate_refuses(sabor, folds, words, cause):
    refused(sabor("crossvalidate", *words.split()), cause)


ORIGINAL = """\
ID DOCULECT CONCEPT FORM TOKENS DONOR_LANGUAGE DONOR_VALUE SOURCE_LANGUAGE SOURCE_ID
1 Spanish COW vaca a . . . .
2 Spanish COW res a . . . .
3 Portuguese COW vaca a . . . .
4 Quechua COW waka a Spanish vaca Spanish 1
5 Quechua COW baka a Spanish vaca Spanish 2
6 Quechua COW wakaa a Portuguese vaca Spanish 1
7 Guarani COW vaka a Spanish vaca . .
8 Guarani COW mymba a . . Spanish 1
9 Guarani COW waka a Quechua waka . .
# Created using the LexStat class of LingPy-2.6.9
""".replace(" ", "\t").replace("\t.", "\t")


def test_evaluate_scores_a_file_of_the_original(sabor, read_rows):
    Path("store").mkdir()
    Path("store/CM-old.tsv").write_text(ORIGINAL, "utf-8")
    for _ in range(2):
        out = sabor("evaluate", "--prefix", "CM", "--donor", "Spanish", "portuguese").out
    assert out.count("Detection results") == 1
    assert table(out, "Overall ") == ["2", "1", "2", "1", "0.500", "0.667", "0.571", "0.500"]
    assert table(out, "Portuguese")[:4] == ["0", "5", "0", "1"]
    assert table(out, "Any donor")[:4] == ["3", "0", "1", "2"]
    assert out.split()[-5:] == ["4", "2", "1", "0.500", "0.250"]
    statuses = [row["DET_STATUS"] for row in read_rows("store/CM-old-evaluate.tsv")]
    assert statuses == ["", "", "", "tp", "tp", "fp", "fn", "fp", "tn"]


@pytest.mark.parametrize("extension", ["csv", "xlsx", "html", "cldf"])
def test_evaluate_reads_every_format(sabor, invented, extension):
    wordlist = read_wordlist(invented)
    analysis = Analysis(wordlist, Classifier(["Lendish"]).fit(wordlist).predict(wordlist))
    printed = []
    for name in ("a.tsv", f"b.{extension}"):
        write_report(analysis, name)
        printed.append(sabor("evaluate", "--file", name).out.replace(name, ""))
    assert "Source words" in printed[0]
    assert printed[0] == printed[1]


@pytest.mark.parametrize("words", [("detect", *DONOR), ("monolingual",)])
def test_evaluate_scores_the_other_commands(sabor, invented, words):
    sabor(words[0], invented, *words[1:], "--output", "found.tsv")
    overall = table(sabor("evaluate", "--file", "found.tsv").out, "Overall ")
    assert (sum(map(int, overall[:4])), float(overall[6]) > 0.9) == (200, True)


def test_evaluate_leaves_out_words_that_nobody_labelled(sabor, variant):
    def half(row):
        labels = dict.fromkeys(LABELS, "") if row["DOCULECT"] == "Upland" else {}
        return row | labels | {"DETECTED": "1.0"}

    out = sabor("evaluate", "--file", variant("half.tsv", half)).out
    assert sum(map(int, table(out, "Overall ")[:4])) == 100


@pytest.mark.parametrize("respelt", [("SOURCE_FORM", "Source form"), ("_", " ")])
def test_evaluate_reads_respelt_headings(sabor, invented, respelt):
    sabor("closest", "--file", invented, *DONOR)
    header, _, body = stored().read_text("utf-8").partition("\n")
    header = header.replace("SOURCE_ID", "ROW")
    printed = []
    for heading in (header, header.replace(*respelt), header.replace("SOURCE_FORM", "X")):
        Path("a.tsv").write_text(f"{heading}\n{body}", "utf-8")
        printed.append(sabor("evaluate", "--file", "a.tsv"))
    assert "Source words" in printed[0].out and printed[0].out == printed[1].out
    assert "there is no column SOURCE_FORM" in printed[2].err


def test_a_donor_is_the_same_under_any_of_its_names(sabor, invented):
    text = invented.read_text("utf-8")
    Path("a.tsv").write_text(text.replace("Lendish", "Castellano"), "utf-8")
    assert sabor("closest", "--file", "a.tsv").status == 0
    header, *rows = (line.split("\t") for line in stored().read_text("utf-8").splitlines())
    source = header.index("SOURCE_LANGUAGE")
    for row in rows:
        row[source] = row[source] and "Spanish"
    Path("b.tsv").write_text("\n".join(map("\t".join, [header, *rows])), "utf-8")
    one, other = (sabor("evaluate", "--file", name).out for name in (stored(), "b.tsv"))
    assert table(one, "Overall ") == table(other, "Overall ")
    assert float(table(other, "Overall ")[6]) > 0.8


def test_evaluate_refuses(sabor, invented, variant):
    refused(sabor("evaluate", "--file", invented), "no predictions")
    refused(sabor("evaluate", "--prefix", "CM"), "CM")
    sabor("closest", "--file", invented, "--testfile", variant("x.tsv", without=LABELS), *DONOR)
    refused(sabor("evaluate", "--file", stored("*-test.tsv")), "no labels")
    refused(sabor("evaluate", "--file", stored("*-train.tsv"), "--donor", "Lend"), "Lendish")


def test_describe(mirror, sabor):
    out = sabor("describe").out
    assert table(out, "Yaqui") == [
        "27.50",
        "-110.25",
        "0.23",
        "20%-25%",
        "9297",
        "28",
        "1433",
        "1242",
    ]


def test_a_published_fold_gives_the_published_counts(mirror, sabor):
    published = mirror / "sabor-published"
    name = "CM-sp-predict-closest_match_sca_global-0.40-Fold-00-data-test.tsv"
    Path(name).write_bytes((published / "store" / name).read_bytes())
    out = sabor("evaluate", "--file", name).out
    assert table(out, "Overall ")[:4] == ["91", "882", "15", "34"]
    row = ast.literal_eval(sabor("crossvalidate", 10, "--fold", 0).out)
    assert (row["threshold"], row["f1"]) == (0.4, pytest.approx(0.788, abs=0.01))


def test_lexstat_columns_equal_the_published_ones(mirror, sabor, read_rows):
    [path] = (mirror / "sabor-published" / "store").glob("CB-*-0.46-*.tsv")
    lines = [line.split("\t")[:10] for line in path.read_text("utf-8").splitlines()[:1500]]
    Path("part.tsv").write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")
    sabor("cognate", "--file", "part.tsv")
    for ours, theirs in zip(read_rows(stored()), read_rows(path), strict=False):
        assert [ours[name] for name in LEXSTAT[:-1]] == [theirs[name] for name in LEXSTAT[:-1]]


def test_folds_read_together_equal_those_read_alone(folds):
    paths = sorted(Path("splits").iterdir())
    # Without its own ID and sounds, a word may depend on the rows around it.
    for name, dropped in (("no-id", "ID"), ("no-tokens", "TOKENS")):
        for number, path in enumerate(paths[:4]):
            rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
            at = rows[0].index(dropped)
            paths.append(Path(f"{name}-{number}.tsv"))
            lines = ("\t".join(row[:at] + row[at + 1 :]) + "\n" for row in rows)
            paths[-1].write_text("".join(lines), "utf-8")
    reader = FoldReader()
    for path in paths:
        assert reader.read(path).forms == read_wordlist(path, labels="published").forms


@pytest.mark.parametrize(
    ("language", "glottocode"), [("ImbaburaQuechua", ""), ("Runa Shimi", "imba1240")]
)
def test_detect_is_never_scored_on_a_language_that_its_model_knows(
    mirror, monkeypatch, capsys, language, glottocode
):
    taught = []
    monkeypatch.setattr(
        unseen, "fit_model", lambda *lists: (taught.extend(one.languages[0] for one in lists), [])
    )
    unseen._fitted_without.cache_clear()
    word = Form("1", language, "HORSE", "kawallu", ("k",), ("k",), glottocode=glottocode)
    unseen.unseen_model(Wordlist((word,)), ["Spanish"])
    unseen._fitted_without.cache_clear()
    assert len(taught) == 40 and not any("Quechua" in name for name in taught)
    assert "cannot be scored" in capsys.readouterr().err
