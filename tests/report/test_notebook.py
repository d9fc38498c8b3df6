"""From a DataFrame and back, and what Jupyter shows."""

from dataclasses import replace

import lxml.html
import pandas as pd
import pytest

from sabor import SaborError, read_wordlist


def test_the_rows_of_an_analysis_are_typed(analysis):
    frame = analysis.to_dataframe()
    assert len(frame) == 9
    assert frame[frame.DETECTED == 1].FORM.tolist() == ["kawallu", "misakuna", "kavaju"]
    assert frame.ID[frame.DETECTED.isna()].tolist() == ["1", "2", "6"]
    assert frame.PROBABILITY.max() == 0.99


def test_verdicts_and_corrections_come_back_from_a_frame(analysis):
    frame = analysis.to_dataframe()
    frame.loc[frame.FORM == "misakuna", "VERDICT"] = "not a loan"
    frame.loc[frame.FORM == "yaku", "CONCEPT"] = "KNIFE"
    back = read_wordlist(frame.sort_values("PROBABILITY"))
    assert {(w.id, w.tokens) for w in back} == {(w.id, w.tokens) for w in analysis.wordlist}
    assert [(w.form, w.label.loan) for w in back if w.label] == [("misakuna", False)]
    assert [w.concepticon_id for w in back if w.form == "yaku"] == ["1352"]
    assert "DETECTED" not in back.columns
    assert [notice.partition(": ")[2] for notice in back.notices] == ["skipped: no word"]


def test_a_hidden_column_stays_out(analysis):
    wordlist = replace(analysis.wordlist, hidden=frozenset(["Field note"]))
    assert "Field note" in analysis.to_dataframe()
    assert "Field note" not in replace(analysis, wordlist=wordlist).to_dataframe()


def test_cells_are_read_as_a_spreadsheet_shows_them():
    frame = pd.DataFrame(
        {
            "Language": pd.Categorical(["Quechua"] * 3),
            "Gloss": ["mare", "water", "moon"],
            "Segments": [["k", "a", "w", "a", "ʎ", "u"], ("j", "a", "k", "u"), None],
            "Concepticon_ID": [615, None, None],
            "Loan": pd.array([True, False, pd.NA]),
        },
        index=[7, 3, 3],
    )
    horse, water = words = read_wordlist(frame)
    assert (horse.concepticon_id, horse.tokens[4], horse.label.loan) == ("615", "ʎ", True)
    assert (water.form, water.label) == ("jaku", None)
    assert words.notices[0] == "line 4: skipped: no word"


LONG = pd.DataFrame(
    [
        (language, concept, form)
        for language, forms in (("Aymara", ("uma", "anu")), ("Quechua", ("yaku", "allqu")))
        for concept, form in zip(("water", "dog"), forms, strict=True)
    ],
    columns=["Language", "Concept", "Form"],
)


@pytest.mark.parametrize(
    "frame",
    [
        LONG,
        LONG.set_index(["Language", "Concept"]),
        LONG.set_index("Concept", drop=False),
        LONG.pivot(index="Concept", columns="Language", values="Form"),
        LONG.pivot(index="Concept", columns="Language", values="Form").rename_axis(None),
        LONG.pivot(index="Language", columns="Concept", values="Form"),
    ],
)
def test_any_layout_and_index(frame):
    words = {(w.language, w.concept, w.form) for w in read_wordlist(frame)}
    assert words == set(LONG.itertuples(index=False, name=None))


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (pd.DataFrame(), "empty"),
        (LONG[:0], "no words"),
        (LONG.pivot(index="Concept", columns="Language"), "several levels"),
        (LONG.set_axis(["Language", "Form", "Form"], axis=1), 'line 1: repeated column "Form"'),
        (LONG.astype(object).replace("anu", "a\ud800"), "line 3: .* half of a character"),
        (pd.DataFrame(columns=range(5001)), "more than 5,000 columns"),
    ],
)
def test_refusals_name_the_cause(frame, cause):
    with pytest.raises(SaborError, match=f"^DataFrame.*{cause}"):
        read_wordlist(frame)


def test_the_summary_counts_loans_and_keeps_text_as_text(analyse, listed):
    analysis = analyse(listed(("kawallu", "<img src=x>")))
    shown = lxml.html.fromstring(analysis._repr_html_())
    rows = [[cell.text_content().strip() for cell in row] for row in shown.iter("tr")]
    assert ["Quechua", "3", "2", "67%", "Spanish 2"] in rows
    assert rows[4] == ["Quechua", "<img src=x>", "HORSE", "Spanish: caballo ‘HORSE’", "0.99"]
    assert "A short list." in shown.text_content()
    assert repr(analysis) == "<Analysis: 3 of 8 words detected as loans>"
