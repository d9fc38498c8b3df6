"""Fit the tables of meanings that sabor ships: numbers only, from no labelled loan.

    pip install ".[neural]" simplemma
    python scripts/make_meanings.py CONCEPTICON

CONCEPTICON is a copy of concepticon-data v3.4.0. `neighbours.npz` gives each concept the concepts
that a loan may shift from. `senses-LANGUAGE.npz` gives frequent words, named by their place in
wordfreq's list, the concepts nearest to them under a multilingual sentence encoder.
"""

import argparse
import itertools
import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import simplemma
import torch
import wordfreq
from csvw.dsv import reader
from pysem.data import get_concepticon
from transformers import AutoModel, AutoTokenizer

from sabor.catalogs.meanings import words_for_concepts
from sabor.catalogs.neighbours import TABLE
from sabor.lexicons.senses import DATA

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGES = ["es", "pt", "fr", "it", "en", "de", "nl", "ru", "pl", "hu", "fi", "tr"]
SEARCHED, LEMMAS, INFLECTED = 200_000, 24_000, 12_000
SENSES, NEIGHBOURS = 4, 32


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
        for word, counts in words_for_concepts(code).items():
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
        shared = {
            frozenset(counts) for counts in words_for_concepts(code).values() if 1 < len(counts) < 9
        }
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
    np.savez_compressed(TABLE, ids=ids, **nearest(scores, ids, NEIGHBOURS))

    for code in LANGUAGES:
        places, lemma, words = frequent_words(code)
        spoken = encode(words)
        scores = nearness(unit(spoken - 0.5 * (centre + spoken.mean(0))), vectors)
        steps = np.diff(places, prepend=0).astype(np.uint16)
        senses = nearest(scores, ids, SENSES)
        np.savez_compressed(DATA / f"senses-{code}.npz", steps=steps, lemma=lemma, **senses)
        print(code, len(words), "words", flush=True)


if __name__ == "__main__":
    main()
