"""Fit the tables of meanings in sabor/donors/data: numbers only, from no labelled loan.

    pip install ".[neural]" simplemma
    python scripts/make_meanings.py CONCEPTICON

CONCEPTICON is a copy of concepticon-data v3.4.0. `neighbours.npz` gives each concept the concepts
that a loan may shift from. `senses-LANGUAGE.npz` gives frequent words, named by their place in
wordfreq's list, the concepts nearest to them under a multilingual sentence encoder, and the
number of distant languages that have the word too.
"""

import argparse
import itertools
import json
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

import numpy as np
import simplemma
import torch
import wordfreq
from csvw.dsv import reader
from pysem.data import get_concepticon
from rapidfuzz import fuzz, process
from transformers import AutoModel, AutoTokenizer

from sabor.donors.glosses import glosses
from sabor.donors.letters import as_spelt
from sabor.donors.senses import DATA

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BRANCHES = {
    "Romance": ["es", "pt", "fr", "it"],
    "Germanic": ["en", "de", "nl"],
    "Slavic": ["ru", "pl"],
    "Uralic": ["hu", "fi"],
    "Turkic": ["tr"],
}
LANGUAGES = [code for codes in BRANCHES.values() for code in codes]
SEARCHED, LEMMAS, INFLECTED = 200_000, 24_000, 12_000
SENSES, NEIGHBOURS = 4, 32
SURE = 58  # the nearness, in percent, from which a guessed sense is trusted
SPELLINGS = [("ph", "f"), ("s?ch|sh|sz|cz|ʃ", "s"), ("c(?=[eiy])|t(?=ion)|t?z|ts", "s"), ("qu|[cq]", "k"), ("[yjıɨ]", "i"), ("w", "v"), ("ou", "u"), ("h", ""), (r"(.)\1", r"\1"), ("(?<=...)[aeiou]+$", "")]  # fmt: skip


class Encoder:
    def __init__(self):
        self.tokeniser = AutoTokenizer.from_pretrained(ENCODER)
        self.model = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16).eval()

    @torch.inference_mode()
    def __call__(self, texts):
        tokens = self.tokeniser(list(texts), truncation=True, max_length=32)["input_ids"]
        vectors = np.zeros((len(tokens), self.model.config.hidden_size), np.float32)
        order = sorted(range(len(tokens)), key=lambda i: len(tokens[i]))
        for _, group in itertools.groupby(order, key=lambda i: len(tokens[i])):
            rows = list(group)
            for start in range(0, len(rows), 256):
                batch = rows[start : start + 256]
                states = self.model(torch.tensor([tokens[i] for i in batch])).last_hidden_state
                vectors[batch] = states.float().mean(1).numpy()
        return unit(vectors)


def unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def table(path):
    return list(reader(path, delimiter="\t", dicts=True))


def concept_vectors(concepts, encode):
    """A concept is the mean of its name, its definition and its usual word in six languages."""
    row = {concept["ID"]: i for i, concept in enumerate(concepts)}
    total = 1.5 * encode(concept["GLOSS"].lower() for concept in concepts)
    total += encode(concept["DEFINITION"] for concept in concepts)
    for code in ("en", "es", "fr", "de", "ru", "pt"):
        usual = {}
        for word, counts in glosses(code).items():
            for concept, count in counts.items():
                usual[concept] = max(usual.get(concept, (0, "")), (count, word))
        known = [concept for concept in usual if concept in row]
        total[[row[c] for c in known]] += 0.6 * encode(usual[c][1] for c in known)
    return unit(total)


def nearness(queries, concepts):
    """Cosines, less the pull of concepts that lie near to everything."""
    cosines = queries @ concepts.T
    pull = np.partition(cosines, -30, axis=0)[-30:].mean(0)
    return cosines - 0.5 * (pull - pull.mean())


def attested_links(folder, concepts):
    """Evidence that two concepts share words: in glosses, semantic shifts and relations."""
    row = {concept["ID"]: i for i, concept in enumerate(concepts)}
    links = np.zeros((len(row), len(row)), np.float32)

    def link(ids, weight):
        rows = sorted({row[i] for i in ids if i in row})
        links[np.ix_(rows, rows)] += weight

    for code in get_concepticon():
        shared = {frozenset(counts) for counts in glosses(code).values() if 1 < len(counts) < 9}
        for ids in sorted(shared, key=sorted):
            link(ids, 1 / (len(ids) - 1))
    for relation in table(folder / "conceptrelations.tsv"):
        link([relation["SOURCE"], relation["TARGET"]], 1.5)
    shifts = {r["ID"]: r for r in table(folder / "conceptlists/Zalizniak-2020-2590.tsv")}
    for shift in shifts.values():
        for edge in json.loads(shift["LINKED_CONCEPTS"] or "[]"):
            ids = [shift["CONCEPTICON_ID"], shifts[edge["ID"]]["CONCEPTICON_ID"]]
            link(ids, 0.1 * min(int(edge["Weight"]), 10))
    communities = defaultdict(list)
    for concept in table(folder / "conceptlists/Rzymski-2020-1624.tsv"):
        communities[concept["COMMUNITY"]].append(concept["CONCEPTICON_ID"])
    for ids in communities.values():
        link(ids, 2 / len(ids))
    return links


