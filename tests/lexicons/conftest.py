"""Small dictionaries of our own making, in the formats of the real ones."""

import gzip
import hashlib
import io
import tarfile

import pytest

from sabor.lexicons import fetching, library
from sabor.lexicons.donors import RELEASES, named


def stardict(articles):
    """An archive of `(word, {part of speech: senses}, forms)`."""
    index, bodies, keys = b"", b"", b""
    for number, (word, blocks, forms) in enumerate(articles):
        body = "<br>".join(
            f"<i>{kind}</i><br><ol>{''.join(f'<li>{sense}</li>' for sense in senses)}</ol>"
            for kind, senses in blocks.items()
        ).encode()
        index += word.encode() + b"\0" + len(bodies).to_bytes(4) + len(body).to_bytes(4)
        bodies += body
        keys += b"".join(form.encode() + b"\0" + number.to_bytes(4) for form in forms)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for end, content in (("dict.dz", gzip.compress(bodies)), ("idx", index), ("syn", keys)):
            member = tarfile.TarInfo(f"folder/words.{end}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture
def pin(monkeypatch):
    """Pin a donor's archive to these articles. Gives the donor, its file and the content."""
    pins = dict(fetching._pins())
    monkeypatch.setattr(fetching, "_pins", lambda: pins)

    def make(name, articles):
        donor, content = named(name)[0], stardict(articles)
        pins[donor.files[0]] = len(content), hashlib.sha256(content).hexdigest()
        return donor, donor.files[0], content

    yield make
    library._lexicon.cache_clear()  # it would take the next test's words for these


@pytest.fixture
def own_dictionary(pin, tmp_path, monkeypatch):
    """Put articles in a mirror, as a donor's dictionary."""
    monkeypatch.setenv("SABOR_MIRROR", str(tmp_path / "mirror"))

    def make(name, articles):
        donor, (release, path), content = pin(name, articles)
        folder = tmp_path / "mirror" / RELEASES[release].folder
        folder.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
        return donor

    return make
