"""From the judgement on a language to one prediction a word."""

from collections.abc import Mapping

import numpy as np

from sabor.detect.donor_index import ANY, SAME
from sabor.detect.explain import aligned, cite
from sabor.detect.judgement import Judgement
from sabor.detect.opinion import THRESHOLD
from sabor.detect.sources import CLOSE, Sources
from sabor.lexicons.lexicon import Lexicon, alike, meaning
from sabor.prediction import Prediction, Source
from sabor.wordlist import Form

_NEAR_MISS = 0.1
# Below these margins a source is not named, or is named with a doubt.
_CREDIBLE, _SURE = -3.0, 1.0


class _Sources:
    """One donor's sources as words of its lexicon."""

    def __init__(self, found: Sources, lexicon: Lexicon, glosses: Mapping[str, str]) -> None:
        self._found, self._lexicon, self._glosses = found, lexicon, glosses
        self.total, self.margin, self.inherited = found.total, found.margin, found.inherited

    def _source(self, place: int, form: Form) -> Source:
        entry, key = self._lexicon.entries[place], meaning(form)
        if entry.rows:
            row = next((row for row in entry.rows if meaning(row) == key), entry.rows[0])
            concept = form.concept if key in entry.glosses else row.concept
            return Source(self._lexicon.name, row.form, concept, row.id)
        usual = max(entry.glosses, key=lambda k: entry.glosses[k], default="")
        concept = form.concept if key in entry.glosses else self._glosses.get(usual, "")
        return Source(self._lexicon.name, entry.word, concept)

    def best(self, word: int, form: Form) -> Source:
        return self._source(self._found.entry[word], form)

    def second(self, word: int, form: Form) -> Source | None:
        place = self._found.second[word]
        return self._source(place, form) if place >= 0 else None

    def meaning(self, word: int, source: Source) -> str:
        """How the source's meaning stands to the word's."""
        tier = self._found.tier[word]
        if tier == ANY:
            return "under another meaning" if source.concept else "by its sounds alone"
        return "of the same meaning" if tier == SAME else "of a like meaning"

    def alignment(self, word: int, form: Form) -> tuple[tuple[str, ...], tuple[str, ...]]:
        found = self._found
        entry = self._lexicon.entries[found.entry[word]]
        sounds = entry.spelt if found.spelt[word] else entry.spoken
        return aligned(
            form.sounds,
            next((row.sounds for row in entry.rows if alike(row.sounds, sounds)), sounds),
            found.kept(word),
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
            _Sources(each, lexicons[each.donor], glosses) for each in judgement.sources
        ]
        rival = judgement.rival
        self._unnamed = rival and _Sources(rival, lexicons[rival.donor], glosses)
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
        bar = first.total[word] + np.log(CLOSE)
        close = (other for other in others if other.total[word] > bar)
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
