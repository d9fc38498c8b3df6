import random
import warnings

import pytest

from sabor.io import read_wordlist
from sabor.prediction import Analysis, Prediction, Source
from sabor.wordlist import Form, Wordlist

LIST = """\
ID|DOCULECT|CONCEPT|FORM|TOKENS|Field note
1|Spanish|HORSE|caballo|k a b a ʎ o|
2|Spanish|TABLE|mesa|m e s a|
3|Quechua|HORSE|kawallu|k a w a ʎ u|heard twice
4|Quechua|TABLE|misakuna|m i s a k u n a|
5|Quechua|WATER|yaku|j a k u|
6|Quechua|MOON|?||not elicited
7|Guaraní|HORSE|kavaju|k a ʋ a dʒ u|
8|Guaraní|TABLE|mesã|m e s ã|
9|Guaraní|FIRE|tata|t a t a|
"""
# By row: probability, source, the source's row, and the alignment of word and source.
FINDINGS = {
    2: (0.99, "caballo", 0, "k a w a ʎ u", "k a b a ʎ o"),
    3: (0.55, "mesa", 1, "m i s a ( k u n a )", "m e s a ( - - - - )"),
    4: (0.01,),
    5: (0.7, "caballo", 0, "k a ʋ a dʒ u", "k a b a ʎ o"),
    6: (0.42, "mesa", 1),
    7: (0.02,),
}


def _predict(words, place):
    probability, *rest = FINDINGS.get(place, (None,))
    word = words[place].id
    if not rest:
        return Prediction(word, False, probability, reason="No Spanish word is close.")
    source = Source("Spanish", rest[0], words[rest[1]].concept, words[rest[1]].id)
    if probability < 0.5:
        return Prediction(word, False, probability, alternative=source, reason="Could be chance.")
    ours, theirs = (tuple(row.split()) for row in rest[2:])
    reason = f"Close to Spanish {source.form}."
    return Prediction(word, True, probability, None, source, None, ours, theirs, reason)


@pytest.fixture(autouse=True)
def _openpyxl_knows_no_solid_bars():
    warnings.filterwarnings("ignore", ".* extension is not supported", module="openpyxl")


@pytest.fixture(scope="session")
def analyse():
    """Made-up findings for a list with the eight words of LIST, under any IDs."""

    def run(wordlist):
        predictions = [_predict(wordlist.forms, place) for place in range(len(wordlist))]
        settings = {"model": "test model 7", "donors": "Spanish"}
        return Analysis(wordlist, predictions, settings=settings, notices=["A short list."])

    return run


@pytest.fixture
def listed(tmp_path):
    """LIST, with some of its text replaced, as the reader gives it."""

    def read(*changes):
        text = LIST
        for old, new in changes:
            text = text.replace(old, new)
        (tmp_path / "list.txt").write_text(text.replace("|", "\t"), encoding="utf-8")
        return read_wordlist(tmp_path / "list.txt")

    return read


@pytest.fixture
def analysis(analyse, listed):
    return analyse(listed())


@pytest.fixture(scope="session")
def review():
    """Type into a workbook by word ID, turn its rows upside down and save it, as a user might."""
    from openpyxl import load_workbook

    def type_in(path, **columns):
        book = load_workbook(path)
        header, *rows = book["Words"].iter_rows()
        names = [cell.value for cell in header]
        values = [dict(zip(names, (cell.value for cell in row), strict=True)) for row in rows]
        for row, cells in zip(rows, reversed(values), strict=True):
            for name, cell in zip(names, row, strict=True):
                cell.value = columns.get(name, {}).get(cells["ID"], cells[name])
                cell.data_type = "s" if isinstance(cell.value, str) else cell.data_type
        book.save(path)
        return path

    return type_in


@pytest.fixture(scope="session")
def borrow():
    """Invented loans: `adapt(source, chance)` gives the reflex of each letter of a source word."""

    def run(adapt, number=120, seed=0):
        chance, forms, found = random.Random(seed), [], []
        for place in range(number):
            syllables = (chance.choice("bdfxmsl") + chance.choice("aeiou") for _ in range(3))
            source = "".join(syllables)
            reflexes = tuple(adapt(source, chance))
            sounds = tuple(sound for sound in reflexes if sound != "-")
            forms.append(Form(f"w{place}", "Upland", "", "".join(sounds), sounds, sounds))
            origin = Source("Lendish", source)
            found.append(
                Prediction(f"w{place}", True, 0.9, None, origin, None, reflexes, (*source,))
            )
        return Analysis(Wordlist(tuple(forms)), found)

    return run


@pytest.fixture(scope="session")
def layered(borrow):
    """Two in five loans turn x, f and d into ʃ, p and t, and the others keep all three."""
    old = str.maketrans("xfd", "ʃpt")
    return borrow(lambda source, chance: source.translate(old) if chance.random() < 0.4 else source)
