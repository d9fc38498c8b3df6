"""What the other words' origins tell of a word. Its own, and that of any equal form, stay out."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import expit

from sabor.catalogs.neighbours import neighbours
from sabor.detect.evidence import Evidence
from sabor.detect.features import rival
from sabor.detect.spread import NONE, Features
from sabor.detect.structure import Parts, edges, parts
from sabor.learn.codes import joint, numbered
from sabor.sounds.encoding import spans, starts_of

_ORDINARY, _USUAL = 25, -1.6  # so many words, of concepts with these log-odds
_SHIFTS = np.linspace(-5, 4, 19)  # the levels that a language may have
# Words of no surprise that a mean starts from: over words of like shape, and of near concepts.
_LIKE_SHAPES, _NEAR_CONCEPTS = 4, 1.5


def _mean(
    group: np.ndarray, values: np.ndarray, weights: np.ndarray, size: int, doubt: float
) -> np.ndarray:
    return np.bincount(group, values * weights, size) / (np.bincount(group, weights, size) + doubt)


def mean_of_others(
    group: np.ndarray, own: np.ndarray, values: np.ndarray, weights: np.ndarray, doubt: float
) -> np.ndarray:
    """By item, over the items of its group that do not share its `own`. `doubt` pulls it to 0."""
    own = joint(group, own)
    total, count = (
        np.bincount(group, each)[group] - np.bincount(own, each)[own]
        for each in (values * weights, weights)
    )
    return total / (count + doubt)


def level_of(odds: np.ndarray, loans: np.ndarray, weights: np.ndarray) -> float:
    """The shift of the concepts' log-odds at which they foretell so many loans."""
    # Some words of an ordinary language keep a tiny, hand-picked list from the extremes.
    foretold = expit(odds + _SHIFTS[:, None]) @ weights + _ORDINARY * expit(_USUAL + _SHIFTS)
    return float(np.interp(loans @ weights + _ORDINARY * expit(_USUAL - 0.5), foretold, _SHIFTS))


class Context:
    """The languages of one list, end to end, as `World.listed` has their words."""

    def __init__(self, evidence: Sequence[Evidence]) -> None:
        self._words, self._links = [e.words for e in evidence], [e.links for e in evidence]
        self.starts = starts_of([len(each.words) for each in evidence])
        self.language = np.repeat(np.arange(len(evidence)), np.diff(self.starts))
        self.share = np.concatenate([each.words.share for each in evidence])
        self.shape = self._numbered([each.words.shape for each in evidence])
        self.fold = np.concatenate([each.words.fold for each in evidence])
        self._odds = np.concatenate([each.of_words["concept"] for each in evidence])
        meanings = [meaning for each in evidence for meaning in each.words.meanings]
        self._meanings = list(dict.fromkeys(["", *meanings]))
        self.meaning = numbered(meanings, "")
        self._phonotactics = [each.phonotactics for each in evidence]
        groups = [edges(each.words) for each in evidence]
        self._edges = {name: self._numbered([g[name] for g in groups]) for name in groups[0]}

    def _numbered(self, by_language: Sequence[np.ndarray]) -> np.ndarray:
        return joint(self.language, np.concatenate(by_language))

    @cached_property
    def links(self) -> sparse.csr_array:
        """[word, word of another language]: the chance that the two are one word."""
        word, other, chance = map(np.concatenate, zip(*self._links, strict=True))
        word += np.repeat(self.starts[:-1], [len(each.word) for each in self._links])
        links = sparse.csr_array((chance, (word, other)), (len(self.language),) * 2)
        return (links + links.T) / 2

    def rival(self, values: np.ndarray, nothing: float) -> np.ndarray:
        """By word, the highest value among its synonyms."""
        concept = joint(self.language, self.meaning)
        return np.where(self.meaning > 0, rival(concept, values, nothing), nothing)

    def split(self, values: np.ndarray) -> list[np.ndarray]:
        return np.split(values, self.starts[1:-1])

    def features(self, loans: np.ndarray) -> Features:
        """`loans` has each word's chance of being one, or its label."""
        by_language = list(zip(*map(self.split, (self._odds, loans, self.share)), strict=True))
        level = np.array([level_of(*each) for each in by_language])[self.language]
        surprise = loans - expit(self._odds + level)
        glossed, concept = self.meaning > 0, joint(self.language, self.meaning)
        word = np.arange(len(loans))
        features = {
            "language's level": level,
            "foretold": self._odds + level,
            "synonym": self.rival(loans, NONE),
            "equal form": np.where(
                self.share < 1, mean_of_others(self.shape, word, loans, 1 + 0 * loans, 1e-6), NONE
            ),
            "concept elsewhere": mean_of_others(self.meaning, self.language, surprise, glossed, 2),
            "neighbouring concepts": self._nearby(concept, surprise),
            **{
                f"loans with its {name}": mean_of_others(
                    group, self.shape, surprise, self.share, _LIKE_SHAPES
                )
                for name, group in self._edges.items()
            },
        }
        return features | self._sounds(loans) | self._of_parts(loans)

    @cached_property
    def _neighbours(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Pairs of a word and a word of a neighbouring concept in its language, with a weight."""
        place = {meaning: i for i, meaning in enumerate(self._meanings)}
        rows = [
            [(place[c], n) for c, n in neighbours().get(meaning, {}).items() if c in place]
            for meaning in self._meanings
        ]
        other, nearness = np.array([pair for row in rows for pair in row]).reshape(-1, 2).T
        word, item = spans(starts_of(list(map(len, rows))), self.meaning)
        keys = self.language * len(rows) + self.meaning
        order, wanted = (
            np.argsort(keys, kind="stable"),
            self.language[word] * len(rows) + other[item].astype(int),
        )
        found = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
        kept = (keys[found] == wanted) & (self.shape[found] != self.shape[word])
        return word[kept], found[kept], np.exp(2 * (nearness[item][kept] - 1))

    def _nearby(self, concept: np.ndarray, surprise: np.ndarray) -> np.ndarray:
        word, other, weight = self._neighbours
        by_concept = _mean(concept, surprise, 1 + 0 * surprise, 0, 0)[concept]
        return _mean(word, by_concept[other], weight, len(surprise), _NEAR_CONCEPTS)

    def _sounds(self, loans: np.ndarray) -> Features:
        each = list(zip(self._phonotactics, self.split(loans), strict=True))
        features: Features = {}
        for name, detailed in (("sounds foreign", False), ("looks foreign", True)):
            found = np.concatenate(
                [model.foreignness(own, detailed=detailed) for model, own in each]
            )
            centred = found - _mean(self.language, found, self.share, 0, 0)[self.language]
            spread = np.sqrt(_mean(self.language, centred**2, self.share, 0, 0))[self.language]
            features |= {name: found, f"{name} among its words": centred / (spread + 0.5)}
        return features

    @cached_property
    def parts(self) -> list[Parts]:
        """The words that each begins and ends with."""
        sides = zip(*map(parts, self._words), strict=True)
        joined = [Parts(*map(np.concatenate, zip(*side, strict=True))) for side in sides]
        first = self.starts[self.language]
        return [
            side._replace(word=np.where(side.word >= 0, side.word + first, -1)) for side in joined
        ]

    def _of_parts(self, loans: np.ndarray) -> Features:
        head, tail = (np.where(side.word >= 0, loans[side.word], np.nan) for side in self.parts)
        return {"part borrowed": np.nan_to_num(np.fmax(head, tail), nan=NONE)}
