"""A table's rows become words."""

from collections.abc import Collection
from pathlib import Path

from sabor.sounds.segments import clean, letters, segment_ipa, split_tokens
from sabor.wordlist import Form, Label, Wordlist


def _label(cells: dict[str, str], labels: str) -> Label | None:
    if labels == "ignore":
        return None
    loan = Label(True, cells.get("DONOR_LANGUAGE", ""), cells.get("DONOR_VALUE", ""))
    if score := cells.get("BORROWED_SCORE"):
        return loan if float(score) > 0.67 else Label(False) if float(score) < 0.33 else None
    return loan if loan.donor else Label(False) if labels == "complete" else None


def read_wordlist(
    path: str | Path,
    *,
    needs: Collection[str] = ("DOCULECT", "CONCEPT", "TOKENS"),
    labels: str = "partial",
    profile: str | Path | None = None,
    keep_output: bool = False,
) -> Wordlist:
    lines = Path(path).read_text("utf-8-sig").splitlines()
    rows = [(n, line.split("\t")) for n, line in enumerate(lines, 1) if line[:1] not in "#@"]
    columns = tuple(name.upper() for name in rows[0][1])
    forms = []
    for line, row in rows[1:]:
        cells = dict.fromkeys(columns, "") | dict(zip(columns, row, strict=False))
        form = cells.get("FORM", "")
        tokens = split_tokens(cells.get("TOKENS", ""))
        if tokens or "TOKENS" in needs:
            tokens = tokens or segment_ipa(form)
            sounds = clean(tokens)
        else:
            tokens = sounds = letters(form)
        forms.append(
            Form(
                cells.get("ID", str(line)),
                cells["DOCULECT"],
                cells.get("CONCEPT", ""),
                form,
                tokens,
                sounds,
                cells.get("CONCEPTICON_ID", ""),
                cells.get("GLOTTOCODE", ""),
                cells.get("LANGUAGE_FAMILY", ""),
                _label(cells, labels),
                line,
                cells,
            )
        )
    return Wordlist(tuple(forms), columns)
