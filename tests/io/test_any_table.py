"""Whatever a table holds, the outcome is whole words or a refusal in one line."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sabor.errors import SaborError
from sabor.io import columns, overview
from sabor.io.reader import examine

HEADINGS = st.sampled_from(
    [
        *columns.KNOWN,
        *columns.OUTPUT[:7],
        "LIST_ORDER",
        "ORIGINAL_ID",
        "English",
        "Quechua",
        "X",
        "",
    ]
)
PIECES = ["a", "ll", "ʃ", "ч", "山", "KEY", "Quechua", "loan", "1", "615", "\u0303", "\u0361", "⁵"]
CELLS = st.lists(st.sampled_from([*PIECES, *" ,;/()[]\"'?-+=#@_.:ːʼ²"]), max_size=4).map("".join)
CORES = st.sampled_from(
    [["DOCULECT", "CONCEPT", word] for word in columns.WORD] + [["CONCEPT", "Guaraní", "Y"], []]
)


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(
    core=CORES,
    others=st.lists(HEADINGS, max_size=4, unique=True),
    rows=st.lists(st.lists(CELLS, min_size=7, max_size=7), min_size=1, max_size=4),
    needs=st.sampled_from([("DOCULECT",), ("DOCULECT", "CONCEPT", "TOKENS")]),
)
def test_any_table(save, core, others, rows, needs):
    header = list(dict.fromkeys(core + others))
    try:
        wordlist, findings = examine(
            save([row[: len(header)] for row in (header, *rows)]), needs=needs
        )
    except SaborError as error:
        assert "\n" not in str(error)
        return
    assert list(overview.describe(wordlist, findings, every_word=True))
    assert all(tuple(row.cells) == wordlist.columns for row in wordlist.rows)
    assert all(form.id and form.language and form.sounds for form in wordlist)
    assert findings.problems or len({form.id for form in wordlist}) == len(wordlist) > 0