def nearest(scores, ids, count):
    best = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    percent = np.take_along_axis(scores, best, axis=1) * 100
    return {"concepts": ids[best], "nearness": percent.clip(0, 255).round().astype(np.uint8)}


def frequent_words(code):
    """Places in wordfreq's list of dictionary words: many lemmas, and common inflected forms."""
    found = {True: [], False: []}
    words = wordfreq.top_n_list(code, SEARCHED)
    for place, word in enumerate(words):
        if len(word) > 1 and word.isalpha() and simplemma.is_known(word, lang=code):
            found[simplemma.lemmatize(word, lang=code).lower() == word].append(place)
    places = sorted(found[True][:LEMMAS] + found[False][:INFLECTED])
    # Every language's texts quote some English.
    english, own = wordfreq.get_frequency_dict("en"), wordfreq.get_frequency_dict(code)
    places = [i for i in places if english.get(words[i], 0) < 10 * own[words[i]]]
    return np.array(places), np.isin(places, found[True]), [words[place] for place in places]


def stem(word, code):
    """A spelling made plain enough to be compared across languages."""
    text = "".join(as_spelt(word, code)) if code == "ru" else word
    text = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    for old, new in SPELLINGS:
        text = re.sub(old, new, text)
    return text


def travels(tables):
    """For each word, in how many languages of other branches a word of like sense looks the same."""
    stems, by_concept = {}, {}
    for code, table in tables.items():
        places = np.cumsum(table["steps"], dtype=np.int64)
        frequent, named = wordfreq.top_n_list(code, SEARCHED), glosses(code)
        words = [frequent[place] for place in places]
        stems[code] = np.array([stem(word, code) for word in words], object)
        by_concept[code] = defaultdict(list)
        sure = np.where(table["nearness"] >= SURE, table["concepts"], 0)[:, :2].tolist()
        for row, (word, senses) in enumerate(zip(words, sure, strict=True)):
            for concept in set(map(int, named.get(word, ()))) or set(senses) - {0}:
                if len(stems[code][row]) >= 3:
                    by_concept[code][concept].append(row)
    found = {code: np.zeros((len(stems[code]), len(tables)), bool) for code in tables}
    for (i, one), (j, other) in itertools.combinations(enumerate(tables), 2):
        if not any(one in codes and other in codes for codes in BRANCHES.values()):
            for concept, rows in by_concept[one].items():
                if others := by_concept[other].get(concept):
                    alike = process.cdist(stems[one][rows], stems[other][others], scorer=fuzz.ratio)
                    found[one][rows, j] |= (alike >= 80).any(1)
                    found[other][others, i] |= (alike >= 80).any(0)
    return {code: seen.sum(1).astype(np.uint8) for code, seen in found.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("concepticon", type=Path)
    args = parser.parse_args()
    folder = args.concepticon / "concepticondata"
    concepts = [row for row in table(folder / "concepticon.tsv") if not row["REPLACEMENT_ID"]]
    ids = np.array([int(concept["ID"]) for concept in concepts], np.uint16)
    encode = Encoder()
    vectors = concept_vectors(concepts, encode)
    centre = vectors.mean(0)
    vectors = unit(vectors - centre)

    fields = np.array([concept["SEMANTICFIELD"] for concept in concepts])
    scores = nearness(vectors, vectors) + 0.08 * (fields[:, None] == fields)
    scores += 0.25 * np.log1p(attested_links(folder, concepts))
    np.fill_diagonal(scores, -1)
    DATA.mkdir(exist_ok=True)
    np.savez_compressed(DATA / "neighbours.npz", ids=ids, **nearest(scores, ids, NEIGHBOURS))

    tables = {}
    for code in LANGUAGES:
        places, lemma, words = frequent_words(code)
        spoken = encode(words)
        scores = nearness(unit(spoken - 0.5 * (centre + spoken.mean(0))), vectors)
        steps = np.diff(places, prepend=0).astype(np.uint16)
        tables[code] = {"steps": steps, "lemma": lemma, **nearest(scores, ids, SENSES)}
        print(code, len(words), "words", flush=True)
    for code, counts in travels(tables).items():
        np.savez_compressed(DATA / f"senses-{code}.npz", **tables[code], travels=counts)


if __name__ == "__main__":
    main()
