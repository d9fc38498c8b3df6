"""Delimited text in both layouts, with its words and verdicts, and orthography profiles."""

from scratch import saved

from sabor.errors import SaborError
from sabor.io import overview, translations
from sabor.io.reader import examine
from sabor.io.routes import Donors
from sabor.io.verdicts import read_verdict
from sabor.prediction import Analysis, Prediction, Source
from sabor.sounds.segments import clean, letters, segment_ipa

LONG = (
    "# a list\nID\tLanguage\tGloss\tFORM\tTOKENS\tIPA\tVERDICT\tBORROWED_SCORE\tDONOR_LANGUAGE\n"
    '1\tSpanish\tthe key\tllave\tll/ʎ a b e\n2\tQuechua\tKEY\t"ch\'aki (old), llawi"\t\t\tloan\n'
    "3\tX\tkey (n.)\tya'wi\t\t/ˈja⁵⁵ⁿdi/\tSp.: llave\t0,75\tSpanish\n"
)
WIDE = "Título\nNº;Glosa;Guaraní;Y;Notas\n1;la llave, clave;yvy ~ ka'a;чай;x\n2;sol;?;jacha\n"
REPORT = (
    "ID,ORIGINAL_ID,DOCULECT,CONCEPT,FORM,GLOTTOCODE,CONCEPTICON_ID,DETECTED,SOURCE_ID,LIST_ORDER\n"
    "1,a,X,KEY,'=ʃa,stan1288,615,1,2,2\n2,b,Y,1313,ʃi,,,0,,1\n"
)
BY_ROW = "Language,Family,horse,dog\nQuechua,Quechuan,kawallu,allqu\nAymara,,kawallu,anu\n"
TEXT = "Kawallu ch'aki pampapi. ‘Waka’ 12 kan, www.example.org!\n"
PROFILE = "Grapheme\tIPA\n^a\tʔ a\nch\ttʃ\nh\tNULL\nk\tc/k\n"


def check(path, **options):
    wordlist, findings = examine(path, **options)
    "".join(overview.describe(wordlist, findings, every_word=True)).encode()
    assert all(tuple(row.cells) == wordlist.columns for row in wordlist.rows)
    assert all(form.id and form.language and form.sounds for form in wordlist)
    assert findings.problems or len({form.id for form in wordlist}) == len(wordlist) > 0
    if findings.problems:
        raise SaborError("a list with problems goes no further")
    translations(wordlist)
    return wordlist


def all_loans(wordlist):
    source = Source("Spanish", "llave", "key <&>")
    return Analysis(wordlist, [Prediction(form.id, True, 0.9, source=source) for form in wordlist])


def word(data):
    text = data.decode(errors="ignore")
    assert all(
        sound and " " not in sound for sound in clean(segment_ipa(text)) + clean(text.split())
    )
    letters(text)
    read_verdict(text, "llawi", "Quechua", Donors(["Quechua"], ["Spanish"]))


TARGETS = [
    (lambda data: check(saved("list", data)), [LONG, WIDE, REPORT, BY_ROW]),
    (lambda data: check(saved("text.txt", data)), [TEXT]),
    (lambda data: check(saved("list", data), needs=(), labels="complete"), [LONG, WIDE]),
    (lambda data: check(saved("list", WIDE), profile=saved("Y.tsv", data)), [PROFILE]),
    (word, ["ˈt͡ʃaː.ka-ⁿdi⁵⁵ k'a", "loan from Sp. llave", "Urdu (Persian/Arabic) < Greek: x ‘y’"]),
]
