"""From the posterior over origins to what is said of each word, and why."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import expit

from sabor.detect.citations import Citations, cite
from sabor.detect.explain import aligned
from sabor.detect.lects import RELATED
from sabor.detect.origin import Origins, Weighing
from sabor.detect.reasons import Reasons
from sabor.detect.record import recorded_loans
from sabor.detect.search import CLOSE
from sabor.detect.semantics import ANY
from sabor.detect.world import World
from sabor.prediction import Finding, Prediction, Source
from sabor.wordlist import Form

THRESHOLD = 0.5
_LIMIT = 7.0  # log-odds; no evidence of this kind makes a finding surer than one in a thousand
_NEAR_MISS = 0.1
# Nats by which a match beats a foreign word whose source is unknown. Below these, a source is
# not named, or is named with a doubt.
_CREDIBLE, _SURE = -1.5, 1.0
_OTHER_MEANING = 1.5
# Nats for a stage whose word is credible, among those of one language; twice that for a named one.
_CREDIBLE_STAGE = 6.0
_PLAIN = 4.0  # the score from which a match shows with no sound changes learnt
_WHOLE = 0.67  # share of a word that its source must cover, to be the source of all of it
_SHARED = 0.85  # the chance that two words are one, from which they are called shared
_UNDECIDED = 0.15  # the chance of a loan from which the direction of a shared word is left open

_Fields = dict[str, Any]  # of a `Prediction`


class Findings:
    """Arrays are by word, and hold a pair's number or -1."""

    def __init__(
        self,
        world: World,
        weighing: Weighing,
        origins: Origins,
        named: Sequence[Sequence[int]],
        citations: Citations,
    ) -> None:
        self._weighing, self._citations = weighing, citations
        self._sources, self._pairs = sources, pairs = weighing.sources, weighing.of_pairs
        self._reasons = Reasons(world, weighing)
        self.loan = expit(origins.log_odds.clip(-2 * _LIMIT, _LIMIT))
        self._share = np.append(origins.share, 0)
        # Among all the words of a dictionary, some fit any loan.
        doubt = np.maximum(pairs["foreign"], 0) / 2 + _OTHER_MEANING * (pairs["tier"] == ANY)
        self._margin = pairs["total"] - doubt

        # A language's stages all have its share, and the one with the best claim is cited.
        main = np.isin(sources.donor, [group[0] for group in named])
        credible = (self._margin > _CREDIBLE) * _CREDIBLE_STAGE * (1 + main)
        rank = origins.share + 1e-7 * (pairs["claim"] + credible)
        asked = pairs["named"] >= 0
        self.best = weighing.best_pairs(rank, asked)
        other_language = weighing.origin != np.append(weighing.origin, -1)[self.best][sources.word]
        self._rival = weighing.best_pairs(rank, other_language)

        stages = np.maximum(np.bincount(weighing.origin, asked), 1)[weighing.origin]
        theirs = np.bincount(sources.word, origins.share * asked / stages, weighing.size)
        self.probability = self.loan * theirs if named else self.loan
        self.detected = self.probability.round(4) >= THRESHOLD
        self.has_donor = self.detected & (bool(named) | (self._share[self.best] >= THRESHOLD))
        self.has_source = self.has_donor & np.append(self._margin >= _CREDIBLE, False)[self.best]
        # Two words cannot each come from the other, so the weaker claim gives way.
        lender = np.where(self.has_source, np.append(weighing.source_word, -1)[self.best], -1)
        mutual = (lender >= 0) & (lender[lender] == np.arange(len(lender)))
        weaker = mutual & (self._share[self.best] <= self._share[self.best[lender]])
        self.has_donor, self.has_source = self.has_donor & ~weaker, self.has_source & ~weaker
        # Loans that are not reported, since they seem to come from a donor that was not named.
        unasked = np.append(~asked, False)[self._rival] & ~self.detected
        unasked &= self.loan * self._share[self._rival] >= THRESHOLD
        self.unasked = np.where(unasked, self._rival, -1)
        # Where each source stands in the etymologies.
        self._recorded = recorded_loans(world, self.source_entries().clip(0), weighing.meanings)

    @cached_property
    def _abroad(self) -> np.ndarray:
        """By word, its best pair with an unrelated language that clearly has the whole of it."""
        pairs = self._pairs
        stranger = (pairs["relation"] != RELATED) & (pairs["borrowed share"] > _SHARED)
        real = (expit(pairs["posterior"]) > _SHARED) & (pairs["screen"] > _PLAIN)
        return self._weighing.best_pairs(
            pairs["total"], stranger & real & (pairs["coverage"] > _WHOLE)
        )

    @cached_property
    def undecided(self) -> np.ndarray:
        """Words that a stranger has too, while nothing shows that they are at home here."""
        words, partner = self._weighing.of_words, np.append(self._weighing.source_word, -1)
        partner = partner[self._abroad]
        lent = (partner >= 0) & (self.loan[partner] >= THRESHOLD)
        lent |= np.append(self._pairs["from here"], 0)[self._abroad] >= THRESHOLD
        at_home = lent | self._weighing.record.inherited
        at_home |= (words["relatives found"] >= 2) & (self.loan < _UNDECIDED)
        return (self._abroad >= 0) & (self.loan < THRESHOLD) & ~at_home

    @cached_property
    def _borrowed_part(self) -> np.ndarray:
        """By word, another word of its language that is a marked part of it and a loan."""
        found = np.full(self._weighing.size, -1)
        for parts in self._weighing.context.parts:
            found = np.where(parts.marked & self.has_source[parts.word], parts.word, found)
        return found

    def source_entries(self) -> np.ndarray:
        return np.where(self.has_source, np.append(self._sources.entry, -1)[self.best], -1)

    def sure_sources(self, least: float) -> list[tuple[int, int]]:
        """Each word with its pair, where the chance of just that donor is `least` or more."""
        chance = self.loan[self._sources.word] * self._share[:-1]
        best = self._weighing.best_pairs(
            self._pairs["claim"], (chance >= least) & (self._margin > _SURE)
        )
        return [(word, pair) for word, pair in enumerate(best.tolist()) if pair >= 0]

    def of(self, word: int, form: Form) -> Prediction:
        chance, detected = round(float(self.probability[word]), 4), bool(self.detected[word])
        said = self._loan(word, form) if detected else self._no_loan(word, form)
        if recorded := self._reasons.on_record(word):
            said["reason"] = f"{recorded} {said['reason']}"
        return Prediction(form.id, detected, chance, chance, **said)

    def _source(self, pair: int, form: Form) -> Source:
        return self._citations.source(int(self._sources.entry[pair]), form)

    def _credible(self, pair: int) -> bool:
        return pair >= 0 and self._margin[pair] >= _CREDIBLE

    def _aligned(self, pair: int, form: Form) -> _Fields:
        sources = self._sources
        theirs = self._citations.sounds(int(sources.entry[pair]), sources.spelt[pair])
        ours, theirs = aligned(
            form.sounds, theirs, sources.said[pair].tolist(), *sources.stem[pair].tolist()
        )
        return {"form_aligned": ours, "source_aligned": theirs}

    def _source_unknown(self, word: int, form: Form) -> _Fields:
        pair = self.best[word]
        donor = self._citations.donor(self._sources.donor[pair]) if self.has_donor[word] else ""
        near = self._source(pair, form) if self._credible(pair) else None
        reason = self._reasons.source_unknown(word, pair, donor, near)
        said: _Fields = {"finding": Finding.SOURCE_UNKNOWN, "alternative": near, "reason": reason}
        if donor:
            return said | {"source": Source(donor)}
        return said | self._aligned(pair, form) if near else said

    def _runner_up(self, word: int, form: Form) -> Source | None:
        """Another donor's word if it comes close, or else another word of the same donor."""
        pair, rival, pairs = self.best[word], self._rival[word], self._pairs
        if self._credible(rival):
            fits = pairs["total"][rival] > pairs["total"][pair] + np.log(CLOSE)
            is_likely = self._share[rival] > CLOSE * self._share[pair]
            if is_likely or (fits and pairs["close look"][rival]):
                return self._source(rival, form)
        second = int(self._sources.second[pair])
        return self._citations.source(second, form) if second >= 0 else None

    def _earlier(self, pair: int, form: Form) -> Source | None:
        """What is on record of the source, or else a like word in one of the donor's lenders."""
        like, number = int(self._sources.earlier[pair]), self._recorded[self._sources.word[pair]]
        recorded = self._citations.recorded(number, form) if number >= 0 else None
        return recorded or (self._citations.source(like, form) if like >= 0 else None)

    def _loan(self, word: int, form: Form) -> _Fields:
        if not self.has_source[word]:
            return self._source_unknown(word, form)
        pair, pairs = self.best[word], self._pairs
        source, alternative = self._source(pair, form), self._runner_up(word, form)
        in_part = pairs["coverage"][pair] < _WHOLE and (
            pairs["prefix marked"][pair] or pairs["suffix marked"][pair]
        )
        return {
            "finding": Finding.CONTAINS_LOAN if in_part else Finding.LOAN,
            "source": source,
            "alternative": None if alternative == source else alternative,
            "earlier": self._earlier(pair, form),
            "reason": self._reasons.loan(pair, source, loose=self._margin[pair] < _SURE),
            **self._aligned(pair, form),
        }

    def _beside(self, pair: int, form: Form, finding: Finding, reason: str) -> _Fields:
        """With a word that is not given as the source."""
        said = {"finding": finding, "alternative": self._source(pair, form), "reason": reason}
        return said | self._aligned(pair, form)

    def _not_from_a_named_donor(self, word: int, form: Form) -> _Fields:
        pair, other = self.best[word], self.unasked[word]
        if self._credible(other):
            source = self._source(other, form)
            reason = f"Fits {cite(source)}, but {source.language} was not named as a donor."
            return self._beside(other, form, Finding.LOAN, reason)
        reason = "Looks like a loan, but not clearly from a named donor."
        if self._credible(pair):
            reason += f" The nearest is {cite(self._source(pair, form))}."
            return self._beside(pair, form, Finding.SOURCE_UNKNOWN, reason)
        return {"finding": Finding.SOURCE_UNKNOWN, "reason": reason}

    def _no_loan(self, word: int, form: Form) -> _Fields:
        if self.loan[word] >= THRESHOLD:
            return self._not_from_a_named_donor(word, form)
        if (part := self._borrowed_part[word]) >= 0:
            source = self._source(self.best[part], form)
            reason = f"Formed in the language, but one of its parts is a loan from {cite(source)}."
            return {"finding": Finding.CONTAINS_LOAN, "alternative": source, "reason": reason}
        reasons, pair, abroad = self._reasons, self.best[word], self._abroad[word]
        if self.undecided[word]:
            reason = reasons.undecided(abroad, cite(self._source(abroad, form)))
            return self._beside(abroad, form, Finding.DIRECTION_UNKNOWN, reason)
        inherited = reasons.inherited(word, self.loan[word])
        finding = Finding.INHERITED if inherited else Finding.NO_SIGN
        if abroad >= 0:
            reason = reasons.lent(abroad, cite(self._source(abroad, form)))
            return self._beside(abroad, form, finding, reason)
        near_miss = min(self.probability[word], self._weighing.guess[word]) >= _NEAR_MISS
        if near_miss and self._credible(pair):
            source = self._source(pair, form)
            reason = f"Resembles {cite(source)}, but the evidence for a loan is too weak."
            return self._beside(pair, form, finding, f"{reason} {inherited}".strip())
        return {"finding": finding, "reason": inherited or "No donor's word fits."}
