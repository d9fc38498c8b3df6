"""A language for each word of untagged text."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, islice

import numpy as np

from sabor.errors import SaborError
from sabor.text.rank.posts import FOREIGN, NATIVE, OTHER, Post, word_key
from sabor.text.tag.lexicon import Lexicon, language_code, language_name, lexicon

# For each word, log10 of how much likelier it is foreign than native.
Evidence = Callable[[Sequence[str]], np.ndarray]

_SWITCH = 0.5  # the cost of changing language, in the units of the evidence
_SPELLING = 0.2  # units of evidence for one bit
_NATIVE_BIAS = 1.0  # a word must be ten times likelier foreign
_BATCH = 2000  # posts
_COMMONEST = 1000  # words that show a language's script
_IN_SCRIPT = 0.1  # a text with a smaller share of its words in that script is romanised
_SENTENCE_ENDS = frozenset('.!?¡¿:…"“«(-—।')


class Identifier:
    def __init__(self, evidence: Evidence, description: str, *, capitals_mark_names: bool = True):
        self.evidence = evidence
        self.description = description
        self.capitals_mark_names = capitals_mark_names
        self._known: dict[str, float] = {}

    def tag(self, stream: Iterable[Post]) -> Iterator[Post]:
        """The posts, with their languages filled in."""
        stream = iter(stream)
        while batch := list(islice(stream, _BATCH)):
            masks = [self._ordinary_words(post.words) for post in batch]
            keys = [
                list(map(word_key, compress(p.words, m))) for p, m in zip(batch, masks, strict=True)
            ]
            if new := sorted(set().union(*keys).difference(self._known)):
                self._known.update(zip(new, self.evidence(new).tolist(), strict=True))
            for post, mask, words in zip(batch, masks, keys, strict=True):
                path = iter(best_path([self._known[word] for word in words]))
                languages = "".join(next(path) if is_word else OTHER for is_word in mask)
                yield Post(post.words, languages, post.author)

    def _ordinary_words(self, tokens: Sequence[str]) -> list[bool]:
        """Which tokens are words of a language, not links, numbers, marks or names."""
        mask, first = [], True
        for token in tokens:
            is_word = token[0].isalpha() and not any(c.isdigit() or c in "./@_" for c in token)
            is_name = token.istitle() and len(token) > 1 and not first and self.capitals_mark_names
            mask.append(is_word and not is_name and token != "RT")
            first = token[0] in _SENTENCE_ENDS or (first and not mask[-1])
        return mask


def best_path(evidence: Sequence[float]) -> str:
    """The languages that fit the evidence best, with a cost for each change (Viterbi)."""
    leads, lead = [], 0.0  # of the best path that ends foreign over the best that ends native
    for value in evidence:
        lead = min(max(lead, -_SWITCH), _SWITCH) + value
        leads.append(lead)
    path, bar = [], 0.0
    for lead in reversed(leads):
        path.append(FOREIGN if lead > bar else NATIVE)
        bar = -_SWITCH if lead > bar else _SWITCH
    return "".join(reversed(path))


def by_frequencies(native: str, foreign: str) -> Identifier:
    """From wordfreq's lists for two languages, given by name or code."""
    own, other = (lexicon(language_code(name)) for name in (native, foreign))
    if own is other:
        raise SaborError(f"the native and the foreign language are both {language_name(own.code)}")
    checked = False

    def evidence(words: Sequence[str]) -> np.ndarray:
        nonlocal checked
        if not checked:
            _check_script(words, own)
            checked = True
        levels, bits = [], []
        for known in (other, own):
            keys = [known.key(word) for word in words]
            levels.append(np.array([known.level(key) for key in keys]))
            bits.append(np.array([letters.sum() for letters in known.surprisals(keys)]))
        # The spelling is needed: an established borrowing is common in both lists.
        return levels[0] - levels[1] + _SPELLING * (bits[1] - bits[0]) - _NATIVE_BIAS

    names = f"{language_name(own.code)} and {language_name(other.code)}"
    description = f"word frequencies and spelling of {names}"
    return Identifier(evidence, description, capitals_mark_names="de" not in (own.code, other.code))


def _check_script(words: Sequence[str], native: Lexicon) -> None:
    """Refuse romanised text, whose every word would pass for foreign."""

    def scripts(sample: Iterable[str]) -> Counter[str]:
        return Counter(unicodedata.name(word[0], "?").split()[0] for word in sample if word)

    usual = scripts(islice(native.frequencies, _COMMONEST)).most_common(1)[0][0]
    if scripts(map(native.key, words))[usual] < _IN_SCRIPT * len(words):
        name = language_name(native.code)
        raise SaborError(
            f"the word frequencies for {name} are in the {usual.title()} script, and these posts "
            "are not; give some tagged posts with --train"
        )


def by_example(sample: Iterable[Post]) -> Identifier:
    """From tagged posts: for any pair of languages, in any spelling."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    counts = Counter(
        (word_key(word), language == FOREIGN)
        for post in sample
        for word, language in zip(post.words, post.languages, strict=True)
        if language != OTHER and word.strip()
    )
    words, is_foreign = zip(*sorted(counts), strict=True)
    letters = CountVectorizer(analyzer="char_wb", ngram_range=(1, 5), dtype=np.float64)
    weights = np.sqrt([counts[pair] for pair in sorted(counts)])
    model = LogisticRegression(solver="liblinear", random_state=0)
    model.fit(letters.fit_transform(words), is_foreign, sample_weight=weights)

    def evidence(words: Sequence[str]) -> np.ndarray:
        return model.decision_function(letters.transform(words)) / np.log(10)

    return Identifier(evidence, f"the spelling of {counts.total():,} tagged words")
