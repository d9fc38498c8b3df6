"""The columns that LingPy's `LexStat` adds to a list, which the original's files carry."""

from collections.abc import Iterator

from sabor.sounds.classes import gap_weights, prosody, sonority, sound_class
from sabor.wordlist import Wordlist

# Rising consonants, falling consonants and vowels.
_CONTEXTS = str.maketrans("ABCLMNXYZ", "CCCcccVVV")


def lexstat_columns(wordlist: Wordlist) -> Iterator[dict[str, str]]:
    """The cells of each word, in the list's order."""
    numbers = {name: n for n, name in enumerate(sorted(wordlist.languages, key=str.lower), 1)}
    seen = set()
    for form in wordlist:
        positions, ipa, language = (
            prosody(form.tokens),
            "".join(form.tokens),
            numbers[form.language],
        )
        classes = "".join(map(sound_class, form.tokens))
        sounds = zip(classes, positions.translate(_CONTEXTS), strict=True)
        yield {
            "SONARS": " ".join(str(sonority(sound)) for sound in form.tokens),
            "PROSTRINGS": positions,
            "CLASSES": classes,
            "LANGID": str(language),
            "NUMBERS": " ".join(f"{language}.{kind}.{context}" for kind, context in sounds),
            "WEIGHTS": " ".join(map(str, gap_weights(positions, "lexstat"))),
            "DUPLICATES": str(int((language, ipa) in seen)),
            # A column of this name is often the user's own transcription.
            **({} if "IPA" in wordlist.columns else {"IPA": ipa}),
        }
        seen.add((language, ipa))
