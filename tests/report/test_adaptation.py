"""Sound laws and layers, on invented loans whose laws are known."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from sabor.prediction import Analysis, Prediction, Source
from sabor.report import write_report
from sabor.report.adaptation import adaptations
from sabor.wordlist import Form, Label, Wordlist


def laws(analysis):
    [pair] = adaptations(analysis)
    return {str(law): (len(law.examples), len(law.sites)) for law in pair.laws}


def changes(analysis):
    [pair] = adaptations(analysis)
    return {str(law) for law in pair.laws if law.kind != "kept"}


def aligned(*pairs):
    """An analysis of (source, loan) pairs, each aligned letter by letter."""
    forms, found = [], []
    for place, (source, loan) in enumerate(pairs):
        word, origin = re.sub("[-()]", "", loan), Source("Lendish", re.sub("[-()]", "", source))
        forms.append(Form(str(place), "Upland", "", word, tuple(word), tuple(word)))
        found.append(Prediction(str(place), True, 0.9, None, origin, None, (*loan,), (*source,)))
    return Analysis(Wordlist(tuple(forms)), found)


@pytest.mark.parametrize(
    ("pattern", "reflex", "law"),
    [
        ("(?<=.)b", "w", "b → w / V_"),
        ("e$", "-", "e → ∅ / _#"),
        ("s(?=[ie])", "ʃ", "s → ʃ / _V[front]"),
        ("^d", "t", "d → t / #_"),
        ("o", "u", "o → u"),
    ],
)
def test_a_law_is_found_with_its_environment(borrow, pattern, reflex, law):
    analysis = borrow(lambda source, _: re.sub(pattern, reflex, source))
    assert changes(analysis) == {law}
    sources = {found.source.form for found in analysis.predictions}
    assert laws(analysis)[law] == (sum(len(re.findall(pattern, word)) for word in sources),) * 2


def test_free_variation_gets_no_environment(borrow):
    def adapt(source, chance):
        return [chance.choice((sound, sound.upper())) for sound in source]

    found = [law for seed in range(10) for law in laws(borrow(adapt, seed=seed))]
    assert len(found) >= 120
    assert sum("/" in law for law in found) <= 1


def test_an_added_sound_is_counted_by_the_places_where_it_could_stand():
    clusters = [(f"-s{rest}", f"is{rest}") for rest in ("ta", "po", "ku", "te", "pi", "ko")]
    others = [(word, word) for word in ("sa", "so", "taso", "pika", "kuse", "sipa", "stu")]
    found = laws(aligned(*clusters, *others, *((f"{c}a", f"{c}a") for c in "bdfglmnr")))
    assert found["∅ → i / #_s"] == (6, 10)


def test_a_stem_counts_once_and_affixes_not_at_all():
    analysis = aligned(("mesa", "misa"), ("mesa(--)", "misa(ku)"), ("peso", "pisu"), ("re", "re"))
    assert laws(analysis)["e → i"] == (2, 3)
    assert not any(law.startswith(("∅", "nothing added")) for law in laws(analysis))
    [law] = [law for law in adaptations(analysis)[0].laws if law.donor_sound == "e"]
    assert [str(site.loan) for site in law.exceptions["e"]] == ["re → re"]


@pytest.mark.parametrize(
    ("verdict", "counted"),
    [
        (Label(False, reviewed=True), 1),
        (Label(True, "Lendish", "misa", reviewed=True), 1),
        (Label(True, "Lendish", reviewed=True, source_unknown=True), 1),
        (Label(True, "Lendish", "mesa", reviewed=True), 2),
        (Label(False), 2),
    ],
)
def test_the_reviewer_has_the_last_word(verdict, counted):
    analysis = aligned(("mesa", "misa"), ("peso", "pisu"))
    first, second = analysis.wordlist
    reviewed = replace(analysis, wordlist=Wordlist((replace(first, label=verdict), second)))
    assert laws(reviewed)["e → i"] == (counted, counted)


def test_a_near_miss_counts_once_it_is_accepted():
    analysis = aligned(("mesa", "misa"))
    [word], [found] = analysis.wordlist, analysis.predictions
    missed = [replace(found, detected=False, source=None, alternative=found.source)]
    assert adaptations(Analysis(analysis.wordlist, missed)) == []
    accepted = Wordlist((replace(word, label=Label(True, reviewed=True)),))
    assert laws(Analysis(accepted, missed))["e → i"] == (1, 1)


def test_reflexes_that_go_together_make_layers(layered):
    [pair] = adaptations(layered)
    changed, kept = ({loan.spelling for loan in layer} for layer in pair.layering.layers)
    words = [form.form for form in layered.wordlist]
    assert changed == {word for word in words if re.search("[ʃpt]", word)}
    assert kept == {word for word in words if re.search("[xfd]", word)}
    assert {marker.law.subject for marker in pair.layering.markers} == set("xfd")
    assert pair.layering.p_value == 0.001


def test_reflexes_that_vary_each_on_its_own_make_none(borrow):
    def adapt(source, chance):
        rivals = {"x": "xʃ", "f": "fp", "d": "dt"}
        return [chance.choice(rivals.get(sound, sound)) for sound in source]

    assert not any(adaptations(borrow(adapt, seed=seed))[0].layering for seed in range(20))


def test_a_lost_syllable_is_one_change_and_no_layer(borrow):
    analysis = borrow(lambda word, chance: f"{word[:4]}--" if chance.random() < 0.5 else word, 300)
    assert adaptations(analysis)[0].layering is None


def test_the_order_of_rows_changes_nothing(layered, tmp_path):
    turned = Analysis(Wordlist(layered.wordlist.rows[::-1]), layered.predictions[::-1])
    write_report(layered, tmp_path / "a.tex")
    write_report(turned, tmp_path / "b.tex")
    assert (tmp_path / "a.tex").read_bytes() == (tmp_path / "b.tex").read_bytes()


def test_the_workbook_has_the_layers_and_their_loans(layered, tmp_path):
    write_report(layered, tmp_path / "a.xlsx")
    sheets = {sheet.title: list(sheet.values) for sheet in load_workbook(tmp_path / "a.xlsx")}
    old, new = (sum(sound in form.form for form in layered.wordlist) for sound in "ʃx")
    assert ("Upland", "Lendish", "x", f"ʃ {old}", f"x {new}", 0.001) in sheets["Layers"]
    assert {row[2] for row in sheets["Loans by layer"][1:] if "ʃ" in row[3]} == {"A"}


@pytest.fixture
def tables(layered, tmp_path):
    name = r"[a] 5% & $x_1^{2} #\input ~"
    forms = tuple(replace(form, language=name) for form in layered.wordlist)
    write_report(replace(layered, wordlist=Wordlist(forms)), tmp_path / "tables.tex")
    return tmp_path / "tables.tex"


def test_the_latex_tables_keep_text_as_text(tables):
    text = tables.read_text("utf-8")
    escaped = r"{[}a{]} 5\% \& \$x\_1\textasciicircum{}\{2\} \#\textbackslash{}input \textascii"
    assert f"\n{escaped}tilde{{}} & 120 & 120 & 100.0\\% & Lendish 120 \\\\" in text
    assert re.search(r"\nx \$\\rightarrow\$ x & \d+ of \d+ & ʃ~\d+ & ", text)
    assert "Donor's sound & Layer A & Layer B" in text


@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs xelatex on the PATH")
def test_the_latex_tables_compile(tables):
    command = ["xelatex", "-interaction=nonstopmode", "-halt-on-error", tables.name]
    subprocess.run(command, cwd=tables.parent, check=True, capture_output=True)
    assert tables.with_suffix(".pdf").stat().st_size > 1000
