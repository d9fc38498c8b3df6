"""From the donors' opinions on a language to one prediction a word."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from sabor.detect.align import KEPT
from sabor.detect.contact import best_pairs, log_total
from sabor.detect.donor import ANY, SAME
from sabor.detect.evidence import unsquash
from sabor.detect.explain import aligned, cite
from sabor.detect.opinion import THRESHOLD, Judgement, Opinion
from sabor.donors.lexicon import Entry, Lexicon, alike, meaning
from sabor.prediction import Prediction, Source
from sabor.wordlist import Form

_CLOSE = 0.15  # a runner-up's chance, as a share of the winner's
_NEAR_MISS = 0.1
# Below these margins a source is not named, or is named with a doubt.
_CREDIBLE, _SURE = -3.0, 1.0


class _Sources:
    """One donor's best word for each word of a language, and its second best."""

    def __init__(self, opinion: Opinion, lexicon: Lexicon, glosses: Mapping[str, str]) -> None:
        self.opinion, self._lexicon, self._glosses = opinion, lexicon, glosses
        self._matches, self._donor = opinion.matches, opinion.contact.donor
        self._entries = self._donor.entry[self._matches.pairs.reading]
        self._steps = np.searchsorted(
            self._matches.alignments.word, np.arange(len(opinion.log_odds) + 1)
        )

    @cached_property
    def margin(self) -> list[float]:
        """By how many nats the match beats a foreign word whose source the lexicon lacks."""
        foreign = np.maximum(unsquash(self.opinion.evidence["foreign"]), 0)
        return (self._matches.total - foreign / 2).tolist()

    @cached_property
    def inherited(self) -> list[bool]:
        """Whether a word matches, and is likelier a cognate than a loan."""
        return ((self._matches.loan > THRESHOLD) & (self.opinion.kinship.loan < THRESHOLD)).tolist()

    @cached_property
    def _runners_up(self) -> np.ndarray:
        matches, word = self._matches, self._matches.pairs.word
        other = self._entries != self._entries[matches.best][word]
        score = np.where(other, matches.score, -np.inf)
        second = best_pairs(word, score)
        winner = log_total(word[~other], matches.score[~other], len(second))
        return np.where(score[second] - winner > np.log(_CLOSE), second, -1)

    def _source(self, pair: int, form: Form) -> Source:
        entry: Entry = self._lexicon.entries[self._entries[pair]]
        key = meaning(form)
        if entry.rows:
            row = next((row for row in entry.rows if meaning(row) == key), entry.rows[0])
            concept = form.concept if key in entry.glosses else row.concept
            return Source(self._lexicon.name, row.form, concept, row.id)
        usual = max(entry.glosses, key=lambda k: entry.glosses[k], default="")
        concept = form.concept if key in entry.glosses else self._glosses.get(usual, "")
        return Source(self._lexicon.name, entry.word, concept)

    def best(self, word: int, form: Form) -> Source:
        return self._source(self._matches.best[word], form)

    def second(self, word: int, form: Form) -> Source | None:
        pair = self._runners_up[word]
        return self._source(pair, form) if pair >= 0 else None

    def meaning(self, word: int, source: Source) -> str:
        """How the source's meaning stands to the word's."""
        tier = self._matches.pairs.tier[self._matches.best[word]]
        if tier == ANY:
            return "under another meaning" if source.concept else "by its sounds alone"
        return "of the same meaning" if tier == SAME else "of a like meaning"

    def alignment(self, word: int, form: Form) -> tuple[tuple[str, ...], tuple[str, ...]]:
        found, pair = self._matches.alignments, self._matches.best[word]
        steps = slice(self._steps[word], self._steps[word + 1])
        kept = found.step[steps] == KEPT
        entry = self._lexicon.entries[self._entries[pair]]
        sounds = self._donor.sounds(entry, self._matches.pairs.reading[pair])
        return aligned(
            form.sounds,
            next((row.sounds for row in entry.rows if alike(row.sounds, sounds)), sounds),
            zip(found.said[steps][kept].tolist(), found.heard[steps][kept].tolist(), strict=True),
            found.begin[word],
            found.end[word],
        )


class Verdicts:
    def __init__(
        self, judgement: Judgement, lexicons: Mapping[str, Lexicon], glosses: Mapping[str, str]
    ) -> None:
        self._chances = list(
            zip(judgement.lent.tolist(), judgement.elsewhere.tolist(), strict=True)
        )
        self._sources = [
            _Sources(o, lexicons[o.contact.donor.name], glosses) for o in judgement.opinions
        ]
        rival = judgement.rival
        self._unnamed = rival and _Sources(rival, lexicons[rival.contact.donor.name], glosses)
        self._outdone = judgement.outdone.tolist()
        self._ranks = np.argsort(-judgement.whose, axis=0, kind="stable").T.tolist()

    def on(self, word: int, form: Form) -> Prediction:
        lent, elsewhere = self._chances[word]
        chance = round(lent + elsewhere, 4)
        sources = self._sources[self._ranks[word][0]]
        if self._unnamed and self._outdone[word] and lent < THRESHOLD:
            better = self._unnamed.best(word, form)
            reason = f"Fits {cite(better)} better, but {better.language} was not named as a donor."
            return Prediction(
                form.id, chance >= THRESHOLD, chance, chance, alternative=better, reason=reason
            )
        if chance < THRESHOLD:
            return self._not_detected(word, form, chance, sources)
        if elsewhere > lent:
            reason = "Resembles the loans that the list labels, but no word of the donors fits."
            return Prediction(form.id, True, chance, chance, reason=reason)
        source = sources.best(word, form)
        if sources.margin[word] < _CREDIBLE:
            reason = f"Sounds like the loans from {source.language}, but no known word fits well."
            return Prediction(
                form.id, True, chance, chance, Source(source.language), source, reason=reason
            )
        reason = f"Matches {cite(source)}, {sources.meaning(word, source)}."
        if sources.margin[word] < _SURE:
            reason += " The match is loose, so the true source may be another word."
        alternative = self._close_donor(word, form) or sources.second(word, form)
        ours, theirs = sources.alignment(word, form)
        return Prediction(form.id, True, chance, chance, source, alternative, ours, theirs, reason)

    def _close_donor(self, word: int, form: Form) -> Source | None:
        """Another donor's word that fits about as well, whatever that donor lent otherwise."""
        first, *others = (self._sources[donor] for donor in self._ranks[word])
        bar = first.opinion.matches.total[word] + np.log(_CLOSE)
        close = (other for other in others if other.opinion.matches.total[word] > bar)
        return next((other.best(word, form) for other in close), None)

    def _not_detected(self, word: int, form: Form, chance: float, sources: _Sources) -> Prediction:
        inherited = sources.inherited[word]
        if not inherited and (chance < _NEAR_MISS or sources.margin[word] < _CREDIBLE):
            return Prediction(form.id, False, chance, chance, reason="No donor word fits.")
        source = sources.best(word, form)
        why = (
            "the languages are related, and both may have inherited it"
            if inherited
            else "the evidence is too weak"
        )
        reason = f"Resembles {cite(source)}, but {why}."
        return Prediction(form.id, False, chance, chance, alternative=source, reason=reason)
