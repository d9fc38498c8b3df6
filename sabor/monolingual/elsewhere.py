"""What the labels of the list's other languages say about a word's meaning and its sounds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sabor.learn.codes import joint, numbered
from sabor.monolingual.combine import Clues, shipped
from sabor.monolingual.folds import Folds
from sabor.monolingual.grams import Text
from sabor.sounds.classes import sound_class

# SCA classes that borrowing often exchanges, after Dolgopolsky (1964). Laryngeals come and go, so
# they are dropped, with the vowels, tones, boundaries and unknown sounds.
_CONSONANTS = str.maketrans("BGCDL", "PKKTR", "HAEIOUY123456_0")


@dataclass(frozen=True)
class _Pool:
    """The words of all the languages in one row."""

    language: np.ndarray
    loan: np.ndarray
    excess: np.ndarray  # the label less its language's loan rate; 0 if unlabelled
    variance: np.ndarray  # of a label in that language; 0 if unlabelled

    @classmethod
    def of(cls, languages: Sequence[Folds]) -> "_Pool":
        language = np.repeat(np.arange(len(languages)), [len(one.words) for one in languages])
        loan = np.concatenate([one.loan for one in languages])
        labelled = np.concatenate([one.labelled for one in languages])
        rate = (np.bincount(language, loan) / np.bincount(language, labelled))[language]
        return cls(language, loan, (loan - rate) * labelled, rate * (1 - rate) * labelled)

    def share(
        self,
        owners: np.ndarray,
        keys: np.ndarray,
        part: np.ndarray,
        whole: np.ndarray,
        doubt: float,
    ) -> np.ndarray:
        """For each word, the mean over its keys of `part` in `whole` in the other languages."""
        here = joint(keys, self.language[owners])
        above, below = (
            np.bincount(keys, values)[keys] - np.bincount(here, values)[here]
            for values in (part[owners], whole[owners])
        )
        size = len(self.language)
        sums = np.bincount(owners, above / (below + doubt), size)
        return sums / np.maximum(np.bincount(owners, minlength=size), 1)

    def lean(self, owners: np.ndarray, keys: np.ndarray, doubt: float) -> np.ndarray:
        """By how much loans abound elsewhere among words with the same keys, about in log-odds."""
        return self.share(owners, keys, self.excess, self.variance, doubt)


def _trigrams(text: Text) -> tuple[np.ndarray, np.ndarray]:
    """The word and the id of each trigram."""
    inner = np.arange(len(text.symbols)) - text.starts[text.owners] >= 2
    return text.owners[inner], text.gapped(1, 2)[inner, 0]


def _sound_clues(pool: _Pool, words: Sequence[str]) -> Clues:
    """The labels of words with the same sound classes, whatever they mean."""
    return {"word elsewhere": pool.lean(np.arange(len(words)), numbered(words), 0.5)}


def _meaning_clues(pool: _Pool, words: Sequence[str], concepts: Sequence[str]) -> Clues:
    """The labels of words for the same concept, and of those among them with like consonants."""
    numbers = numbered(concepts, "")
    given = numbers > 0
    meaning = pool.lean(np.flatnonzero(given), numbers[given], 1.0)
    if len(np.unique(pool.language[given])) < 2:
        meaning = np.array([shipped()["concepts"].get(concept, 0.0) for concept in concepts])
    owners, trigrams = _trigrams(Text.of(word.translate(_CONSONANTS) for word in words))
    owners, keys = owners[given[owners]], joint(trigrams, numbers[owners])[given[owners]]
    return {
        "meaning elsewhere": meaning,
        "twin elsewhere": pool.lean(owners, keys, 0.3),
        "loan elsewhere": pool.share(owners, keys, pool.loan, pool.loan, 1.0),
    }


def clues_from_elsewhere(languages: Sequence[Folds]) -> list[Clues]:
    """For each language, clues by word that none of its own labels has touched."""
    pool = _Pool.of(languages)
    words = ["".join(map(sound_class, word)) for one in languages for word in one.words]
    concepts = [concept for one in languages for concept in one.concepts]
    clues = _sound_clues(pool, words) | _meaning_clues(pool, words, concepts)
    ends = np.cumsum([len(one.words) for one in languages])
    return [
        {name: clue[end - len(one.words) : end] for name, clue in clues.items()}
        for one, end in zip(languages, ends, strict=True)
    ]
