"""`sabor rank`, end to end. The posts and judgements are made up."""

import csv
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

POSTS = [
    "mira mi BLOG de cocina",
    "en el BLOG hay un PODCAST muy bueno",
    "me compré una LAPTOP",
    "llego tarde , SORRY",
    "qué día ... THIS IS THE WORST THING",
    "GOOD MORNING , amigos míos",
    "THIS IS GOOD",
]
TAGS = ("--native", "spa", "--foreign", "eng")


def tagged(text):
    return [
        (w.lower(), "ENG" if w.isupper() else "SPA" if w.islower() else "N") for w in text.split()
    ]


def conll(posts=POSTS, gap="\t"):
    return "\n\n".join("\n".join(map(gap.join, tagged(text))) for text in posts) + "\n"


def json_lines(**more):
    records = (
        dict(zip(("tokens", "tags"), zip(*tagged(p), strict=True), strict=True)) for p in POSTS
    )
    return "".join(json.dumps(record | more) + "\n" for record in records)


def read(name="out.tsv"):
    with open(name, encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="," if name.endswith("csv") else "\t"))


@pytest.fixture
def rank(sabor):
    def run(text, *flags, name="posts.txt", **files):
        for path, content in {name: text, **files}.items():
            Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
        named = [word for path in files for word in (f"--{path}", path)]
        return sabor("rank", name, *TAGS, "--output", "out.tsv", *named, *flags)

    return run


def test_borrowings_come_first(rank):
    outcome = rank(conll())
    rows = read()
    assert list(rows[0])[:5] == ["WORD", "SCORE", "UUR", "UTR", "UPR"]
    assert [row["WORD"] for row in rows[:4]] == ["blog", "podcast", "laptop", "sorry"]
    assert [rows[0]["BUCKET"], rows[-1]["BUCKET"]] == ["surely borrowed", "surely mixed"]
    assert (rows[0]["UUR"], rows[0]["UTR"], rows[0]["T_MIXED_NATIVE"]) == ("", "", "2")
    assert "MIXED_NATIVE\t4\t57.1%" in outcome.out
    assert "name no authors" in outcome.err
    assert 'neither language: "N" (3).' in outcome.err


@pytest.mark.parametrize(
    "text",
    [
        conll(gap=" "),
        conll().replace("\n\n", "\n\n\n").replace("\n", "\r\n").encode("utf-8-sig"),
        conll().encode("utf-16"),
        conll().encode("cp1252"),
        json_lines(),
    ],
    ids=["spaces", "windows", "utf-16", "cp1252", "jsonl"],
)
def test_every_form_of_the_posts_gives_one_result(rank, text):
    rank(conll())
    clean = read()
    assert rank(text).status == 0
    assert read() == clean


def test_authors_give_uur_and_mixing_levels(rank):
    assert "0 low, 0 mid, 1 high" in rank(json_lines(author=17)).err
    this = next(row for row in read() if row["WORD"] == "this")
    assert [this[name] for name in ("UUR", "UUR_HIGH", "UUR_LOW")] == ["0", "0", ""]


def test_an_author_is_one_however_the_accents_are_stored(rank):
    posts = json_lines(author="jos\xe9") + "\n" + json_lines(author="jose\u0301")
    assert "0 low, 0 mid, 1 high" in rank(posts).err


@pytest.mark.parametrize("as_json", [False, True])
def test_untagged_text_is_tagged_first(rank, as_json):
    posts = [
        "Ayer estuve viendo el streaming con mis hermanos en Washington http://a.invalid/x",
        "Qué cansancio... I don't know what happened @someone #weekend",
    ]
    lines = [json.dumps({"author": "u", "text": p + " \ud83d"}) if as_json else p for p in posts]
    assert "word frequencies and spelling of Spanish and English" in rank("\n".join(lines)).err
    first, *rest = (row["WORD"] for row in read())
    assert (first, set(rest)) == ("streaming", {"i", "don't", "know", "what", "happened"})


@pytest.mark.parametrize("form", ["text", "jsonl", "conll"])
def test_ansi_files_are_read_in_the_code_page_of_the_native_language(rank, form):
    posts = ["dün yeni bir laptop aldım", "ışık çok güzel değil mi"]
    text = {
        "text": "\n".join(posts),
        "jsonl": "\n".join(json.dumps({"text": post}, ensure_ascii=False) for post in posts),
        "conll": "yeni\ttr\nlaptop\ten\naldım\ttr\n",
    }[form]
    rank(
        text.encode("cp1254"),
        *("--native", "tr", "--foreign", "en"),
        pairs="WORD\tTRANSLATION\nlaptop\tdizüstü bilgisayarı\n",
        press="yeni dizüstü bilgisayarı ve eski laptop".encode("cp1254"),
    )
    assert [(row["WORD"], row["F_TRANSLATION"]) for row in read()] == [("laptop", "1")]


def test_so_are_ansi_tables_of_pairs_and_judgements(rank):
    posts = "".join(f"yeni\ttr\n{word}\ten\n\n" * n for n, word in enumerate(["a", "ş", "ğ"], 1))
    pairs = "WORD\tTRANSLATION\r\nş\tbilgisayarı\r\n"
    counts = "WORD\tF_WORD\tF_TRANSLATION\r\nş\t2\t1\r\n"
    votes = "WORD\tLPF\r\na\t1\r\nş\t2\r\nğ\t3\r\n".encode("cp1254")
    for table, more in ((pairs, {"press": "yeni bilgisayarı"}), (counts, {})):
        files = {"pairs": table.encode("cp1254"), "judgements": votes, **more}
        outcome = rank(posts, "--native", "tr", "--foreign", "en", **files)
        assert outcome.status == 0 and "left out" not in outcome.err
        assert {row["WORD"]: row["F_TRANSLATION"] for row in read()}["ş"] == "1"


