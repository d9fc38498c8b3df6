"""Fuzz the reader's parsers: whatever comes in, the outcome is words or a one-line refusal.

    pip install atheris
    python benchmarks/reader_fuzz.py -max_total_time=600 -timeout=30 -max_len=4000 CORPUS

CORPUS is a folder, which is given seeds and keeps what the fuzzer finds. The first byte of an
input picks the parser. A failing input is saved as crash-*; pass that file to run it again.
"""

import io
import json
import sys
import tempfile
import zipfile
from pathlib import Path

import atheris
import xlsxwriter

with atheris.instrument_imports(include=["sabor"]):
    from sabor.errors import SaborError
    from sabor.io import overview
    from sabor.io.reader import examine
    from sabor.io.verdicts import Donors, read_verdict
    from sabor.sounds.segments import clean, letters, segment_ipa

FOLDER = tempfile.TemporaryDirectory()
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
PAGE = '<html><script type="application/json" id="sabor-data">{}</script>'
PROFILE = "Grapheme\tIPA\n^a\tʔ a\nch\ttʃ\nh\tNULL\nk\tc/k\n"
FORMS = "ID,L,P,F,S\n1,x,p,ʃa,ʃ a\n2,y,p,ʃi,ʃ i\n"
TERMS = {
    "FormTable": ("id", "languageReference", "parameterReference", "form", "segments"),
    "LanguageTable": ("id", "name", "glottocode"),
    "ParameterTable": ("id", "name", "concepticonReference"),
    "BorrowingTable": ("id", "targetFormReference", "sourceFormReference"),
}


def metadata():
    def table(name):
        pairs = zip(("ID", *"LPFS"), TERMS[name], strict=False)
        columns = [{"name": column, "propertyUrl": f"terms.rdf#{term}"} for column, term in pairs]
        return {"url": "f.csv", "dc:conformsTo": f"#{name}", "tableSchema": {"columns": columns}}

    return json.dumps({"dialect": {"delimiter": ","}, "tables": list(map(table, TERMS))})


def workbook_parts():
    with xlsxwriter.Workbook(stream := io.BytesIO(), {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Concept", "X", "Nº"])
        sheet.write_row(1, 0, ["KEY", "ʃa", 1.5])
        sheet.merge_range("A3:A4", "SUN")
    with zipfile.ZipFile(stream) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


PARTS, SHEET = workbook_parts(), "xl/worksheets/sheet1.xml"


def saved(name, content):
    path = Path(FOLDER.name, name)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def check(path, **options):
    try:
        wordlist, findings = examine(path, **options)
    except SaborError as error:
        assert "\n" not in str(error)
        return
    "".join(overview.describe(wordlist, findings, every_word=True)).encode()
    assert all(tuple(row.cells) == wordlist.columns for row in wordlist.rows)
    assert all(form.id and form.language and form.sounds for form in wordlist)
    assert findings.problems or len({form.id for form in wordlist}) == len(wordlist) > 0


def word(data):
    text = data.decode(errors="ignore")
    assert all(
        sound and " " not in sound for sound in clean(segment_ipa(text)) + clean(text.split())
    )
    letters(text)
    read_verdict(text, "llawi", "Quechua", Donors(["Quechua"], ["Spanish"]))


def sheet(data):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in (PARTS | {SHEET: data}).items():
            archive.writestr(name, content)
    check(saved("list.xlsx", stream.getvalue()))


def dataset(description, forms):
    saved("f.csv", forms)
    check(saved("metadata.json", description))


ROWS = [line.split(",") for line in REPORT.splitlines()]
PAGE_DATA = json.dumps({"format": 1, "columns": ROWS[0], "rows": ROWS[1:]})
TARGETS = [
    (lambda data: check(saved("list", data)), [LONG, WIDE, REPORT, PAGE.format(PAGE_DATA)]),
    (lambda data: check(saved("list", data), needs=(), labels="complete"), [LONG, WIDE]),
    (lambda data: check(saved("list", WIDE), profile=saved("Y.tsv", data)), [PROFILE]),
    (lambda data: dataset(data, FORMS), [metadata()]),
    (lambda data: dataset(metadata(), data), [FORMS]),
    (sheet, [PARTS[SHEET].decode()]),
    (word, ["ˈt͡ʃaː.ka-ⁿdi⁵⁵ k'a", "loan from Sp. llave", "not a loan (old)"]),
]


def run(data):
    if data:
        TARGETS[data[0] % len(TARGETS)][0](data[1:])


if __name__ == "__main__":
    if (corpus := Path(sys.argv[-1])).is_dir():
        for number, (_, seeds) in enumerate(TARGETS):
            for place, seed in enumerate(seeds):
                (corpus / f"seed-{number}-{place}").write_bytes(bytes([number]) + seed.encode())
    atheris.Setup(sys.argv, run)
    atheris.Fuzz()
