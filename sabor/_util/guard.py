"""The guard on every file that a user names for output: nobody's work is written over.

A file gives way only if sabor wrote it and it is unchanged since, or if an input is a copy of it.
sabor knows its own files by their checksums, which it keeps in the cache. A web page carries its
checksum with it. Where the cache is gone, the guard refuses more and loses nothing.

    check_output(path, *inputs, force=force)  # before the work
    with writing(path, *inputs, force=force) as scratch:
        scratch.write_text(result)
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sabor._util.files import cache_dir, check_place, replacing
from sabor.errors import SaborError

# What a file manager leaves in any folder that it has shown.
LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})
NOT_OURS = "this command did not write it, or it has been changed since"
_PAGES = (".html", ".htm")


@dataclass(frozen=True)
class Guard:
    """Guards one output. A kind of file that can hold a user's work overrides `objection`."""

    path: Path
    inputs: tuple[Path | None, ...] = ()
    force: bool = False

    kind = "file"  # a guard knows only files of its own kind

    def check(self) -> None:
        """Refuse, in one line, where writing would lose something."""
        if self.force or not self.path.exists() or _is_empty(self.path) or self._is_copy():
            return
        if objection := self.objection():
            raise SaborError(
                f"{self.path}: not replaced, since {objection}; "
                "choose another name, or add --force to replace it"
            )

    def objection(self) -> str:
        """Why the file that is there must stay, or nothing."""
        return "" if self.is_untouched() else NOT_OURS

    def is_untouched(self) -> bool:
        with suppress(OSError):
            if self._receipt(self.path).exists():
                return True
        if self.path.suffix.lower() not in _PAGES:
            return False
        content = self.path.read_bytes()
        length = len(self._seal(b""))
        return content[-length:] == self._seal(content[:-length])

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Yield a scratch path. The check comes last, as the user may save during a long run."""
        with replacing(self.path) as scratch:
            yield scratch
            if self.path.suffix.lower() in _PAGES:
                with scratch.open("rb+") as page:
                    page.write(self._seal(page.read()))
            self.check()
            self.remember(scratch)

    def remember(self, written: Path) -> None:
        with suppress(OSError):
            self._receipt(written).touch()

    def _receipt(self, path: Path) -> Path:
        return cache_dir("written") / f"{self.kind}-{checksum(path)}"

    def _seal(self, content: bytes) -> bytes:
        return f"<!-- sabor {self.kind} {hashlib.sha256(content).hexdigest()} -->\n".encode()

    def _is_copy(self) -> bool:
        size = self.path.stat().st_size
        alike = (p for p in self.inputs if p and p.is_file() and p.stat().st_size == size)
        return any(checksum(given) == checksum(self.path) for given in alike)


def check_output(path: Path, *inputs: Path | None, force: bool = False) -> None:
    """Refuse, before the work, a file that cannot be written or must not be replaced."""
    check_place(path, *inputs)
    Guard(path, inputs, force).check()


@contextmanager
def writing(path: Path, *inputs: Path | None, force: bool = False) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path`, if the guard allows it."""
    check_place(path, *inputs)
    with Guard(path, inputs, force).writing() as scratch:
        yield scratch


def checksum(path: Path) -> str:
    """Of a file, or of a folder with all that is in it."""
    if path.is_dir():
        entries = sorted(entry for entry in path.iterdir() if entry.name not in LITTER)
        return hashlib.sha256(ascii([(e.name, checksum(e)) for e in entries]).encode()).hexdigest()
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _is_empty(path: Path) -> bool:
    if path.is_dir():
        return all(entry.name in LITTER for entry in path.iterdir())
    return path.stat().st_size == 0
