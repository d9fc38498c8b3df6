"""What a report must not replace: a reviewer's work, or a folder that is not our own."""

from pathlib import Path

from sabor.wordlist import Wordlist

REVIEW_COLUMNS = ("VERDICT", "NOTE")
CLDF_METADATA = "cldf-metadata.json"
_FOLDER_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def check_verdicts(path: Path, wordlist: Wordlist) -> None:
    pass


def check_folder(path: Path, *inputs: Path | None) -> None:
    pass
