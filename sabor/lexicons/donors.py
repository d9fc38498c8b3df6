"""The languages whose words sabor has, one a row of donors.tsv, and where those words come from."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from sabor._util.downloads import Release
from sabor.catalogs.languages import fold, lookup

File = tuple[str, str]  # a key of `RELEASES`, and a path in that release

_WIKTIONARY = "English Wiktionary's editors, through Wiktextract (Ylonen 2022)"
RELEASES = {
    "wiktionary": Release(
        "dictionaries/wiktionary",
        "Vuizur/Wiktionary-Dictionaries",
        "be0cfb8d614470bc8b9d9006ddff8b921cd5c2e3",
        "CC-BY-SA-3.0",
        _WIKTIONARY,
    ),
    "wiktionary-2022-09": Release(
        "dictionaries/wiktionary-2022-09",
        "Vuizur/Wiktionary-Dictionaries",
        "2c9585a7c3b75b6c04fc540a5e9920f122e8108b",
        "CC-BY-SA-3.0",
        _WIKTIONARY,
    ),
    "wiktionary-cldf": Release(
        "dictionaries/wiktionary-cldf",
        "martino-vic/wiktionary_cldf",
        "0b25d7372ec019633fec378a796c5f03e5826b1d",
        "CC-BY-SA-3.0",
        "English Wiktionary's editors, through wiktionary_cldf",
    ),
    "wikipron": Release(
        "dictionaries/wikipron",
        "CUNY-CL/wikipron",
        "185dfcf514fe37fe4cfddddeacff1eda3afdca55",
        "CC-BY-SA-3.0",
        "Wiktionary's pronunciations, through WikiPron (Lee et al. 2020)",
    ),
    "aramorph": Release(
        "dictionaries/aramorph",
        "gitGNU/gnu_aramorph",
        "3c1c7a27bf89fce1db0a3fc3f0ffde7826a53cad",
        "GPL-2.0-only",
        "Buckwalter Arabic Morphological Analyzer 1.0 (Buckwalter 2002)",
    ),
    "tshet-uinh": Release(
        "dictionaries/tshet-uinh",
        "nk2028/tshet-uinh-data",
        "3417ae0f5e387612c07659e8f52afb923ae10b25",
        "CC0-1.0",
        "the Guangyun, through nk2028's tshet-uinh-data",
    ),
    "ipa-dict": Release(
        "dictionaries/ipa-dict",
        "open-dict-data/ipa-dict",
        "f66aa83d3d6d01eccdc4381c0d57ac2adccf44df",
        "CC-BY-3.0",
        "Cantonese readings of ipa-dict",
    ),
}

_STARDICT = "{name}-English Wiktionary dictionary"
# The files of each kind of dictionary. Mandarin's is in a dependency.
_FILES: dict[str, tuple[File, ...]] = {
    "wiktionary": (("wiktionary", f"{_STARDICT} stardict.tar.gz"),),
    "wiktionary-2022-09": tuple(
        ("wiktionary-2022-09", f"{_STARDICT} stardict/{_STARDICT}.{end}")
        for end in ("idx", "dict.dz")
    ),
    "wiktionary-cldf": (("wiktionary-cldf", "raw1/{lower}.csv"),),
    "aramorph": (("aramorph", "src/java/gpl/pierrick/brihaye/aramorph/dictionaries/dictStems"),),
    "mandarin": (),
    "cantonese": (("ipa-dict", "data/yue.txt"),),
    "middle-chinese": (("tshet-uinh", "韻書/廣韻.csv"),),
}
CHINESE = ("mandarin", "cantonese", "middle-chinese")  # CC-CEDICT's words, read in three ways
_UNSPELT = ("he", "zh")  # wordfreq's languages whose letters alone do not tell a word's sounds


@dataclass(frozen=True)
class Donor:
    name: str
    glottocode: str  # for a proto-language, its family's
    iso: str
    latitude: float | None
    longitude: float | None
    since: int  # a rough year, negative for BCE
    until: int | None  # None for a living language
    ancestor_of: str  # the Glottocode of the node whose members descend from this stage
    reach: str  # how far from home it lends: "world", "wide" or "local"
    covers: tuple[str, ...]  # other names that mean it, alone or among others
    main_of: tuple[str, ...]  # those of its names that mean it before any other
    # Keys of `_FILES`, the most trusted first. `wiktionary:Malay` is another language's, and only
    # adds senses to the words that the two share.
    dictionaries: tuple[str, ...]
    script: str  # of its dictionary's headwords; any but Latin is read through a romanisation
    reading: str  # the table in readings/ that reads its spelling or romanisation
    script_table: str  # the table in sounds/ that reads its script, for words with no romanisation
    sounds_from: str  # "rules", or else what is asked before them: "wikipron", "voice" or "script"
    voice: str  # of espeak-ng
    wikipron: str  # the name of its file
    romaniser: str  # "kana" where the dictionary has no romanisation and pykakasi gives one
    pysem: str  # the code of its Concepticon glosses
    wordfreq: str  # the code of its word frequencies
    lineage: tuple[str, ...]  # Glottocodes, from the top family down to its own

    @property
    def reconstructed(self) -> bool:
        return self.name.startswith("Proto-")

    @property
    def wikipron_file(self) -> File | None:
        return ("wikipron", f"data/scrape/tsv/{self.wikipron}.tsv") if self.wikipron else None

    def files_of(self, dictionary: str) -> list[File]:
        kind, _, name = dictionary.partition(":")
        name = name or self.name
        return [
            (source, path.format(name=name, lower=name.lower())) for source, path in _FILES[kind]
        ]

    @property
    def files(self) -> tuple[File, ...]:
        """All that its full lexicon is made from, dependencies aside."""
        found = [file for kind in self.dictionaries for file in self.files_of(kind)]
        if self.sounds_from == "wikipron" and self.wikipron_file:
            found.append(self.wikipron_file)
        return tuple(found)

    @property
    def built_in(self) -> bool:
        """Whether dependencies alone give it a lexicon."""
        if not self.files:
            return True
        has_reader = self.voice or self.script_table or self.romaniser
        readable = has_reader or self.wordfreq not in _UNSPELT
        return bool((self.pysem or self.wordfreq) and readable)

    def credits(self, *, dictionaries: bool) -> list[str]:
        """The sources of its lexicon, with their licences."""
        releases = (RELEASES[release] for release, _ in self.files if dictionaries)
        found = [f"{release.credit}, {release.licence}" for release in releases]
        if set(self.dictionaries) & set(CHINESE):
            found.append("CC-CEDICT (MDBG), CC-BY-SA-4.0")
        if self.wordfreq:
            found.append("wordfreq (Speer 2022), CC-BY-SA-4.0")
        if self.voice and (self.sounds_from in ("voice", "wikipron") or not dictionaries):
            found.append("eSpeak NG, GPL-3.0-or-later")
        if self.romaniser:
            found.append("pykakasi, GPL-3.0-or-later")
        found.append("Concepticon (List et al.), through pysem, CC-BY-4.0")
        return list(dict.fromkeys(found))


def _donor(cells: dict[str, str]) -> Donor:
    row: dict = {key.replace(" ", "_"): cell for key, cell in cells.items()}
    for key, kind in (("latitude", float), ("longitude", float), ("since", int), ("until", int)):
        row[key] = kind(row[key]) if row[key] else None
    for key in ("covers", "main_of"):
        row[key] = tuple(filter(None, row[key].split("; ")))
    for key in ("dictionaries", "lineage"):
        row[key] = tuple(row[key].split())
    return Donor(**row)


@cache
def all_donors() -> tuple[Donor, ...]:
    """In the order of their names."""
    text = files("sabor.lexicons").joinpath("donors.tsv").read_text("utf-8")
    header, *rows = (line.split("\t") for line in text.splitlines())
    return tuple(_donor(dict(zip(header, row, strict=True))) for row in rows)


@cache
def _by_name() -> dict[str, list[Donor]]:
    """Under each folded name its donors: the main variety, the living, then the latest."""
    found: dict[str, list[Donor]] = {}
    for donor in all_donors():
        for name in dict.fromkeys(map(fold, (donor.name, *donor.covers))):
            found.setdefault(name, []).append(donor)
    for name, donors in found.items():
        donors.sort(
            key=lambda donor: (
                name not in map(fold, donor.main_of),
                name != fold(donor.name),
                donor.until is not None,
                -(donor.until or 0),
            )
        )
    return found


def _by_code(code: str) -> list[Donor]:
    """A code means the first of the donors that share it, as that donor's name would."""
    donors = [donor for donor in all_donors() if code and code in (donor.glottocode, donor.iso)]
    first = min(donors, key=lambda donor: donor.reach == "local" and not donor.pysem, default=None)
    return _by_name()[fold(first.name)] if first else []


def named(name: str) -> list[Donor]:
    """The donors that a name, cover name or code means, the main variety first."""
    text = name.strip()
    found = _by_name().get(fold(text)) or _by_code(text)
    if not found and (language := lookup(text)):
        found = (
            _by_name().get(fold(language.name))
            or _by_code(language.glottocode)
            or _by_code(language.iso)
        )
    return list(found or ())
