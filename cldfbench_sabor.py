"""The Lexibank dataset: languages of Latin America from WOLD and KeyPano, with their donors."""

import shutil
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pylexibank
from cldfbench.datadir import DataDir
from clldutils import jsonlib
from clldutils.misc import slug
from pycldf import Source, Sources
from pylexibank.cldf import LexibankWriter

from sabor._util.files import replacing_folder
from sabor.console import command
from sabor.datasets import upstream
from sabor.datasets.sources import RELEASES, checksums, fetch
from sabor.datasets.upstream import Borrowing, Word
from sabor.errors import SaborError

UPSTREAM = ("wold", "keypano")


def _column(description: str, datatype: str = "string") -> Any:
    return field(default=None, metadata={"dc:description": description, "datatype": datatype})


@dataclass
class Language(pylexibank.Language):
    """The languages, keyed to Glottolog."""

    Dataset: str | None = _column("Where the words come from: wold or keypano.")
    Donor: bool | None = _column("Whether the language is here as a source of loans.", "boolean")


@dataclass
class Lexeme(pylexibank.Lexeme):
    """The words. Loan is empty where nobody has judged a word: KeyPano flags only some loans."""

    Borrowed_Score: float | None = _column("WOLD's score, 0 to 1; a loan from 0.75.", "float")
    Donor_Language: str | None = _column("The immediate donor of a loan, as WOLD names it.")
    Donor_Value: str | None = _column("The donor's word.")


class Dataset(pylexibank.Dataset):
    dir = Path(__file__).parent
    id = "sabor"
    language_class = Language
    lexeme_class = Lexeme
    cldf_dir: DataDir

    def cmd_download(self, args: Namespace) -> None:
        for name in UPSTREAM:
            release = fetch(name)
            with replacing_folder(self.raw_dir / name) as folder:
                for path in checksums(name):
                    (folder / path).parent.mkdir(exist_ok=True)
                    shutil.copyfile(release / path, folder / path)

    def cmd_makecldf(self, args: Namespace) -> None:
        writer, wold, keypano = args.writer, self.raw_dir / "wold", self.raw_dir / "keypano"
        languages = defaultdict(list)
        for language in self.languages:
            writer.add_language(**{**language, "Donor": language["Donor"] == "true"})
            languages[language["Dataset"]].append(language["ID"])
        concepts = _add_concepts(writer, upstream.concepts(keypano))
        words = [
            *upstream.keypano_words(keypano, languages["keypano"]),
            *upstream.wold_words(wold, languages["wold"], concepts),
        ]
        cited = {word.source for word in words}
        works = (*Sources.from_file(keypano / "cldf" / "sources.bib"), *_vocabularies(wold))
        writer.add_sources(*(work for work in works if work.id in cited))
        forms = [(word, _add_form(writer, word, concepts)) for word in words]
        _add_borrowings(writer, forms)

    # The hooks below are private in cldfbench, but it has no public way to keep a build from
    # replacing README.md and LICENSE, or from leaving cldf/ half written.

    def _cmd_download(self, args: Namespace) -> None:
        self._run(self.cmd_download, args)

    def _cmd_makecldf(self, args: Namespace) -> None:
        self._run(self._build, args)

    def _cmd_readme(self, args: Namespace) -> None:
        args.log.info("README.md is left as it is; cldf/README.md describes the data")

    def _run(self, step: Callable[[Namespace], None], args: Namespace) -> None:
        """Fail with one line and an exit status; cldfbench ignores what a step returns."""

        def in_checkout(args: Namespace) -> None:
            if not (self.etc_dir / "languages.tsv").exists():
                raise SaborError(
                    "the dataset is built in a checkout of sabor: there, give "
                    "cldfbench_sabor.py in place of the dataset's name"
                )
            step(args)

        if status := command(in_checkout)(args):
            raise SystemExit(status)

    def _build(self, args: Namespace) -> None:
        """Let Lexibank write in a scratch folder, and take cldf/ from it once that is valid."""
        for name in UPSTREAM:
            if not (self.raw_dir / name).is_dir():
                raise SaborError(
                    f"raw/{name} is missing; run: cldfbench download cldfbench_sabor.py"
                )
        home = self.dir, self.cldf_dir
        with replacing_folder(self.cldf_dir) as folder:
            self.dir, self.cldf_dir = DataDir(folder.parent), DataDir(folder)
            try:
                super()._cmd_makecldf(args)
            finally:
                self.dir, self.cldf_dir = home
            (folder.parent / "TRANSCRIPTION.md").rename(folder / "TRANSCRIPTION.md")
            _separate_provenance(folder)


