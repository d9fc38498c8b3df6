"""The files that the checks hand to the parsers."""

import io
import tempfile
import zipfile
from pathlib import Path

STORED = Path(__file__).parents[2] / "tests" / "stored"
_FOLDER = tempfile.TemporaryDirectory()


def saved(name, content):
    path = Path(_FOLDER.name, name)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def zipped(parts, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return stream.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
