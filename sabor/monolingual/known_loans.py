"""What the loans whose source is known say about a word that may be the source of another."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

from anyascii import anyascii
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from sabor.monolingual.alignment import Pair

PREFIX = 2  # letters of a loan that may agree with its source's last letter
DOUBT = 10  # pairs with the usual last letters, added to those of each prefix
SHORTEST_STEM, LONGEST_ENDING = 4, 2  # letters


def _stems(word: str) -> list[str]:
    """The word without accents, and that without each possible ending."""
    plain = anyascii(word)
    shortest = max(len(plain) - LONGEST_ENDING, SHORTEST_STEM)
    return [plain, *(plain[:length] for length in range(shortest, len(plain)))]


class KnownLoans:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        known = sorted({("".join(loan), "".join(source)) for loan, source in pairs})
        self._loans, self.sources = [loan for loan, _ in known], [source for _, source in known]
        self._by_source: dict[str, list[str]] = defaultdict(list)
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for loan, source in known:
            self._by_source[source].append(loan)
            for stem in _stems(source):
                self._by_stem[stem].append(loan)
        self._prefixes = Counter(loan[:PREFIX] for loan in self._loans)
        self._lasts = Counter(source[-1:] for source in self.sources)
        self._edges = Counter((loan[:PREFIX], source[-1:]) for loan, source in known)

    def sources_of_similar(self, loan: str, limit: int) -> list[str]:
        similar = extract(loan, self._loans, scorer=Levenshtein.normalized_similarity, limit=limit)
        return [self.sources[at] for *_, at in similar]

    def loans_from(self, word: str) -> Sequence[str]:
        return self._by_source.get(word, ())

    def loans_from_stem(self, word: str) -> Sequence[str]:
        """Those from any form of the word: for *padres*, the loans from *padre* too."""
        return [loan for stem in _stems(word) for loan in self._by_stem.get(stem, ())]

    def agreement(self, loan: str, word: str) -> float:
        """How much likelier the word's last letter is, given how the loan begins; as a log."""
        prefix, last = loan[:PREFIX], word[-1:]
        usual = (self._lasts[last] + 1) / (len(self._loans) + 1)
        return log((self._edges[prefix, last] / usual + DOUBT) / (self._prefixes[prefix] + DOUBT))