def test_romanised_text_needs_tagged_examples(rank):
    text, hindi = "yeh film bahut accha hai\n", ("--native", "hi")
    assert "Devanagari script" in rank(text, *hindi).err
    sample = conll(
        ["yeh bahut accha hai", "accha hai yeh", "bahut hai", "THE FILM", "FILM STAR"] * 9
    )
    assert rank(text, *hindi, train=sample.replace("SPA", "HI")).status == 0
    assert [row["WORD"] for row in read()] == ["film"]


def test_choosing_words(rank):
    rank(conll() + "\nblog\tSPA\n", "--min-uses", 2)
    assert {row["WORD"]: row["AS_NATIVE"] for row in read()} == {
        "blog": "1",
        **dict.fromkeys(["good", "is", "this"], "0"),
    }
    assert "left out: selfie" in rank(conll(), words="Sorry\nblog\n\nselfie\n").err
    assert [row["WORD"] for row in read()] == ["blog", "sorry"]


def test_the_baseline_from_a_text_or_from_counts_in_a_csv_file(rank):
    pairs = "Word;Translation\nblog;bitácora\nlaptop;portátil, ordenador\n"
    press = "Un blog, otro blog y una bitácora.\nSu laptop, un portátil, un ordenador."
    rank(conll([*POSTS, "un =CMD más"]), "--output", "out.csv", pairs=pairs, press=press)
    found = {row["WORD"]: row["BASELINE"] for row in read("out.csv")}
    assert [found[word] for word in ("blog", "laptop", "'=cmd")] == ["0.6931", "-0.6931", ""]
    rank(conll(), pairs="WORD\tF_WORD\tF_TRANSLATION\nblog\t2\t1\n")
    assert read()[0]["BASELINE"] == "0.6931"


VOTES = [
    ["WORD", "CHOICE", "AGE"],
    *(["blog", "word", 29], ["laptop", "neither", 29], ["sorry", "translation", 29]),
    *(["blog", "translation", 30], ["laptop", "neither", 30], ["sorry", "word", 30]),
    *(["Blog", "Word", ""], ["sorry", "translation", ""], ["laptop", "", 50]),
]


@pytest.mark.parametrize("as_workbook", [False, True])
def test_judgements_by_age(rank, as_workbook):
    votes = "\n".join(",".join(map(str, row)) for row in VOTES)
    if as_workbook:
        book = Workbook()
        for row in VOTES:
            book.active.append(row)
        book.save("votes.xlsx")
        votes = Path("votes.xlsx").read_bytes()
    assert "all\tSCORE\t3\t1\t" in rank(conll(), "--agreement", "fit.tsv", judgements=votes).out
    rho = {row["JUDGES"]: row["RHO"] for row in read("fit.tsv") if row["MEASURE"] == "SCORE"}
    assert rho == {"all": "1", "under 30": "1", "30 and over": "-1"}


MISTAKES = {
    'the tags there are "SPA", "ENG" and "N"': (conll(), ["--foreign", "EN"], {}),
    "both native and foreign": (conll(), ["--foreign", "ENG,SPA"], {}),
    "there are no posts": ("\n\n", [], {}),
    "not plain text": (b"PK\3\4\0\0\xff\x81", [], {}),
    "line 2: no tag after": ("a\tSPA\nb\nc\tENG\n", [], {}),
    "line 8: not a JSON object": (json_lines() + '{"tokens": [', [], {}),
    "line 1: 2 tokens but 1 tags": ('{"tokens": ["a", "b"], "tags": ["SPA"]}', [], {}),
    "line 1: a post needs": ('{"body": "hola"}', [], {}),
    "line 8: some posts have tags": (json_lines() + '{"text": "hola"}', [], {}),
    "no word frequencies for": ("hola a todos", ["--native", "Quechua"], {}),
    "no foreign word": ("hola a todos", [], {}),
    "have tags already": (conll(), [], {"train": conll()}),
    "--train needs posts with a tag": ("hola a todos", [], {"train": "hola a todos"}),
    "would replace the input": (conll(), ["--words", "out.tsv"], {}),
    "--press needs --pairs": (conll(), [], {"press": "texto"}),
    "or a text to count in": (conll(), [], {"pairs": "WORD,TRANSLATION\nblog,bitácora"}),
    "line 2: F_WORD must be a whole": (
        conll(),
        [],
        {"pairs": "WORD;F_WORD;F_TRANSLATION\na;1.000;2"},
    ),
    "line 2: CHOICE must be": (conll(), [], {"judgements": "WORD,CHOICE\nblog,maybe"}),
    "for ranges, use GROUP": (conll(), [], {"judgements": "WORD,LPF,AGE\nblog,3,20-30"}),
    "nothing under the header": (conll(), [], {"pairs": "WORD,F_WORD,F_TRANSLATION\n"}),
    "fewer than 3": (conll(), [], {"judgements": "WORD,LPF\nblog,3\nselfie,-1"}),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_gets_one_line_and_leaves_the_old_output(rank, message):
    text, flags, files = MISTAKES[message]
    Path("out.tsv").write_text("old")
    outcome = rank(text, *flags, "--force", **files)
    assert outcome.status == 1
    assert message in outcome.err.splitlines()[-1]
    assert Path("out.tsv").read_text() == "old"
