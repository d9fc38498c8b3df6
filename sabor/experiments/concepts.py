"""The central concepts of CLICS (Rzymski et al. 2020), by which `closest_exp` widens its search."""

import csv
from collections.abc import Iterable

from sabor.datasets.sources import fetch
from sabor.wordlist import Form

CONCEPT_LIST = "concepticondata/conceptlists/Rzymski-2020-1624.tsv"


def central_concepts(forms: Iterable[Form]) -> dict[str, str]:
    """The central concept of each of the words' concepts that has one."""
    with (fetch("concepticon") / CONCEPT_LIST).open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    by_id = {row["CONCEPTICON_ID"]: row["CENTRAL_CONCEPT"] for row in rows if row["CONCEPTICON_ID"]}
    by_gloss = {row["CONCEPTICON_GLOSS"]: row["CENTRAL_CONCEPT"] for row in rows}
    return {
        form.concept: central
        for form in forms
        if (central := by_id.get(form.concepticon_id) or by_gloss.get(form.concept))
    }
