"""The table in a file of any format. The content decides, and not the extension."""

from collections.abc import Mapping
from pathlib import Path

from sabor.io import cldf, delimited, layout, limits, page, running_text, sheets, workbook
from sabor.io.dictionaries import entries
from sabor.io.notices import Findings
from sabor.io.originals import open_dictionary
from sabor.io.table import Table
from sabor.wordlist import Original


def load(
    path: Path, findings: Findings, language: str = "", markers: Mapping[str, str] | None = None
) -> tuple[Table, int]:
    """The table, and the line of its header. `language` and `markers` are for dictionaries."""
    if not path.exists():
        findings.refuse("no such file or folder")
    if metadata := cldf.find_metadata(path):
        from sabor.io.cldf.words import read

        findings.original = Original(metadata.absolute(), "CLDF")
        return read(metadata, findings), 1
    if path.is_dir():
        if not (path / "forms.csv").is_file():
            findings.refuse("this folder holds no CLDF word list; name a file")
        return load(path / "forms.csv", findings)
    data = limits.read_bytes(path)
    if data.startswith(workbook.SIGNATURES):
        return sheets.arrange(workbook.parse(data, findings), findings)
    text = delimited.decode(data, findings)
    del data
    if page.is_page(text):
        return layout.arrange(page.parse(text, findings), findings)
    if dictionary := open_dictionary(text, markers or {}, findings):
        findings.facts["Format"] = f"{dictionary.FORMAT} dictionary"
        findings.original = Original(path.absolute(), dictionary.FORMAT, dict(markers or {}))
        name = entries.name_language(language or dictionary.language, path.stem, findings)
        return entries.as_table(dictionary.entries, name, findings), 1
    # Nothing but its name tells a text from a list that lacks its header.
    if path.suffix.lower() == ".txt" and running_text.is_running_text(text):
        return running_text.read(text, findings), 1
    return layout.arrange(delimited.parse(text, findings), findings)
