"""LIFT and Toolbox files, read and written back."""

from lists import all_loans, check
from scratch import saved

from sabor.report import dictionary

TOOLBOX = (
    "\\_sh v3.0\r\n\\lx llawi\r\n\\hm 1\r\n\\ph ʎawi\r\n\\sn 1\r\n\\ge key\r\n\\g_Span llave\r\n"
    "\\bw\r\n\\se llawi uta\r\n\\de a locked\r\nroom\r\n\\dt 2020\r\n\r\n\\lx uma\r\n\\et *uma\r\n"
    "\\lx waka\r\n\\bw Urdu (Arabic)\r\n\\ec Automatic, not reviewed (sabor): Urdu (Arabic)."
)
LIFT = """<?xml version="1.0" encoding="UTF-8"?><lift version="0.13">
<entry id="a"><lexical-unit><form lang="ay"><text>llawi</text></form></lexical-unit>
<pronunciation><form lang="ay-fonipa"><text>ʎawi</text></form></pronunciation>
<sense><gloss lang="en"><text>key</text></gloss></sense>
</entry>
<entry><citation><form lang="ay"><text>waka</text></form></citation><etymology type="borrowed"
source="Urdu"><field type="comment"><form lang="en"><text>Automatic, not reviewed (sabor): Urdu.
</text></form></field></etymology></entry></lift>"""


def round_trip(data):
    """The copy has the same words and labels, and a copy of the copy is the same."""
    wordlist = check(saved("Aymara", data))
    if wordlist.original:
        first, second = saved("first", ""), saved("second", "")
        dictionary.write(all_loans(wordlist), first)
        again = check(first, language=wordlist.languages[0])
        assert [(f.id, f.form, f.label) for f in again] == [
            (f.id, f.form, f.label) for f in wordlist
        ]
        dictionary.write(all_loans(again), second)
        assert first.read_bytes() == second.read_bytes()


TARGETS = [(round_trip, [TOOLBOX]), (round_trip, [LIFT])]
