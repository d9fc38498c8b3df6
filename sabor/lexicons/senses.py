"""The shipped tables of meanings, which scripts/make_meanings.py fits."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import numpy as np

DATA = Path(__file__).parent / "data"
_UNSORTED_WORDS = 20_000  # for a language that has no table

Nearness = Mapping[str, float]  # by Concepticon id; about 1 for the same meaning


def _rows(table: Mapping[str, np.ndarray]) -> list[Nearness]:
    rows = zip(table["concepts"].tolist(), (table["nearness"] / 100).tolist(), strict=True)
    return [dict(zip(map(str, ids), near, strict=True)) for ids, near in rows]


@cache
def neighbours() -> Mapping[str, Nearness]:
    """For each Concepticon id, the concepts from which a loan may have shifted to it."""
    with np.load(DATA / "neighbours.npz") as table:
        return dict(zip(map(str, table["ids"].tolist()), _rows(table), strict=True))


def frequent_words(code: str) -> Iterator[tuple[str, Nearness, float, bool]]:
    """Words of wordfreq's language `code`, with the senses, zipf and lemma of `Entry`."""
    import wordfreq

    frequencies = wordfreq.get_frequency_dict(code)
    path = DATA / f"senses-{code}.npz"
    if path.exists():
        with np.load(path) as table:
            places = np.cumsum(table["steps"], dtype=np.int64).tolist()
            facts = list(zip(_rows(table), table["lemma"].tolist(), strict=True))
    else:
        places = list(range(_UNSORTED_WORDS))
        facts = [({}, True)] * len(places)
    words = wordfreq.top_n_list(code, places[-1] + 1)
    for place, (senses, lemma) in zip(places, facts, strict=True):
        if place < len(words) and len(word := words[place]) > 1 and word.isalpha():
            yield word, senses, round(wordfreq.freq_to_zipf(frequencies[word]), 2), lemma
