import pytest

from sabor.io import read_wordlist


@pytest.fixture
def save(tmp_path):
    """Write text, bytes or rows to a file; in text, ` | ` stands for a tab."""

    def write(content, name="list.tsv"):
        if isinstance(content, list):
            content = "".join("\t".join(row) + "\n" for row in content)
        if isinstance(content, str):
            content = content.replace(" | ", "\t").encode()
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return write


@pytest.fixture
def read(save):
    return lambda content, **options: read_wordlist(save(content), **options)


@pytest.fixture
def workbook(tmp_path):
    """Write sheets of rows to an XLSX file."""
    import xlsxwriter

    def write(sheets, finish=lambda sheet: None):
        with xlsxwriter.Workbook(tmp_path / "list.xlsx") as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
            finish(sheet)
        return tmp_path / "list.xlsx"

    return write
