"""The review round: which words to ask about, and what a verdict settles."""

from collections import Counter

from sabor.catalogs.languages import lookup, same_language
from sabor.io.cells import tidy
from sabor.prediction import Analysis, Finding, Prediction, Source
from sabor.wordlist import Form

# Below this chance of being wrong, a word is not worth a turn of its language.
WORTH_ASKING = 0.05


def review_order(analysis: Analysis) -> list[Form]:
    """The words worth a verdict, those whose answer teaches most coming first.

    The more doubtful a word, the earlier it stands, and languages take turns. Left out are words
    with a label or no probability, and all but one of a language's words that sound alike.
    """
    doubts = [
        (min(prediction.probability, 1 - prediction.probability), form)
        for form, prediction in zip(analysis.wordlist, analysis.predictions, strict=True)
        if prediction.probability is not None
    ]
    doubts.sort(key=lambda pair: (-pair[0], pair[1].language, pair[1].id))
    answered = {(form.language, form.sounds) for form in analysis.wordlist if form.label}
    turns: Counter[str] = Counter()
    doubtful, sure = [], []
    for doubt, form in doubts:
        if (form.language, form.sounds) in answered:
            continue
        answered.add((form.language, form.sounds))
        if doubt >= WORTH_ASKING:
            turns[form.language] += 1
            doubtful.append((turns[form.language], form))
        else:
            sure.append(form)
    doubtful.sort(key=lambda pair: pair[0])
    return [form for _, form in doubtful] + sure


def is_reviewed(form: Form) -> bool:
    return form.label is not None and form.label.reviewed


def reviewed_route(form: Form) -> tuple[str, ...]:
    """The languages before the donor, where a verdict such as `Urdu < Persian < Arabic` has any."""
    return form.label.earlier if form.label and form.label.reviewed and form.label.loan else ()


def settled_route(form: Form, prediction: Prediction) -> tuple[str, ...]:
    """The languages before the donor, the nearest first. Ours holds only for our source."""
    if route := reviewed_route(form):
        return route
    if prediction.earlier and settled_source(form, prediction) is prediction.source is not None:
        return (prediction.earlier.language,)
    return ()


def settled_finding(form: Form, prediction: Prediction) -> Finding | None:
    """What was found of a word, the reviewer having the last word."""
    if not is_reviewed(form):
        return prediction.finding
    if source := settled_source(form, prediction):
        return Finding.LOAN if source.language else Finding.SOURCE_UNKNOWN
    native = prediction.finding in (Finding.INHERITED, Finding.CONTAINS_LOAN)
    return prediction.finding if native else Finding.NO_SIGN


def settled_source(form: Form, prediction: Prediction) -> Source | None:
    """Where a word comes from, the reviewer having the last word. None means no loan.

    A loan whose donor nobody knows has a source with no language. A verdict that names no word
    accepts the one on offer, even if that was only a near miss.
    """
    found = prediction.source or Source("")
    label = form.label
    if label is None or not label.reviewed:
        return found if prediction.detected else None
    if not label.loan:
        return None
    for source in filter(None, (prediction.source, prediction.alternative)):
        donor = not label.donor or same_language(label.donor, source.language)
        spellings = (tidy(word).casefold() for word in ("", source.form, source.romanised))
        if donor and label.source.casefold() in spellings and not label.source_unknown:
            return source
    # A list may call its donor Español; the report has one name for it.
    known = lookup(label.donor)
    usual = known.name if known and known.has_lexicon else label.donor
    return Source(usual if label.source_unknown else usual or found.language, label.source)


def aligned_source(prediction: Prediction) -> Source | None:
    """The word that a prediction's alignment is with: its source, or else its near miss."""
    return (prediction.source or prediction.alternative) if prediction.form_aligned else None
