"""Alignments and sound substitutions, in the terms of the user's own transcription."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sabor._util.wording import counted
from sabor.prediction import Analysis, Prediction, Substitution
from sabor.sounds.features import split_phones
from sabor.wordlist import Form, Segments

GAP = "-"
_EXAMPLES = 3
_DONORS_SHOWN = 6
_REGULAR = 5  # loans that must share a substitution before a reason calls it usual

Column = tuple[str, str]


def aligned(
    word: Segments, source: Segments, said: Iterable[int], begin: int, end: int
) -> tuple[Segments, Segments]:
    """Turn an alignment of phones into one of segments.

    `said` has, for each phone of the source, the word's phone that renders it or -1. The stem is
    `begin:end`.
    """
    ours, theirs = split_phones(word)[1], split_phones(source)[1]
    start = ours[begin] if 0 < begin < len(ours) else 0
    stop = max(ours[end], ours[end - 1] + 1) if 0 < end < len(ours) else len(word)
    columns = _affix(word[:start])
    i, j = start, 0

    def pass_over(until: int, until_source: int) -> list[Column]:
        return [(s, GAP) for s in word[i:until]] + [(GAP, s) for s in source[j:until_source]]

    for place, heard in zip(said, theirs, strict=False):
        if place >= 0 and (ours[place] >= i and heard >= j):
            columns += [*pass_over(ours[place], heard), (word[ours[place]], source[heard])]
            i, j = ours[place] + 1, heard + 1
    columns += pass_over(stop, len(source)) + _affix(word[stop:])
    return tuple(ours for ours, _ in columns), tuple(theirs for _, theirs in columns)


def _affix(sounds: Segments) -> list[Column]:
    return [("(", "("), *((sound, GAP) for sound in sounds), (")", ")")] if sounds else []


def _parts(word: Segments, source: Segments) -> Iterator[tuple[bool, str, str]]:
    """The columns of an alignment, each with whether it lies in an affix."""
    affix = False
    for ours, theirs in zip(word, source, strict=True):
        if ours in ("(", ")"):
            affix = ours == "("
        else:
            yield affix, ours, theirs


def substitutions(loans: Iterable[tuple[Form, Prediction]]) -> list[Substitution]:
    """What became of each donor sound in the detected loans. Equal forms count once."""
    seen: dict[tuple[str, str, str, str], dict[Segments, tuple]] = defaultdict(dict)
    for form, found in loans:
        if found.source:
            example = (-round(found.probability or 0, 2), found.source.form, form.form)
            for affix, ours, theirs in _parts(found.form_aligned, found.source_aligned):
                if not affix:
                    words = seen[form.language, found.source.language, theirs, ours]
                    words[form.sounds] = min(example, words.get(form.sounds, example))
    rows = [
        Substitution(*key, len(words), tuple(e[1:] for e in sorted(words.values())[:_EXAMPLES]))
        for key, words in seen.items()
    ]
    return sorted(rows, key=lambda r: (r.language, r.donor, r.donor_sound, -r.count, r.sound))


def _change(theirs: str, ours: str) -> str:
    if GAP in (theirs, ours):
        return f"{ours} added" if theirs == GAP else f"{theirs} lost"
    return f"{theirs} → {ours}"


def with_changes(
    pairs: Iterable[tuple[Form, Prediction]], known: Iterable[Substitution]
) -> list[Prediction]:
    """The predictions, with the reason for each aligned loan saying how it was adapted."""
    counts: dict[tuple[str, str], dict[Column, int]] = defaultdict(dict)
    for row in known:
        counts[row.language, row.donor][row.donor_sound, row.sound] = row.count
    predictions = []
    for form, found in pairs:
        if found.source and found.form_aligned:
            sentences = _adaptation(found, counts[form.language, found.source.language])
            found = replace(found, reason=" ".join([found.reason, *sentences]))
        predictions.append(found)
    return predictions


def _adaptation(found: Prediction, counts: Mapping[Column, int]) -> list[str]:
    """Sentences on how a loan differs from its source. `counts` is by (donor's sound, ours)."""
    parts = list(_parts(found.form_aligned, found.source_aligned))
    changes = dict.fromkeys((t, o) for affix, o, t in parts if not affix and o != t)
    usual = [_change(*c) for c in changes if counts.get(c, 0) >= _REGULAR]
    other = [_change(*c) for c in changes if counts.get(c, 0) < _REGULAR]
    sentences = [] if changes else ["The sounds are the same."]
    if usual:
        sentences.append(f"Changes that other loans share: {', '.join(usual)}.")
    if other:
        sentences.append(f"{'Other changes' if usual else 'Changes'}: {', '.join(other)}.")
    if affixes := _affixes(found.form_aligned):
        sentences.append(f"Not from that word: {', '.join(affixes)}.")
    return sentences


def _affixes(word: Sequence[str]) -> list[str]:
    text = "".join(word)
    prefix = [text[1 : text.index(")")] + "-"] if word[0] == "(" else []
    return prefix + (["-" + text[text.rindex("(") + 1 : -1]] if word[-1] == ")" else [])


def summary(analysis: Analysis) -> Iterator[str]:
    """A line for each language: how many loans, and from whom."""
    by_language: dict[str, list[Prediction]] = defaultdict(list)
    for form, found in zip(analysis.wordlist, analysis.predictions, strict=True):
        by_language[form.language].append(found)
    for language, some in sorted(by_language.items()):
        if all(found.probability is None for found in some):
            yield f"{language}: {some[0].reason}"
            continue
        donors = Counter(
            p.source.language if p.source else "an unknown source" for p in some if p.detected
        )
        ranked = sorted(donors.items(), key=lambda item: (-item[1], item[0]))
        loans = ", ".join(f"{count} from {donor}" for donor, count in ranked[:_DONORS_SHOWN])
        if rest := sum(count for _, count in ranked[_DONORS_SHOWN:]):
            loans += f", {rest} from others"
        yield f"{language}: {counted(len(some), 'word')}, {loans or 'no loan found'}"
    if reviewed := sum(bool(form.label and form.label.reviewed) for form in analysis.wordlist):
        yield f"{counted(reviewed, 'verdict')} read; they have the last word in the reports' counts"
