"""Which evidence the trees weigh, in the groups that `benchmarks/detect_ablation.py` leaves out.

A feature that ends in + can only speak for a loan or a donor, and one that ends in - only against.
That keeps the trees sensible on lists unlike all that they were grown on. For the same reason
they see no count by which they could tell one language from another.
"""

_OF_WORDS = {
    "first guess": "first guess+, guess from a close look+, pair: guess+, pair: named+, "
    "pair: donor's weight+, pair: close look+, guess with its cognates+",
    "concept": "concept+, foretold+, language's level+, glossed, neighbouring concepts+, "
    "concept elsewhere+, synonym",
    "own sounds": "relative length, strangest place, strange start, strange end, rarest sound",
    "likeness to other loans": "sounds foreign+, looks foreign+, pair: foreign+, "
    "sounds foreign among its words+, looks foreign among its words+, loans with its first 1+, "
    "loans with its first 2+, loans with its last 1+, loans with its last 2+, "
    "loans with its last 3+, loans with its build+, loans with its melody+",
    "parts": "boundaries, share of parts, marked parts, part borrowed, equal form",
    "alignment": "pair: total+, pair: posterior+, pair: screen+, pair: matched, pair: coverage, "
    "pair: donor coverage, pair: ratio per sound, "
    "pair: prefix marked, pair: suffix marked, pair: likeness, pair: consonants kept, pair: wear",
    "source": "pair: tier, pair: frequency, pair: prior, pair: source here, "
    "pair: use elsewhere+, pair: source elsewhere+, pair: same meaning+, "
    "unlike its donor's word-, unmatched among plain loans-, dictionaries-",
    "relatives": "age-, against expectation-, in an ancestor-, synonym's age+, seems its own, "
    "pair: borrowed share+, pair: irregular+, pair: closeness-, pair: age here-",
    "strangers": "in strangers, in families+, in a second family+, in neighbours, in a lender+, "
    "with a stranger+",
    "etymologies": "a sister's loan+, from afar+",
    "direction": "pair: direction+, pair: age there+, pair: their share+, pair: source strange-, "
    "pair: source borrowed, pair: lent to it+",
}
_OF_PAIRS = (
    "guess+, claim+, named+, total+, same meaning+, near meaning+, posterior+, screen+, tier, "
    "has gloss, frequency, coverage, donor coverage, likeness, wear, foreign+, donor's weight+, "
    "share of claims+, share of claims by reach+, lead in claim+, lead in fit+, lead in wear+, "
    "lead in sound+, lead among contacts+, lead among world donors+, best fit, borrowed share+, "
    "irregular+, direction+, age there+, source strange, source borrowed, use elsewhere+, "
    "source elsewhere+, reach+, lead in reach+, contact prior+, sway+, "
    "lent to it-, often alone+, often ahead+, often lent to it-, usual wear-, usual fit+, "
    "usual direction+, often of the same meaning, lead in sway+, "
    "ancient, ancestor, closeness, close look+, word: dictionaries, "
    "word: concept, word: length, word: in families, word: in strangers, word: first guess, "
    "word: age, word: looks foreign, word: glossed"
)

GROUPS = {group: [n.rstrip("+-") for n in names.split(", ")] for group, names in _OF_WORDS.items()}
LOAN_FEATURES = [name for names in GROUPS.values() for name in names]
DONOR_FEATURES = [name.rstrip("+-") for name in _OF_PAIRS.split(", ")]
RISING = {
    name[:-1]: 1 if name[-1] == "+" else -1
    for names in (*_OF_WORDS.values(), _OF_PAIRS)
    for name in names.split(", ")
    if name[-1] in "+-"
}
