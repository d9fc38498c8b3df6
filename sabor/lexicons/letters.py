"""Words read letter by letter.

Many loans come through writing, or from a time when the spelling still matched the speech, so
donors whose spelling has drifted get this second reading.
"""

import re
import unicodedata
from functools import cache

from sabor.wordlist import Segments

# `pattern>sounds`, tried in order at each place; commas part several sounds.
_SOFT = "(?=[eiyéèêí])"
_LATIN = "ph>f th>t ck>k qu>k,w q>k x>k,s c>k y>i"
_RULES = {
    "en": f"tch>tʃ ch>tʃ sh>ʃ ti(?=on)>ʃ c{_SOFT}>s d?g(?=[ey])>dʒ j>dʒ gh> wh>w ee>i ea>i oo>u"
    " ^y>j (?<=...)e$>",
    "fr": f"ch>ʃ ç>s c{_SOFT}>s gu{_SOFT}>g g{_SOFT}>ʒ j>ʒ gn>ɲ qu>k e?au>o ou>u oi>o,a ai>e eu>ø"
    " (?<=[aeiouéè])s(?=[aeiouéè])>z ^h>",
    "pt": f"ch>ʃ lh>ʎ nh>ɲ ç>s c{_SOFT}>s gu{_SOFT}>g qu{_SOFT}>k g{_SOFT}>ʒ j>ʒ x>ʃ ão>a,n h>",
    "de": f"sch>ʃ ^s(?=[pt])>ʃ ch>x t?z>ts ß>s w>v v>f ie>i ü>y ö>ø (?<=[aeiouäöü])h> c{_SOFT}>ts"
    " ä>e",
    "nl": f"sch>s,k ch>x ij>e,i oe>u ie>i c{_SOFT}>s",
    "ru": "(?<![бвгджзклмнпрстфхцчшщ])е>j,e (?<![бвгджзклмнпрстфхцчшщ])я>j,a"
    " (?<![бвгджзклмнпрстфхцчшщ])ю>j,u (?<![бвгджзклмнпрстфхцчшщ])ё>j,o а>a б>b в>v г>g д>d е>e"
    " ё>o ж>ʒ з>z и>i й>j к>k л>l м>m н>n о>o п>p р>r с>s т>t у>u ф>f х>x ц>ts ч>tʃ ш>ʃ щ>ʃ ы>ɨ"
    " э>e ю>u я>a [ъь]>",
}


@cache
def _rules(code: str) -> tuple[re.Pattern[str], list[list[str]]]:
    rules = [rule.rsplit(">", 1) for rule in f"{_RULES[code]} {_LATIN}".split()]
    pattern = "|".join(f"({spelling})" for spelling, _ in rules) + r"|[^\W_]"
    return re.compile(pattern), [sounds.replace(",", " ").split() for _, sounds in rules]


def as_spelt(word: str, code: str) -> Segments:
    """The reading of `word` in the language `code`; empty where spelling and speech agree."""
    if code not in _RULES:
        return ()
    pattern, sounds = _rules(code)
    found: list[str] = []
    for part in word.lower().split():
        for match in pattern.finditer(part):
            plain = [unicodedata.normalize("NFD", match[0])[0]]
            found += sounds[match.lastindex - 1] if match.lastindex else plain
    return tuple(found)
