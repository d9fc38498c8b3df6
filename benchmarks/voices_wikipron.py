"""How near each voice and each table of spelling rules comes to Wiktionary's pronunciations.

    python benchmarks/voices_wikipron.py [--dev] [--errors] [FILE_PREFIX ...]

Each of WikiPron's files (Lee et al. 2020) gives a sample of words, read as a list of that language.
A figure is the share of phones that are right: one minus the edit distance over the longer length,
to the nearest of a word's pronunciations, without length and tone. A word that is not read counts
as 0. The baseline turns each letter into ASCII and reads that as IPA.

The words are parted in two by a hash. Rules are mended on the half that --dev shows; figures are
reported on the other.
"""

import argparse
import zlib
from collections import defaultdict
from statistics import mean

from anyascii import anyascii
from rapidfuzz.distance import Levenshtein

from sabor._util.downloads import fetch
from sabor.catalogs.languages import lookup
from sabor.io.transcription import setting_of
from sabor.lexicons.donors import RELEASES, all_donors
from sabor.lexicons.fetching import checksum
from sabor.sounds import spelling
from sabor.sounds.features import split_phones
from sabor.sounds.scripts import script_of
from sabor.sounds.segments import clean, segment_ipa

SAMPLE = 150
# WikiPron's codes for what Glottolog counts as several languages.
CODES = {"mon": "khk", "pus": "pbu", "yid": "ydd", "zha": "zyb", "bua": "bxr", "nno": "nor"}


def sample(path, dev):
    """Some words with their pronunciations. Single letters and names are often spelt out."""
    said = defaultdict(list)
    for line in path.read_text("utf-8").splitlines():
        word, _, sounds = line.partition("\t")
        if len(word) > 1 and word == word.lower() and zlib.crc32(word.encode()) % 2 == dev:
            said[word].append(sounds)
    chosen = sorted(said, key=lambda word: zlib.crc32(word.encode()))[:SAMPLE]
    return {word: said[word] for word in chosen}


def phones(tokens):
    return split_phones(clean(tokens))[0]


def right(tokens, variants):
    theirs = (phones(segment_ipa(variant.replace(" ", ""))) for variant in variants)
    return max(Levenshtein.normalized_similarity(phones(tokens), one) for one in theirs)


def measure(path, dev, errors):
    said = sample(path, dev)
    words, code = list(said), path.name[:3]
    if len(words) < SAMPLE / 5:
        return None
    donors = (lookup(donor.glottocode) for donor in all_donors() if donor.iso == code)
    language = lookup(CODES.get(code, code), obscure=True) or next(donors, None)
    setting = setting_of(language)

    def score(read):
        return mean(right(tokens, said[word]) for word, tokens in zip(words, read, strict=True))

    how, ours = spelling.transcribe(words, words, setting)
    script, speaker = script_of("".join(words)), setting.with_voice()
    spoken = spelling.by_voice(words, script, speaker) if speaker else {}
    table = spelling.table_for(script, setting, words)[0]
    figures = (
        score(segment_ipa(anyascii(word)) for word in words),
        score(spoken.get(word, ()) for word in words) if spoken else None,
        score(spelling.by_table(words, script, table, words).values()) if table else None,
        score(ours),
    )
    shown = "".join(f"{figure:7.2f}" if figure is not None else " " * 7 for figure in figures)
    print(f"{path.stem:24}{shown}  {how.removeprefix('spelling, by ').partition(' (')[0]}")
    if errors:
        worst = sorted(zip(words, ours, strict=True), key=lambda w: right(w[1], said[w[0]]))
        for word, tokens in worst[: SAMPLE // 2 : SAMPLE // 15]:
            print(f"    {word}  {''.join(tokens)}  {said[word][0].replace(' ', '')}")
    kind = "voice" if " rules of " in how else "table"
    group = "Latin" if script == "Latin" else "other scripts"
    return f"{group}, by {kind}", figures[0], figures[-1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""])
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--errors", action="store_true", help="show some words that were misread")
    args = parser.parse_args()
    pinned = [d.wikipron_file for d in all_donors() if d.wikipron_file in d.files]
    folder = fetch(RELEASES["wikipron"], {file[1]: checksum(file) for file in pinned})
    folder /= "data/scrape/tsv"
    print(f"{'':24}  ASCII  voice  table  sabor")
    groups = defaultdict(list)
    for file in sorted(folder.glob("*.tsv")):
        if file.name.startswith(tuple(args.prefixes)) and (
            result := measure(file, args.dev, args.errors)
        ):
            groups[result[0]].append(result[1:])
    for group, rows in sorted(groups.items()):
        plain, ours = map(mean, zip(*rows, strict=True))
        print(f"{group:24}{plain:7.2f}{'':14}{ours:7.2f}  mean of {len(rows)} files")
