"""Folds as files: `CV{k}-fold-{NN}-train.tsv` and `-test.tsv`."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from sabor._util.files import check_place, replacing
from sabor.errors import SaborError
from sabor.evaluation.folds import Split
from sabor.experiments.tables import show
from sabor.io import read_wordlist
from sabor.wordlist import Form, Wordlist

PARTS = ("train", "test")


def fold_path(folder: Path, k: int, fold: int, part: str = "") -> Path:
    return folder / f"CV{k}-fold-{fold:02d}{part and '-'}{part}.tsv"


def fold_paths(folder: Path, k: int, folds: Iterable[int]) -> list[tuple[Path, Path]]:
    """The training and test file of each fold, all of which are there."""
    if k < 1:
        raise SaborError(f"there cannot be {k} folds")
    found = []
    for fold in folds:
        training, test = (fold_path(folder, k, fold, part) for part in PARTS)
        for path in (training, test):
            if not path.is_file():
                raise SaborError(f"{path}: no such fold; `sabor splitdata --k {k}` makes folds")
        found.append((training, test))
    return found


class FoldReader:
    """Reads fold files. All folds hold the same rows, and reading each once saves half the time."""

    def __init__(self) -> None:
        self._tables: dict[bytes, tuple[tuple[str, ...], dict[bytes, Form]]] = {}  # by header

    def read(self, path: Path) -> Wordlist:
        header, *rows = path.read_bytes().splitlines() or [b""]
        columns, known = self._tables.get(header, ((), {}))
        if rows and known.keys() >= set(rows):
            forms = tuple(map(known.__getitem__, rows))
            if len({form.id for form in forms}) == len(forms):
                return Wordlist(forms, columns)
        wordlist = read_wordlist(path, labels="published")
        if len(wordlist) == len(rows):
            known |= {row: f for row, f in zip(rows, wordlist, strict=True) if _as_given(f, row)}
            self._tables[header] = wordlist.columns, known
        return wordlist


def _as_given(form: Form, row: bytes) -> bool:
    """Whether the row says it all, so that it is the same word whatever rows stand around it."""
    given = {form.id, form.language, form.concept, form.cells.get("TOKENS", "")}
    return "" not in given and given <= set(row.decode(errors="replace").split("\t"))


def refuse_existing(folder: Path, k: int) -> None:
    """Folds cannot be drawn again without their seed, and results rest on them."""
    if any(any(folder.glob(f"CV{k}-fold-*-{part}.tsv")) for part in PARTS):
        raise SaborError(
            f"{folder} already holds splits for {k} folds; choose another --folder, "
            "or replace them with --force"
        )


def write_splits(folder: Path, splits: list[Split], *inputs: Path | None) -> None:
    """Write every file before any takes its place, so that no mix of two shuffles is left."""
    from sabor.report.tsv import write_rows

    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        for fold, split in enumerate(splits):
            for part, wordlist in zip(PARTS, split, strict=True):
                path = fold_path(folder, len(splits), fold, part)
                check_place(path, *inputs)
                columns = [name for name in wordlist.columns if name != "ID"]
                rows = ([w.id, *(w.cells.get(name, "") for name in columns)] for w in wordlist)
                write_rows(stack.enter_context(replacing(path)), ["ID", *columns], rows)


def show_sizes(k: int, splits: Iterable[Split]) -> None:
    rows = []
    for fold, (training, test) in enumerate(splits):
        sizes = [(len({form.concept for form in part}), len(part)) for part in (test, training)]
        rows.append([k, fold, *sizes[0], *sizes[1]])
    counts = [f"# {part} {what}" for part in ("test", "train") for what in ("concepts", "entries")]
    show(["k-fold", "partition", *counts], rows)