def _add_concepts(writer: LexibankWriter, glosses: dict[str, str]) -> dict[str, str]:
    """Add the concepts and give the ID of each Concepticon id."""
    ids = {concept: slug(gloss, lowercase=False) for concept, gloss in glosses.items()}
    for concept, gloss in glosses.items():
        writer.add_concept(ID=ids[concept], Name=gloss, Concepticon_ID=concept)
    return ids


def _vocabularies(wold: Path) -> Iterator[Source]:
    """WOLD's bibliography has only its authors' reading lists; credit goes to the authors."""
    for row in upstream.table(wold, "contributions"):
        yield Source(
            "incollection",
            upstream.wold_source(row["Language_ID"]),
            author=row["Contributor"],
            title=row["Name"],
            editor="Haspelmath, Martin and Tadmor, Uri",
            booktitle="World Loanword Database",
            publisher="Max Planck Institute for Evolutionary Anthropology",
            address="Leipzig",
            year="2009",
            url=f"https://wold.clld.org/vocabulary/{row['ID']}",
        )


def _add_form(writer: LexibankWriter, word: Word, concepts: dict[str, str]) -> str:
    likeliest = word.borrowings[0] if word.borrowings else None
    return writer.add_form_with_segments(
        Local_ID=word.upstream_id,
        Language_ID=word.language,
        Parameter_ID=concepts[word.concepticon_id],
        Value=word.value,
        Form=word.form,
        Segments=list(word.segments),
        Source=[word.source],
        Loan=word.loan,
        Borrowed_Score=word.score,
        Donor_Language=likeliest and likeliest.donor,
        Donor_Value=likeliest and likeliest.word,
    )["ID"]


def _add_borrowings(writer: LexibankWriter, forms: list[tuple[Word, str]]) -> None:
    """A row for each immediate source of a loan, in WOLD's own columns."""
    writer.cldf.add_component(
        "BorrowingTable",
        "Source_relation",
        "Source_word",
        "Source_meaning",
        {"name": "Source_certain", "datatype": {"base": "boolean", "format": "yes|no"}},
        "Source_languoid",
        "Source_languoid_glottocode",
    )
    spelt: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for word, form_id in forms:
        spelt[word.language, word.form].setdefault(word.concepticon_id, form_id)

    def source_form(word: Word, borrowing: Borrowing) -> str | None:
        """The donor's word for the same concept, or else its only word of that spelling."""
        meanings = spelt.get((borrowing.donor, borrowing.word.replace(" ", "_")), {})
        only = next(iter(meanings.values())) if len(meanings) == 1 else None
        return meanings.get(word.concepticon_id, only)

    loans = [(word, form_id, source) for word, form_id in forms for source in word.borrowings]
    writer.objects["BorrowingTable"] = [
        {
            "ID": str(number),
            "Target_Form_ID": form_id,
            "Source_Form_ID": source_form(word, borrowing),
            "Source": [word.source],
            "Source_relation": "immediate",
            "Source_word": borrowing.word,
            "Source_meaning": borrowing.meaning,
            "Source_certain": borrowing.certain,
            "Source_languoid": borrowing.donor,
            "Source_languoid_glottocode": borrowing.glottocode,
        }
        for number, (word, form_id, borrowing) in enumerate(loans, 1)
    ]


def _separate_provenance(folder: Path) -> None:
    """Move what varies by machine out of the schema, which git keeps, and name the releases."""
    with jsonlib.update_ordered(folder / "cldf-metadata.json", indent=4) as metadata:
        local = {key: metadata.pop(key) for key in list(metadata) if key.startswith("prov:")}
        metadata["prov:wasDerivedFrom"] = [
            {
                "rdf:about": f"https://github.com/{RELEASES[name].repository}",
                "rdf:type": "prov:Entity",
                "dc:created": RELEASES[name].pin,
                "dc:title": RELEASES[name].credit,
            }
            for name in UPSTREAM
        ]
    jsonlib.dump(local, folder / "provenance.json", indent=4)
